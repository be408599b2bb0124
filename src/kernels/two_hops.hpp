#pragma once

#include "support/matrix.hpp"
#include "support/monitor.hpp"

#include <edgeprob/simple_graph.hpp>

#include <cstdint>

namespace edgeprob::detail {

/// S = A A, each pair's common neighbours, with zeros on the diagonal and up to whole tiles.
matrix<std::uint16_t> two_hop_counts(const simple_graph& graph, const monitor& run);

/// The number of walks of two steps: the sum of the squared degrees.
std::size_t two_step_walks(const simple_graph& graph);

/// Calls visit(k) once for each walk from i to k in two steps, back to i included.
template <class Visit>
void for_each_two_step_walk(const simple_graph& graph, std::size_t i, Visit&& visit) {
  for (const std::size_t j : graph.neighbours(i)) {
    for (const std::size_t k : graph.neighbours(j)) visit(k);
  }
}

}  // namespace edgeprob::detail
