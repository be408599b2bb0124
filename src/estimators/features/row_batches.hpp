#pragma once

// Some features are worked out for a whole row at once, and for several rows in the lanes of a vector.

#include "graph/pair_block.hpp"
#include "numerics/float_products.hpp"

#include <algorithm>
#include <span>
#include <vector>

namespace edgeprob::detail {

/// Up to product_lanes rows of a block, in increasing order.
struct row_batch {
  const pair_block& block;
  std::span<const vertex_id> rows;

  /// Calls visit(position, lane, i, j) for each of the block's cells in these rows.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (std::size_t at = 0; at < block.cells().size(); ++at) {
      const auto [i, j] = block.cells()[at];
      if (rows.front() <= i && i <= rows.back())
        visit(at, static_cast<std::size_t>(std::ranges::lower_bound(rows, i) - rows.begin()), i, j);
    }
    // In tiles, so that the lanes of a column are read while they are in the cache.
    constexpr std::size_t tile = 32;
    for (std::size_t first = block.columns().first; first < block.columns().last; first += tile) {
      for (std::size_t lane = 0; lane < rows.size(); ++lane) {
        const std::size_t i = rows[lane], last = std::min(first + tile, block.columns_of(i).last);
        for (std::size_t j = first, at = block.position(i, first); j < last; ++j, ++at) visit(at, lane, i, j);
      }
    }
  }
};

/// Calls task(batch) for batches that together hold the block's rows.
template <class Task>
void for_each_row_batch(const pair_block& block, const Task& task) {
  std::vector<vertex_id> rows;
  for (std::size_t i = block.rows().first; i < block.rows().last; ++i)
    rows.push_back(static_cast<vertex_id>(i));
  for (const vertex_pair cell : block.cells()) rows.push_back(cell.u);
  std::ranges::sort(rows);
  rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
  for (std::size_t first = 0; first < rows.size(); first += product_lanes)
    task(row_batch{block, std::span(rows).subspan(first, std::min(product_lanes, rows.size() - first))});
}

}  // namespace edgeprob::detail
