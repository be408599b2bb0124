#pragma once

#include "kernels/eigenpairs.hpp"

#include <edgeprob/simple_graph.hpp>

namespace edgeprob::detail {

/// Y(a): the adjacency matrix less a, with a zero diagonal. It is never stored.
symmetric_operator centred(const simple_graph& graph, double a);

/// Y(density) on the vectors whose mean is 0, which leaves out the direction that an unknown a would move.
symmetric_operator doubly_centred(const simple_graph& graph);

}  // namespace edgeprob::detail
