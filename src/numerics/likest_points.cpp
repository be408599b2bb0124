// Equal points are searched for once. Among many distinct ones, a navigable graph (Malkov & Yashunin's HNSW)
// follows a path of ever liker points. No such path need lead to those that share a rare axis, or the same
// categories. So lists of the rare axes find the former, and a search among the points that have exactly the
// same axes finds the latter.

#include "numerics/likest_points.hpp"

#include "support/memory.hpp"
#include "support/random.hpp"

// Its vector code is for its own distances, and defines functions outside its namespace.
#define NO_MANUAL_VECTORIZATION
#include <hnswlib/hnswlib.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <iterator>
#include <map>
#include <memory>
#include <numeric>
#include <utility>
#include <vector>

namespace edgeprob::detail {
namespace {

using like_points = std::vector<like_point>;

constexpr std::size_t tasks = 256;           // so few that each can afford memory for every point and axis
constexpr std::size_t most_listed = 2048;    // the entries of the rare axes' lists that one point reads
constexpr std::size_t most_scanned = 65536;  // the entries of a family that needs no graph
constexpr std::size_t links = 12;            // HNSW's M
constexpr std::size_t search_breadth = 48;   // and its ef

/// A view of one row.
struct point {
  point() = default;
  point(const sparse_rows& rows, std::size_t row)
      : axes(rows.innerIndexPtr() + rows.outerIndexPtr()[row]),
        values(rows.valuePtr() + rows.outerIndexPtr()[row]),
        size(rows.outerIndexPtr()[row + 1] - rows.outerIndexPtr()[row]),
        dense_from(size >= 16 && axes[size - 1] - axes[0] < size ? axes[0] : -1) {}

  bool operator==(const point& other) const {
    return std::equal(axes, axes + size, other.axes, other.axes + other.size) &&
           std::equal(values, values + size, other.values);
  }

  /// A hash of the axes in the high half, and of the values in the low half.
  std::uint64_t hash() const {
    std::uint64_t of_axes = 0, of_values = 0;
    for (int k = 0; k < size; ++k) {
      of_axes = random_stream(of_axes + axes[k])();
      of_values = random_stream(of_values + std::bit_cast<std::uint32_t>(values[k]))();
    }
    return of_axes << 32U | of_values >> 32U;
  }

  const int* axes = nullptr;
  const float* values = nullptr;
  int size = 0;
  int dense_from = -1;  ///< The first axis, if it has many and skips none.
};

/// Works out cosines, the faster if the first point stays the same. It is for one thread.
class cosine_probe {
 public:
  explicit cosine_probe(std::size_t axes) : spread_(axes) {}

  float operator()(const point& a, const point& b) {
    if (a.dense_from >= 0 && a.dense_from == b.dense_from && a.size == b.size)
      return Eigen::VectorXf::Map(a.values, a.size).dot(Eigen::VectorXf::Map(b.values, b.size));
    if (a.values != last_.values || a.size != last_.size) {
      for (int k = 0; k < last_.size; ++k) spread_[last_.axes[k]] = 0;
      for (int k = 0; k < a.size; ++k) spread_[a.axes[k]] = a.values[k];
      last_ = a;
    }
    float sum = 0;
    for (int k = 0; k < b.size; ++k) sum += b.values[k] * spread_[b.axes[k]];
    return sum;
  }

 private:
  std::vector<float> spread_;
  point last_;
};

/// Leaves the `count` likest, in order.
void keep_likest(like_points& found, std::size_t count) {
  const auto last = found.begin() + static_cast<std::ptrdiff_t>(std::min(count, found.size()));
  std::partial_sort(found.begin(), last, found.end(), [](like_point a, like_point b) {
    return a.likeness != b.likeness ? a.likeness > b.likeness : a.point < b.point;
  });
  found.erase(last, found.end());
}

/// The distinct points among some rows, in families that have the same axes.
struct distinct_points {
  distinct_points(const sparse_rows& all, index_range range, const monitor& run)
      : axes(static_cast<std::size_t>(all.cols())), rows(range.size()) {
    run.quiet().for_ranges("like vertices", rows.size(), 4096, [&](index_range part) {
      for (std::size_t k = part.first; k < part.last; ++k)
        rows[k] = {point(all, range.first + k).hash(), range.first + k};
    });
    std::ranges::sort(rows);
    for (std::size_t k = 0; k < rows.size(); ++k) {
      const point next(all, rows[k].second);
      if (k > 0 && rows[k].first == rows[k - 1].first && next == points.back()) continue;
      if (k == 0 || rows[k].first >> 32U != rows[k - 1].first >> 32U) families.push_back({points.size(), 0});
      points.push_back(next);
      families.back().last = points.size();
      starts.push_back(k);
    }
    starts.push_back(rows.size());
  }

  /// Gives each row of point p the first `count` other rows of the points that were found for it.
  void hand_over(std::size_t p, like_points& found, std::size_t count, const auto& take) const {
    keep_likest(found, count + 1);
    like_points likest, others;
    for (const auto [q, likeness] : found) {
      for (std::size_t k = starts[q]; k < starts[q + 1] && likeness > 0 && likest.size() <= count; ++k)
        likest.push_back({rows[k].second, likeness});
    }
    for (std::size_t k = starts[p]; k < starts[p + 1]; ++k) {
      others = likest;
      std::erase_if(others, [&](like_point other) { return other.point == rows[k].second; });
      take(rows[k].second, std::span(others).first(std::min(count, others.size())));
    }
  }

  std::size_t axes;
  std::vector<point> points;
  std::vector<index_range> families;
  std::vector<std::pair<std::uint64_t, std::uint32_t>> rows;  ///< Each with its hash.
  std::vector<std::size_t> starts;                            ///< Where each point's are.
};

/// Compares each of some points with all, several at a time in the lanes of a vector.
void compare_with_all(const distinct_points& all, index_range some, std::size_t count, const auto& give) {
  constexpr std::size_t lanes = 16;
  using lane_values = Eigen::Array<float, lanes, 1>;
  std::vector<lane_values> spread(all.axes, lane_values::Zero());
  for (std::size_t first = some.first; first < some.last; first += lanes) {
    const std::span batch = std::span(all.points).subspan(first, std::min(lanes, some.last - first));
    for (std::size_t lane = 0; lane < batch.size(); ++lane)
      for (int k = 0; k < batch[lane].size; ++k) spread[batch[lane].axes[k]](lane) = batch[lane].values[k];
    std::array<like_points, lanes> found;
    lane_values least = lane_values::Zero();
    for (std::uint32_t q = 0; q < all.points.size(); ++q) {
      lane_values cosines = lane_values::Zero();
      const point& other = all.points[q];
      for (int k = 0; k < other.size; ++k) cosines += other.values[k] * spread[other.axes[k]];
      if ((cosines - least).maxCoeff() <= 0) continue;
      for (std::size_t lane = 0; lane < batch.size(); ++lane) {
        if (cosines(lane) > least(lane)) found[lane].push_back({q, cosines(lane)});
        if (found[lane].size() < 2 * count) continue;
        keep_likest(found[lane], count);
        least(lane) = found[lane].back().likeness;
      }
    }
    for (std::size_t lane = 0; lane < batch.size(); ++lane) {
      for (int k = 0; k < batch[lane].size; ++k) spread[batch[lane].axes[k]] = 0;
      give(first + lane, found[lane]);
    }
  }
}

/// The points on each axis that has few.
class rare_axes {
 public:
  rare_axes(const distinct_points& all, const monitor& run) : counts_(all.axes), lists_(all.axes) {
    for (const point& each : all.points)
      for (int k = 0; k < each.size; ++k) ++counts_[each.axes[k]];
    for (std::uint32_t p = 0; p < all.points.size(); ++p) {
      run.check();
      const point& each = all.points[p];
      for (int k = 0; k < each.size; ++k)
        if (counts_[each.axes[k]] <= most_listed) lists_[each.axes[k]].push_back({p, each.values[k]});
    }
  }

  /// Whether sharers() reads all of the point's axes, and so is exact.
  bool suffice_for(const point& own) const {
    std::size_t listed = 0;
    for (int k = 0; k < own.size; ++k) listed += counts_[own.axes[k]];
    return listed <= most_listed;
  }

  /// The points on its rarest axes, with the part of the cosine that those give. `sums` is 0 for each point.
  like_points sharers(const point& own, std::vector<float>& sums) const {
    std::vector<std::pair<std::uint64_t, std::uint32_t>> order;
    for (int k = 0; k < own.size; ++k)
      if (counts_[own.axes[k]] <= most_listed) order.emplace_back(counts_[own.axes[k]], k);
    std::ranges::sort(order);
    like_points found;
    std::size_t listed = 0;
    for (const auto& [count, k] : order) {
      if ((listed += count) > most_listed) break;
      for (const auto [p, value] : lists_[own.axes[k]]) {
        if (sums[p] == 0) found.push_back({p, 0});
        sums[p] += value * own.values[k];
      }
    }
    for (like_point& each : found) each.likeness = std::exchange(sums[each.point], 0);
    return found;
  }

 private:
  std::vector<std::uint32_t> counts_;
  std::vector<like_points> lists_;
};

class navigable_graph : hnswlib::SpaceInterface<float> {
 public:
  /// It is built on one thread, since the order of the insertions decides its links.
  navigable_graph(const distinct_points& all, index_range some, const monitor& run)
      : graph_(this, some.size(), links, search_breadth) {
    graph_.setEf(search_breadth);
    std::vector<std::size_t> order(some.size());
    std::iota(order.begin(), order.end(), some.first);
    random_stream(0).shuffle(order);
    cosine_probe cosine(all.axes);
    tbb::task_arena(1).execute([&] {
      run.for_ranges("index of like vertices", order.size(), 16, [&](index_range part) {
        for (const std::size_t p : std::span(order).subspan(part.first, part.size())) {
          const element next{all.points[p], &cosine};
          graph_.addPoint(&next, p);
        }
      });
    });
  }

  void add_likest(const point& own, std::size_t count, cosine_probe& cosine, like_points& found) const {
    const element query{own, &cosine};
    for (auto near = graph_.searchKnn(&query, count); !near.empty(); near.pop())
      found.push_back({static_cast<std::uint32_t>(near.top().second), -near.top().first});
  }

 private:
  /// A query is always the first argument of a distance, so it brings its own thread's probe.
  struct element {
    point where;
    cosine_probe* cosine = nullptr;
  };

  static float distance(const void* first, const void* second, const void* /*parameter*/) {
    element a, b;  // hnswlib does not align them
    std::memcpy(&a, first, sizeof a);
    std::memcpy(&b, second, sizeof b);
    return -(*a.cosine)(a.where, b.where);
  }

  std::size_t get_data_size() override { return sizeof(element); }
  hnswlib::DISTFUNC<float> get_dist_func() override { return distance; }
  void* get_dist_func_param() override { return nullptr; }

  hnswlib::HierarchicalNSW<float> graph_;
};

/// The three searches among many points.
class point_index {
 public:
  point_index(const distinct_points& all, const monitor& run) : all_(all), rare_(all, run) {
    const auto is_listed = [&](const point& each) { return rare_.suffice_for(each); };
    if (std::ranges::all_of(all.points, is_listed)) return;
    // The whole comes first, and takes the longest.
    std::vector<index_range> parts = {{0, all.points.size()}};
    std::ranges::copy_if(all.families, std::back_inserter(parts), [&](index_range family) {
      return family.size() < all.points.size() &&
             family.size() > std::max<std::size_t>(1024, most_scanned / (all.points[family.first].size + 1));
    });
    std::vector graphs = run.quiet().map("graphs", parts.size(), [&](std::size_t k) {
      return std::make_unique<navigable_graph>(all, parts[k], k == 0 ? run : run.quiet());
    });
    whole_ = std::move(graphs[0]);
    for (std::size_t k = 1; k < parts.size(); ++k) of_family_[parts[k].first] = std::move(graphs[k]);
  }

  void search(index_range some, std::size_t count, const auto& give) const {
    cosine_probe cosine(all_.axes);
    std::vector<float> sums(all_.points.size());
    auto family = std::ranges::upper_bound(all_.families, some.first, {}, &index_range::last);
    for (std::size_t p = some.first; p < some.last; ++p) {
      if (p == family->last) ++family;
      const point& own = all_.points[p];
      like_points found = rare_.sharers(own, sums);
      keep_likest(found, 4 * count);
      for (like_point& each : found) each.likeness = cosine(own, all_.points[each.point]);
      if (!rare_.suffice_for(own)) {
        whole_->add_likest(own, count, cosine, found);
        if (const auto graph = of_family_.find(family->first); graph != of_family_.end()) {
          graph->second->add_likest(own, count, cosine, found);
        } else if (family->size() < all_.points.size()) {
          for (auto q = static_cast<std::uint32_t>(family->first); q < family->last; ++q)
            found.push_back({q, cosine(own, all_.points[q])});
        }
      }
      keep_likest(found, 3 * count);
      const auto same = [](like_point a, like_point b) { return a.point == b.point; };
      found.erase(std::unique(found.begin(), found.end(), same), found.end());
      give(p, found);
    }
  }

 private:
  const distinct_points& all_;
  rare_axes rare_;
  std::unique_ptr<navigable_graph> whole_;
  std::map<std::size_t, std::unique_ptr<navigable_graph>> of_family_;  // by its first point
};

}  // namespace

void find_likest(const sparse_rows& points, index_range rows, const likest_options& settings,
                 const monitor& run,
                 const std::function<void(std::size_t, std::span<const like_point>)>& take) {
  const distinct_points all(points, rows, run);
  const std::size_t size = all.points.size(), share = round_up(size / tasks + 1, 16);
  const std::size_t count = settings.count + 1;  // a point finds itself too
  const auto give = [&](std::size_t p, like_points& found) {
    run.check();
    all.hand_over(p, found, settings.count, take);
  };
  if (size <= settings.most_exact) {
    return run.for_ranges("like vertices", size, share,
                          [&](index_range some) { compare_with_all(all, some, count, give); });
  }

  const point_index index(all, run);
  run.for_ranges("like vertices", size, share, [&](index_range some) { index.search(some, count, give); });
}

}  // namespace edgeprob::detail
