#pragma once

#include "estimators/stacked/trial.hpp"

#include <vector>

namespace edgeprob::detail::stacking {

/// Weighted sums of the candidates. An edge gets the fits that did not see it, and any other pair the mean of
/// all the folds' fits, which evens out their random starts.
class model_sum {
 public:
  /// Has fits for every fold of the candidates that are wanted. `fits` are those of the first few folds.
  model_sum(simple_graph graph, const pair_folds& folds, std::vector<fold_fits> fits, candidate_set wanted,
            std::uint64_t seed, const monitor& run);

  /// A row for each row of `weights`, which has a column for each predictor.
  float_matrix evaluate(const pair_block& block, const float_matrix& weights) const;

 private:
  simple_graph graph_;
  pair_folds folds_;
  std::vector<fold_fits> fits_;
};

}  // namespace edgeprob::detail::stacking
