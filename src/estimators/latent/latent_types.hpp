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

/// A block model: B is free. It starts from clusters of `positions`.
factored fit_free_types(const simple_graph& graph, const float_matrix& positions, const type_model& model,
                        random_stream& random, const monitor& run);

/// A smooth graphon: the types are equally common and lie along a line, and B is a penalised spline on it.
/// It starts from a curve through `positions`.
factored fit_ordered_types(const simple_graph& graph, const float_matrix& positions, const type_model& model,
                           random_stream& random, const monitor& run);

}  // namespace edgeprob::detail
