#pragma once

#include "estimators/stacked/evidence.hpp"
#include "numerics/perceptron.hpp"

#include <vector>

namespace edgeprob::detail::stacking {

/// The learned predictor: the mean log odds of some perceptrons. The pairs are divided into parts, and each
/// perceptron is trained without one part.
class learner {
 public:
  /// It reads the first `inputs` features.
  learner(const evidence& sample, Index inputs, std::uint64_t seed, const monitor& run);

  /// For features with a pair in each column. An edge's value is of the perceptrons that were not trained on
  /// it.
  float_row probabilities(const float_matrix& features, const pair_block& block) const;

  /// For each pair of the evidence, that of the perceptrons that were not trained on it.
  const float_column& held_out() const noexcept { return held_out_; }

 private:
  std::size_t part_of(vertex_pair cell) const { return parts_.fold_of(cell.u, cell.v); }

  pair_folds parts_;
  neighbour_lists edges_;  ///< The cells of those that it was trained on.
  std::vector<perceptron> without_part_;
  perceptron whole_;
  float_column held_out_;
  float level_ = 0;  ///< Added to the log odds.
};

}  // namespace edgeprob::detail::stacking
