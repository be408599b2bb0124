#pragma once

// Models in which each vertex has one of some hidden types. Row i of Q is the posterior distribution of the
// type of vertex i, found by a few rounds of variational EM, and the estimate is the posterior mean Q B Q'.
// Averaging over the types is what makes these more accurate than a model with fixed classes.
//
// B is symmetric only in an undirected graph. Each side of a bipartite graph has types of its own, which are
// the rows of B and its columns. Unobserved pairs are in no count.

#include "numerics/low_rank_matrix.hpp"
#include "support/random.hpp"

#include <edgeprob/options.hpp>

namespace edgeprob::detail {

struct type_model {
  block_kind kind = block_kind::plain;
  Index types = 1;  ///< Fewer are used on a graph too small for them.
};

/// What a fit knows of P[i, j] = activity[i] activity[j] B[type of i, type of j].
struct type_posterior {
  /// A vertex's degree correction, which is 0 outside its side.
  struct activity {
    float_column mean;
    float_column variance;
  };

  /// The posterior means of P and of its square.
  factored mean() const;
  factored mean_square() const;

  float_matrix types;  ///< Q
  activity of_rows;
  activity of_columns;
  float_matrix rates;  ///< B
  float_matrix rate_variances;
};

/// A block model: B is free. It starts from clusters of `positions`.
type_posterior fit_free_types(const simple_graph& graph, const float_matrix& positions,
                              const type_model& model, random_stream& random, const monitor& run);

/// A smooth graphon: the types are equally common and lie along a line, and B is a penalised spline on it.
/// It starts from a curve through `positions`.
type_posterior fit_ordered_types(const simple_graph& graph, const float_matrix& positions,
                                 const type_model& model, random_stream& random, const monitor& run);

}  // namespace edgeprob::detail
