#pragma once

#include "graph/pair_block.hpp"
#include "support/memory.hpp"

#include <edgeprob/graphon_grid.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace edgeprob::detail {

/// Adds up a fit's values by cell. The sums are in fixed point, so rows may come from any threads in any
/// order and give the same bits.
class grid_sums {
 public:
  /// It sums the first `layers` of the probability, the lower limit and the upper one.
  grid_sums(const simple_graph& graph, const vertex_order<>& order, std::size_t max_cells,
            std::size_t layers);

  // These ignore the quantities that it does not sum.

  void add(quantity which, const pair_block& panel, const buffer<float>& values);

  /// A whole matrix, as estimates::values() has it. A `one_sided` one gives each pair the mean of its two.
  void add(quantity which, std::span<const float> matrix, bool one_sided, const monitor& run);

  graphon_grid means() const;

 private:
  using layer = buffer<std::int64_t>;

  /// Adds `weight` times the values of the first cells of row i.
  void add(quantity which, std::size_t i, std::span<const float> row, float weight);

  // These count an undirected pair in both of its orders.

  double pairs_in(std::size_t row, std::size_t column) const;
  layer counts_of(const neighbour_lists& pairs) const;

  /// The layer of value(row, column, position).
  template <class Value>
  std::vector<float> tabulated(const Value& value) const;

  simple_graph graph_;
  grid_axis rows_;
  grid_axis columns_;
  std::vector<std::uint32_t> cell_of_;  // of each vertex, along its axis
  std::vector<layer> sums_;             // by quantity
};

/// How many quantities of a fit a grid shows.
inline std::size_t grid_layers(interval_kind interval) { return interval == interval_kind::none ? 1 : 3; }

}  // namespace edgeprob::detail
