#include "numerics/low_rank_matrix.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace edgeprob::detail {

low_rank_matrix::low_rank_matrix(const pair_domain& domain, factored factors)
    : factors_(std::move(factors)),
      columns_(factors_.right.bottomRows(static_cast<Index>(domain.columns()))) {}

void low_rank_matrix::fill(const pair_block& block, float* out) const {
  if (block.is_panel())
    return inner_products(rows_of(factors_.left, block.rows()), columns_, block.stride(), out);

  // Each sum must go axis by axis, as in a panel, so several cells go side by side to hide its latency.
  constexpr std::size_t together = 4;
  const std::span<const vertex_pair> cells = block.cells();
  for (std::size_t first = 0; first < block.size(); first += together) {
    std::array<const float*, together> left, right;
    for (std::size_t k = 0; k < together; ++k) {
      const vertex_pair cell = cells[std::min(first + k, cells.size() - 1)];
      left[k] = factors_.left.data() + cell.u * rank();
      right[k] = factors_.right.data() + cell.v * rank();
    }
    std::array<float, together> sums{};
    for (Index axis = 0; axis < rank(); ++axis)
      for (std::size_t k = 0; k < together; ++k) sums[k] += left[k][axis] * right[k][axis];
    std::ranges::copy(sums, out + first);
  }
}

}  // namespace edgeprob::detail
