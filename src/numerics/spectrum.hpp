#pragma once

// The project's one spectral decomposition of a network. See docs/spectral.md.

#include "numerics/low_rank_matrix.hpp"
#include "support/monitor.hpp"

#include <cstddef>
#include <optional>

namespace edgeprob::detail {

struct spectrum_options {
  /// Decompose A[i, j] / (s[i] s[j]), with s = sqrt(degree + mean degree), which keeps hubs from taking over.
  bool regularised = true;

  /// The size above which a component is signal. Unless it is set, it is where the spectrum of pure noise
  /// ends, and the first component counts as signal in any case.
  std::optional<double> threshold = {};

  std::size_t least = 0;  ///< Components, signal or not, if the graph has that many.
  std::size_t most = max_vertices;
  double tolerance = 1e-6;  ///< Of the eigensolver.
};

/// The leading components of a graph's matrix, by decreasing size: eigenpairs if it is undirected, and else
/// singular triplets. Unobserved pairs are filled in with what the components predict.
struct spectrum {
  spectrum(const simple_graph& graph, const spectrum_options& settings, const monitor& run = {});

  /// The peak while so many rough components are found.
  static std::size_t bytes(const simple_graph& graph, std::size_t components);

  /// The matrix with the first values replaced by `filtered`, and the rest by zero, on the scale of A.
  factored rebuilt(const float_row& filtered) const;

  /// The values of the signal, all but the first shrunk for what noise that ends at `edge` has added to them.
  float_row shrunk(float edge) const;

  /// A point for each vertex, from the first `rank` components. Each side of a bipartite graph has its own
  /// space, and a vertex of a directed graph has the coordinates of its row and then those of its column.
  float_matrix coordinates(Index rank) const;

  /// The same, scaled so that distances are about those between the rows of the estimate of that rank.
  float_matrix positions(Index rank) const;

  network_shape shape;
  float_row values;
  float_matrix left;  ///< Unit vectors over the vertices, which are 0 where a vertex has no row.
  float_matrix right;
  float_column row_scales;  ///< s
  float_column column_scales;
  float threshold = 0;
  Index signal = 0;       ///< How many of the values count as signal.
  float mean_square = 0;  ///< Of all the values, found or not.
};

}  // namespace edgeprob::detail
