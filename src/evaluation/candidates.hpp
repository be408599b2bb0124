#pragma once

// Where a graph has too many pairs to rank them all, each vertex names the few that are worth a look. See
// docs/large-networks.md.

#include "graph/sparse_sums.hpp"
#include "support/pool.hpp"

#include <edgeprob/simple_graph.hpp>

#include <vector>

namespace edgeprob::detail {

class link_candidates {
 public:
  explicit link_candidates(const simple_graph& graph);

  /// Vertices whose pair with v is possible and absent, either way round, and among which its `wanted`
  /// likeliest are expected. There are that many, if v has them. Safe to call from many threads.
  std::vector<vertex_id> of(vertex_id v, std::size_t wanted) const;

 private:
  struct weighted {
    float weight;
    vertex_id vertex;
  };

  struct scratch {
    sparse_sums<float> paths;
    std::vector<weighted> ranked = {};
  };

  /// The neighbours that a path goes on to: of a hub, only those of the highest degree.
  std::span<const vertex_id> onward(vertex_id v) const;

  void spread_paths(vertex_id v, std::size_t count, scratch& work) const;

  simple_graph graph_;
  simple_graph folded_;
  std::size_t hub_degree_;
  std::vector<float> inverse_degrees_;
  std::vector<float> boosts_;
  std::vector<vertex_id> by_degree_;  ///< Decreasing, within each side.
  std::vector<vertex_id> ranks_;      ///< In that order, from the start of the side.
  neighbour_lists beyond_hubs_;
  mutable pool<scratch> scratch_;
};

}  // namespace edgeprob::detail
