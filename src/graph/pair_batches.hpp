#pragma once

// Any list of pairs, as the blocks that are quickest to evaluate.

#include "graph/pair_block.hpp"

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

namespace edgeprob::detail {

/// A block that holds the cells of some of the listed pairs.
struct pair_batch {
  /// Calls visit(place in the list, position in the block) for each of those.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (std::size_t k = 0; k < cells.size(); ++k) visit(std::size_t{places[k]}, block.position_of(cells, k));
  }

  pair_block block;
  std::span<const vertex_pair> cells;
  std::span<const std::uint32_t> places;
};

using batch_task = std::function<void(const pair_batch&)>;

/// Calls task(batch) in parallel, for batches that together hold each of the pairs that is possible. One long
/// list is much quicker than many short ones, since its pairs share more work.
void for_each_batch(const simple_graph& graph, std::span<const vertex_pair> pairs, const monitor& run,
                    std::string_view stage, const batch_task& task);

}  // namespace edgeprob::detail
