// Each feature is a product of an end's point, or of the sum of its neighbours' points, with the other end's.
// A panel takes its rows together, and a listed cell costs the neighbours of its end of lower degree. Their
// sums go in different orders, and are in double precision so that they round to the same float.

#include "estimators/features/likeness_features.hpp"

#include "estimators/features/vertex_likeness.hpp"
#include "support/pool.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace edgeprob::detail {
namespace {

/// A product with one vertex's point, and that with the sum of its neighbours' points.
using products = Eigen::Array2d;

void for_each_entry(const sparse_rows& points, std::size_t vertex, const auto& visit) {
  for (sparse_rows::InnerIterator entry(points, static_cast<Index>(vertex)); entry; ++entry)
    visit(static_cast<std::size_t>(entry.col()), double{entry.value()});
}

class neighbourhood_products {
 public:
  neighbourhood_products(const simple_graph& folded, std::shared_ptr<const vertex_likeness> likeness,
                         const monitor& run)
      : graph_(folded),
        likeness_(std::move(likeness)),
        points_(likeness_->points()),
        axes_(static_cast<std::size_t>(points_.cols())),
        hub_sums_(folded.vertex_count()),
        with_itself_(folded.vertex_count()) {
    run.for_ranges("likeness of neighbours", folded.vertex_count(), 64, [&](index_range part) {
      const auto loan = probes_.borrow();
      probe& own = *loan;
      for (auto v = static_cast<vertex_id>(part.first); v < part.last; ++v) {
        aim(own, v);
        with_itself_[v] = product(own, v);
        Index entries = 0;
        for (const Index other : graph_.neighbours(v)) entries += points_.row(other).nonZeros();
        if (entries < std::max<Index>(4 * points_.cols(), 4096)) continue;
        hub_sums_[v] = own.sum;
        std::ranges::fill(own.sum, 0);
      }
    });
  }

  const vertex_likeness& likeness() const { return *likeness_; }
  const products& with_itself(std::size_t vertex) const { return with_itself_[vertex]; }

  /// Calls visit(position, i, j, the products of j's point with i's, those of j's neighbours with i's).
  void for_each(const pair_block& block, const auto& visit) const {
    block.is_panel() ? for_each_in_panel(block, visit) : for_each_listed(block.cells(), visit);
  }

 private:
  static constexpr vertex_id nobody = std::numeric_limits<vertex_id>::max();

  /// One vertex's point and sum on all axes, for one task at a time, with the latest products.
  struct probe {
    struct remembered {
      vertex_pair of{nobody, nobody};
      products value = products::Zero();
    };

    vertex_id vertex = nobody;
    std::vector<double> point;
    std::vector<double> sum;  ///< It stays 0 for a hub.
    std::vector<remembered> latest = std::vector<remembered>(16384);
  };

  void aim(probe& own, vertex_id vertex) const {
    if (own.vertex == vertex) return;
    own.point.resize(axes_);
    own.sum.resize(axes_);
    const auto spread = [&](std::size_t v, const auto& change) {
      for_each_entry(points_, v, [&](std::size_t axis, double value) { change(own.point[axis], value); });
      if (!hub_sums_[v].empty()) return;
      for (const vertex_id other : graph_.neighbours(v))
        for_each_entry(points_, other, [&](std::size_t axis, double value) { change(own.sum[axis], value); });
    };
    if (own.vertex != nobody) spread(own.vertex, [](double& entry, double /*value*/) { entry = 0; });
    spread(own.vertex = vertex, [](double& entry, double value) { entry += value; });
  }

  products product(probe& own, vertex_id other) const {
    probe::remembered& last = own.latest[other % own.latest.size()];
    if (last.of == vertex_pair{own.vertex, other}) return last.value;
    const std::vector<double>& sum = hub_sums_[own.vertex].empty() ? own.sum : hub_sums_[own.vertex];
    products both = products::Zero();
    for_each_entry(points_, other, [&](std::size_t axis, double value) {
      both += value * products(own.point[axis], sum[axis]);
    });
    last = {{own.vertex, other}, both};
    return both;
  }

  void for_each_listed(std::span<const vertex_pair> cells, const auto& visit) const {
    std::vector<std::pair<vertex_id, std::size_t>> order;  // the end of higher degree, and the position
    order.reserve(cells.size());
    for (const auto [i, j] : cells)
      order.emplace_back(graph_.degree(i) >= graph_.degree(j) ? i : j, order.size());
    std::ranges::sort(order);
    const auto loan = probes_.borrow();
    probe& own = *loan;
    for (const auto& [high, at] : order) {
      aim(own, high);
      const auto [i, j] = cells[at];
      const vertex_id low = high == i ? j : i;
      products of_end = product(own, low), of_neighbours = products::Zero();
      for (const vertex_id other : graph_.neighbours(low)) of_neighbours += product(own, other);
      if (high == j) std::swap(of_end[1], of_neighbours[0]);
      visit(at, i, j, of_end, of_neighbours);
    }
  }

  void for_each_in_panel(const pair_block& panel, const auto& visit) const {
    using lanes = Eigen::Array<double, 2, pair_block::height>;
    const index_range rows = panel.rows();
    std::vector<lanes> spread(axes_, lanes::Zero()), all(graph_.vertex_count());
    for (std::size_t i = rows.first; i < rows.last; ++i) {
      const auto add = [&](Index which, std::size_t v) {
        for_each_entry(points_, v, [&](std::size_t axis, double value) {
          spread[axis](which, static_cast<Index>(i - rows.first)) += value;
        });
      };
      add(0, i);
      for (const vertex_id other : graph_.neighbours(i)) add(1, other);
    }
    for (std::size_t v = 0; v < all.size(); ++v) {
      all[v] = lanes::Zero();
      for_each_entry(points_, v, [&](std::size_t axis, double value) { all[v] += value * spread[axis]; });
    }
    for (std::size_t j = panel.columns().first; j < panel.columns().last; ++j) {
      lanes of_neighbours = lanes::Zero();
      for (const vertex_id other : graph_.neighbours(j)) of_neighbours += all[other];
      for (std::size_t i = rows.first; i < rows.last; ++i) {
        const auto lane = static_cast<Index>(i - rows.first);
        if (j < panel.columns_of(i).last)
          visit(panel.position(i, j), i, j, all[j].col(lane), of_neighbours.col(lane));
      }
    }
  }

  simple_graph graph_;
  std::shared_ptr<const vertex_likeness> likeness_;
  const sparse_rows& points_;
  std::size_t axes_;
  std::vector<std::vector<double>> hub_sums_;  // empty where the sum is soon worked out again
  std::vector<products> with_itself_;
  mutable pool<probe> probes_{[] { return probe(); }};
};

}  // namespace

feature_group likeness_features(const simple_graph& folded, std::shared_ptr<const vertex_likeness> likeness,
                                const monitor& run) {
  feature_group group;
  const auto alike = group.add({"likeness", 0.1F}), apart = group.add({"unlikeness", 0.01F}),
             around = group.add({"likeness of the neighbourhoods", 0.03F});
  const auto near = group.add_ends("likeness to the other's neighbours", 0.1F),
             wide = group.add_ends("wide likest vertices", 0.03F),
             narrow = group.add_ends("narrow likest vertices", 0.03F);

  const auto sums = std::make_shared<const neighbourhood_products>(folded, std::move(likeness), run);
  group.fill = [=](const pair_block& block, Eigen::Ref<float_matrix> out) {
    const float_row joined = indicator(block, folded.lists());
    sums->for_each(block, [&](Index at, std::size_t i, std::size_t j, const products& of_j,
                              const products& of_js_neighbours) {
      const double a = joined[at], others_i = std::max(static_cast<double>(folded.degree(i)) - a, 1.0),
                   others_j = std::max(static_cast<double>(folded.degree(j)) - a, 1.0);
      const products own_i = a * sums->with_itself(i), own_j = a * sums->with_itself(j);
      out(alike, at) = static_cast<float>(of_j[0]);
      out(apart, at) = 1 - out(alike, at);
      out(near.first, at) = static_cast<float>((of_js_neighbours[0] - own_i[0]) / others_j);
      out(near.second, at) = static_cast<float>((of_j[1] - own_j[0]) / others_i);
      out(around, at) = static_cast<float>((of_js_neighbours[1] - own_i[1] - own_j[1] + a * of_j[0]) /
                                           (others_i * others_j));
    });
    const std::vector<peer_vote> of_rows = sums->likeness().votes(block, true),
                                 of_columns = sums->likeness().votes(block, false);
    for (Index at = 0; at < out.cols(); ++at) {
      const peer_weights first = of_rows[at].shares(), second = of_columns[at].shares();
      out(wide.first, at) = first.wide;
      out(wide.second, at) = second.wide;
      out(narrow.first, at) = first.narrow;
      out(narrow.second, at) = second.narrow;
    }
  };
  return group;
}

}  // namespace edgeprob::detail
