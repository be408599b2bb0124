#pragma once

#include "estimators/stacked/candidates.hpp"
#include "numerics/matrices.hpp"

#include <vector>

namespace edgeprob::detail::stacking {

/// Weighted sums of the candidates. An edge gets the fits that did not see it, and any other pair the mean of
/// all the folds' fits, which evens out their random starts.
class model_sum {
 public:
  /// `weights` has a row for each sum, and a column for each candidate. `fits` are those of the first few
  /// folds.
  model_sum(simple_graph graph, const pair_folds& folds, std::vector<fold_fits> fits, float_matrix weights,
            std::uint64_t seed, const monitor& run);

  /// A row for each sum.
  float_matrix evaluate(const pair_block& block) const;

 private:
  simple_graph graph_;
  pair_folds folds_;
  std::vector<fold_fits> fits_;
  float_matrix weights_;
};

}  // namespace edgeprob::detail::stacking
