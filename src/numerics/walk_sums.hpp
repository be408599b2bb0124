#pragma once

// Functions of the random walk's matrix P = inv(D) A, by their Chebyshev series. One recurrence serves any
// number of them.

#include "numerics/matrices.hpp"
#include "support/memory.hpp"

#include <complex>
#include <span>
#include <vector>

namespace edgeprob::detail {

/// The coefficients of T_0, T_1, and so on.
using chebyshev_series = std::vector<float>;

/// The z of the function 1 / (z - x) whose coefficients fall as ratio^k.
inline std::complex<double> pole_of(std::complex<double> ratio) { return (ratio + 1.0 / ratio) / 2.0; }

/// The real and the imaginary part of that function, up to a degree.
std::pair<chebyshev_series, chebyshev_series> resolvent_series(std::complex<double> ratio,
                                                               std::size_t degree);

/// The symmetric matrices f(P) inv(D) of a graph that is not directed, for some series f. A vertex without
/// edges counts as of degree 1.
class walk_sums {
 public:
  walk_sums(simple_graph graph, std::vector<chebyshev_series> series);

  /// For each series, the rows of up to product_lanes vertices of one side. The entry of column j is at j *
  /// product_lanes + lane. It takes O(edges) for each degree.
  std::vector<buffer<float>> rows(std::span<const vertex_id> sources) const;

  /// A row for each vertex, and a column for each series.
  float_matrix diagonals(const monitor& run) const;

 private:
  /// Adds up the rows of each series in `sums`, if any. It calls see(k, terms), whose entries at the sources
  /// are the diagonal of T_k(P) inv(D), for each k but 1, where that is 0.
  template <class See>
  void recur(std::span<const vertex_id> sources, std::span<buffer<float>> sums, const See& see) const;

  simple_graph graph_;
  std::vector<chebyshev_series> series_;
  std::size_t terms_ = 0;
  float_column inverse_degrees_;
  float_column doubled_;  ///< Twice that.
};

}  // namespace edgeprob::detail
