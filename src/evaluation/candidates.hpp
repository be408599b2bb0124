#pragma once

// Where a graph has too many pairs to rank them all, each vertex names the few that are worth a look. See
// docs/large-networks.md.

#include "estimators/surface.hpp"

#include <edgeprob/simple_graph.hpp>

#include <optional>
#include <span>
#include <vector>

namespace edgeprob::detail {

/// For each row, the columns of some absent cells. They are expected to hold the `wanted` likeliest pairs of
/// each row's vertex, and the likeliest of the whole graph. No such vertex has fewer, if it has that many.
neighbour_lists candidate_cells(const simple_graph& graph, const surface& estimate, std::size_t wanted,
                                const monitor& run);

/// About the peak of that, and of ranking its cells.
std::size_t candidate_bytes(const simple_graph& graph, std::size_t wanted);

/// Whether each of some edges' cells would be among those if that edge were absent. It is not worked out for
/// the edges of a hub.
std::vector<std::optional<bool>> would_be_candidates(const simple_graph& graph, const surface& estimate,
                                                     std::size_t wanted, std::span<const vertex_pair> edges,
                                                     const monitor& run);

}  // namespace edgeprob::detail
