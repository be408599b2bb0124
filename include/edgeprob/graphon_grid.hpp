#pragma once

// A step-function estimate of the graphon: a fit's ordered matrices, averaged over square cells.
// See docs/report.md.

#include <edgeprob/estimates.hpp>
#include <edgeprob/fit.hpp>
#include <edgeprob/ordering.hpp>

#include <cstddef>
#include <optional>
#include <vector>

namespace edgeprob {

inline constexpr std::size_t default_grid_cells = 1024;

/// How a grid divides the positions of one side.
struct grid_axis {
  std::size_t vertices = 0;
  std::size_t cell_size = 0;  ///< Cell k covers this many positions from k * cell_size; the last, the rest.
  std::size_t cells = 0;
};

/// Each layer is a matrix by rows, of means over a cell's pairs. It is symmetric for an undirected graph, and
/// has the tails of arcs, or the first side, in its rows. A cell that has no pair, because it crosses one
/// vertex with itself, is NaN.
struct graphon_grid {
  std::size_t vertices = 0;  ///< These three are those of rows().
  std::size_t cell_size = 0;
  std::size_t cells = 0;

  std::vector<float> observed = {};  ///< The share of edges among the observed pairs; NaN if there are none.
  std::vector<float> probability = {};
  std::vector<float> lower = {};  ///< This and the next are empty under interval_kind::none.
  std::vector<float> upper = {};
  std::vector<float> unobserved = {};  ///< The share of such pairs; empty if the graph has none.

  std::optional<grid_axis> second_side =
      {};  ///< Of a bipartite graph. Its positions follow those of the rows.

  grid_axis rows() const noexcept { return {vertices, cell_size, cells}; }
  grid_axis columns() const noexcept { return second_side.value_or(rows()); }

  /// The probability at a point of the unit square, with x down the rows. Throws std::out_of_range outside
  /// it.
  double operator()(double x, double y) const;
};

/// The finest grid of equal cells with at most `max_cells` on a side. Throws std::invalid_argument unless
/// the fit covers all pairs, the order holds each vertex once and any first side first, and max_cells > 0.
graphon_grid grid_graphon(const estimates& fitted, const vertex_order<>& order,
                          std::size_t max_cells = default_grid_cells);

/// The same for a BGL graph. A vertex that is not in the graph throws std::out_of_range.
template <listed_graph Graph>
graphon_grid grid_graphon(const fit<Graph>& fitted, const vertex_order<vertex_of<Graph>>& order,
                          std::size_t max_cells = default_grid_cells) {
  vertex_order<> indexed{{}, order.classes};
  for (const auto& v : order.vertices) indexed.vertices.push_back(fitted.numbering().id(v));
  return grid_graphon(fitted.indexed(), indexed, max_cells);
}

}  // namespace edgeprob
