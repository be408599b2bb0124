#pragma once

// Where a graph has too many pairs to rank them all, each vertex names the few that are worth a look. See
// docs/large-networks.md.

#include "estimators/surface.hpp"

#include <edgeprob/simple_graph.hpp>

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace edgeprob::detail {

/// It refers to the estimate.
class candidate_search {
 public:
  /// The second side of a bipartite graph names its own candidates only with `both_sides`.
  candidate_search(simple_graph graph, const surface& estimate, std::size_t wanted, bool both_sides);

  /// For each row, the columns of some absent cells. They are expected to hold the `wanted` likeliest pairs
  /// of each vertex that names any, and the likeliest of the whole graph. No such vertex has fewer, if it has
  /// that many.
  neighbour_lists cells(const monitor& run) const;

  /// Whether each of some edges' cells would be among those if that edge were absent. It is not worked out
  /// for the edges of a hub.
  std::vector<std::optional<bool>> would_hold(std::span<const vertex_pair> edges, const monitor& run) const;

 private:
  class ground;
  class walker;

  simple_graph graph_;
  const surface& estimate_;
  std::size_t wanted_;
  bool columns_name_;  ///< Whether the second end of a cell names it too.
  std::shared_ptr<const ground> ground_;
};

/// About the peak of a search, and of ranking its cells.
std::size_t candidate_bytes(const simple_graph& graph, std::size_t wanted);

}  // namespace edgeprob::detail
