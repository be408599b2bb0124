#include "evaluation/candidates.hpp"

#include "graph/large_graphs.hpp"
#include "graph/sparse_sums.hpp"
#include "support/pool.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <mutex>
#include <numeric>
#include <vector>

namespace edgeprob::detail {
namespace {

constexpr std::size_t beyond_a_hub = 32;
constexpr std::size_t work_for_each = 20;  ///< Third steps, for each candidate.
constexpr float third_step = 3;            ///< What a walk of three steps counts, beside one of two.
constexpr float degree_power = 0.3F;  ///< The sum of the walks is multiplied by this power of the degree.
constexpr std::size_t least_popular = 8;
constexpr std::size_t most_popular = 4096;

/// How many candidates the walks give each vertex, beside one for each of its edges: a vertex with many has
/// more of the graph's likeliest pairs. A smaller graph affords more.
std::size_t candidate_count(const simple_graph& graph, std::size_t wanted) {
  return 40 + 4 * wanted + 2'000'000 / std::max<std::size_t>(joined_count(graph), 8000);
}

struct weighted {
  float weight;
  vertex_id vertex;
};

/// Leaves the `count` items of the highest weight, in no order.
void keep_heaviest(std::vector<weighted>& items, std::size_t count) {
  if (items.size() <= count) return;
  std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(count), std::greater(),
                           &weighted::weight);
  items.resize(count);
}

}  // namespace

/// The graph without directions, and what all of its vertices' searches share.
class candidate_search::ground {
 public:
  explicit ground(const simple_graph& graph)
      : folded(graph.domain().is_directed() ? graph.symmetrized() : graph),
        by_degree(sorted_by_degree()),
        ranks(by_degree.size()),
        hub_degree_(hub_degree(folded)),
        beyond_hubs_(beyond_hubs()) {
    const auto first_column = static_cast<vertex_id>(graph.domain().first_column());
    for (vertex_id k = 0; k < by_degree.size(); ++k) {
      ranks[by_degree[k]] = k < first_column ? k : k - first_column;
      shares.push_back(1 / std::max(static_cast<float>(folded.degree(k)), 1.0F));
      boosts.push_back(std::pow(shares.back(), -degree_power));
    }
  }

  /// The neighbours that a walk goes on to: of a hub, only those of the highest degree.
  std::span<const vertex_id> onward(vertex_id v) const {
    return is_hub(v) ? beyond_hubs_[v] : folded.neighbours(v);
  }

  bool is_hub(vertex_id v) const { return folded.degree(v) > hub_degree_; }

  simple_graph folded;
  std::vector<vertex_id> by_degree;  ///< Decreasing, within each side.
  std::vector<vertex_id> ranks;      ///< On its side, in that order.
  std::vector<float> shares;         ///< One over the degree.
  std::vector<float> boosts;

 private:
  std::vector<vertex_id> sorted_by_degree() const {
    std::vector<vertex_id> order(folded.vertex_count());
    std::iota(order.begin(), order.end(), 0);
    const auto sort = [&](auto first, auto last) {
      std::stable_sort(first, last,
                       [&](vertex_id u, vertex_id v) { return folded.degree(u) > folded.degree(v); });
    };
    const auto second_side = order.begin() + static_cast<std::ptrdiff_t>(folded.domain().first_column());
    sort(order.begin(), second_side);
    sort(second_side, order.end());
    return order;
  }

  neighbour_lists beyond_hubs() const {
    neighbour_lists::builder lists(folded.vertex_count());
    std::vector<std::uint8_t> taken(folded.vertex_count());
    for (const vertex_id v : by_degree) {
      for (const vertex_id hub : folded.neighbours(v)) {
        if (!is_hub(hub) || taken[hub] == beyond_a_hub) continue;
        lists.add(hub, v);
        ++taken[hub];
      }
    }
    return std::move(lists).build(false);
  }

  std::size_t hub_degree_;
  neighbour_lists beyond_hubs_;
};

/// One thread's search for the candidates of one vertex after another.
class candidate_search::walker {
 public:
  explicit walker(const candidate_search& search)
      : graph_(search.graph_),
        estimate_(search.estimate_),
        ground_(*search.ground_),
        wanted_(search.wanted_),
        count_(candidate_count(graph_, wanted_)),
        walks_(graph_.vertex_count()) {}

  /// `cut` is a neighbour whose edge is left out, or else v itself.
  std::span<const vertex_id> partners_of(vertex_id v, vertex_id cut) {
    const std::size_t degree = ground_.folded.degree(v), count = count_ + degree;
    found_.clear();
    spread_walks(v, cut, count);
    go_further(v, count);
    walks_.add({&v, 1}, settled);
    walks_.add(graph_.domain().unobserved()[v], settled);
    for (const vertex_id& head : graph_.neighbours(v))
      if (head != cut) walks_.add({&head, 1}, settled);
    for (const vertex_id tail : graph_.lists_into()[v])
      if (graph_.domain().is_directed()) take(tail);
    take_heaviest(v, count);

    const std::span<const vertex_id> alike = estimate_.vertices_like(v);
    for (const vertex_id like : alike) {
      if (!graph_.domain().is_bipartite()) take(like);
      walks_.add(ground_.onward(like), 1);
    }
    if (!alike.empty()) take_heaviest(v, count);

    // Two vertices of high degree are likely to be joined even with no path between them.
    const pair_domain& domain = graph_.domain();
    const auto others = v < domain.rows() ? std::span(ground_.by_degree).last(domain.columns())
                                          : std::span(ground_.by_degree).first(domain.rows());
    const std::size_t popular = std::clamp<std::size_t>(others.size() / (ground_.ranks[v] + 1),
                                                        degree > 0 ? least_popular : 1, most_popular);
    for (std::size_t k = 0; k < others.size() && (k < popular || found_.size() < wanted_); ++k)
      take(others[k]);
    return found_;
  }

 private:
  /// The weight of a vertex that is taken, or cannot be.
  static constexpr float settled = std::numeric_limits<float>::infinity();

  /// The walks of two steps, and those of three that weigh most, as far as the work allows.
  void spread_walks(vertex_id v, vertex_id cut, std::size_t count) {
    prefetch(ground_.folded.lists(), ground_.folded.neighbours(v));
    walks_.clear();
    for (const vertex_id k : ground_.folded.neighbours(v))
      if (k != cut) walks_.add(ground_.onward(k), ground_.shares[k]);

    ranked_.clear();
    for (const vertex_id l : walks_.reached())
      if (l != v && ground_.shares[l] < 1) ranked_.push_back({walks_[l] * ground_.shares[l], l});
    keep_heaviest(ranked_, count);
    std::ranges::sort(ranked_, std::greater(), &weighted::weight);
    if (graph_.domain().is_bipartite()) walks_.clear();
    for (std::size_t k = 0, work = 0; k < ranked_.size() && work < work_for_each * count; ++k) {
      const std::span<const vertex_id> ends = ground_.onward(ranked_[k].vertex);
      walks_.add(ends, third_step * ranked_[k].weight);
      work += ends.size();
    }
  }

  /// Where three steps reach too few, as on a road, the walks go on, from the nearest vertices first.
  void go_further(vertex_id v, std::size_t count) {
    for (std::size_t k = 0;
         k < std::min(walks_.reached().size(), count) && walks_.reached().size() < 2 * count; ++k) {
      if (const vertex_id l = walks_.reached()[k]; l != v)
        walks_.add(ground_.onward(l), walks_[l] * ground_.shares[l]);
    }
  }

  void take(vertex_id partner) {
    if (walks_[partner] == settled) return;
    walks_.add({&partner, 1}, settled);
    found_.push_back(partner);
  }

  void take_heaviest(vertex_id v, std::size_t count) {
    ranked_.clear();
    for (const vertex_id end : walks_.reached())
      if (walks_[end] != settled && graph_.domain().is_possible(v, end))
        ranked_.push_back({walks_[end] * ground_.boosts[end], end});
    keep_heaviest(ranked_, count);
    for (const weighted& best : ranked_) take(best.vertex);
  }

  const simple_graph& graph_;
  const surface& estimate_;
  const ground& ground_;
  std::size_t wanted_;
  std::size_t count_;
  sparse_sums<float> walks_;
  std::vector<weighted> ranked_;
  std::vector<vertex_id> found_;
};

candidate_search::candidate_search(simple_graph graph, const surface& estimate, std::size_t wanted,
                                   bool both_sides)
    : graph_(std::move(graph)),
      estimate_(estimate),
      wanted_(wanted),
      columns_name_(is_triangular(graph_.domain()) || (both_sides && graph_.domain().is_bipartite())),
      ground_(std::make_shared<const ground>(graph_)) {}

neighbour_lists candidate_search::cells(const monitor& run) const {
  pool<walker> walkers([&] { return walker(*this); });
  neighbour_lists::builder all(graph_.vertex_count());
  std::mutex adding;
  const std::size_t naming = columns_name_ ? graph_.vertex_count() : graph_.domain().rows();
  run.for_ranges("candidates", naming, 512, [&](index_range part) {
    const auto own = walkers.borrow();
    std::vector<vertex_pair> cells;
    for (auto v = static_cast<vertex_id>(part.first); v < part.last; ++v) {
      for (const vertex_id partner : own->partners_of(v, v))
        cells.push_back(cell_of(graph_.domain(), {v, partner}));
    }
    const std::scoped_lock lock(adding);
    for (const auto [i, j] : cells) all.add(i, j);
  });
  return std::move(all).build(false);
}

std::vector<std::optional<bool>> candidate_search::would_hold(std::span<const vertex_pair> edges,
                                                              const monitor& run) const {
  pool<walker> walkers([&] { return walker(*this); });
  std::vector<std::optional<bool>> answers(edges.size());
  run.for_ranges("candidates", edges.size(), 256, [&](index_range part) {
    const auto finds = [own = walkers.borrow()](vertex_id v, vertex_id partner) {
      return std::ranges::count(own->partners_of(v, partner), partner) > 0;
    };
    for (std::size_t k = part.first; k < part.last; ++k) {
      const auto [i, j] = edges[k];
      if (!ground_->is_hub(i) && !ground_->is_hub(j))
        answers[k] = finds(i, j) || (columns_name_ && finds(j, i));
    }
  });
  return answers;
}

std::size_t candidate_bytes(const simple_graph& graph, std::size_t wanted) {
  const std::size_t count = candidate_count(graph, wanted);
  std::size_t cells = 0;
  for (std::size_t v = 0; v < graph.domain().rows(); ++v) {
    const std::size_t degree = total_degree(graph, v);
    cells += std::min(degree > 0 ? count + degree + least_popular : wanted + 1, graph.domain().columns());
  }
  return 2 * sizeof(vertex_pair) * cells + 200 * (graph.vertex_count() + graph.edge_count());
}

}  // namespace edgeprob::detail
