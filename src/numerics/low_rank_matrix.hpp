#pragma once

#include "graph/pair_block.hpp"
#include "numerics/matrices.hpp"
#include "numerics/points.hpp"

namespace edgeprob::detail {

/// The matrix left * right' over the vertices. Only its cells of possible pairs mean anything.
struct factored {
  float_matrix left;
  float_matrix right;
};

/// The same, laid out for evaluating. A cell has the same bits in a panel as in a list, on every SIMD target.
class low_rank_matrix {
 public:
  low_rank_matrix(const pair_domain& domain, factored factors);

  Index rank() const noexcept { return factors_.left.cols(); }

  /// Writes all of the block's positions.
  void fill(const pair_block& block, float* out) const;

 private:
  factored factors_;
  point_set columns_;
};

}  // namespace edgeprob::detail
