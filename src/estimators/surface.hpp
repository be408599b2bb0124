#pragma once

#include "graph/pair_block.hpp"

#include <span>
#include <vector>

namespace edgeprob::detail {

/// Every estimate is a surface: a function on the possible pairs of the graph that it was fitted to.
class surface {
 public:
  virtual ~surface() = default;

  /// A probability for each cell of a panel or a list, with the same bits in either. Safe to call from many
  /// threads.
  virtual buffer<float> evaluate(const pair_block& block) const = 0;

  /// The vertices that are most like one by what else is known of them, if the estimate reads that.
  virtual std::span<const vertex_id> vertices_like(std::size_t /*vertex*/) const { return {}; }
};

/// The values of any pairs, in any order. See for_each_batch().
std::vector<float> values_at(const surface& estimate, const simple_graph& graph,
                             std::span<const vertex_pair> cells, const monitor& run);

}  // namespace edgeprob::detail
