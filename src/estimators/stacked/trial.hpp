#pragma once

// Stacking's choice of weights, from predictions of pairs that each predictor did not see.

#include "estimators/stacked/candidates.hpp"
#include "estimators/stacked/evidence.hpp"

#include <Eigen/Core>

namespace edgeprob::detail::stacking {

/// The candidates, and after them the learned predictor.
inline constexpr Index predictor_count = candidate_count + 1;
inline constexpr Index learned = candidate_count;

/// For each predictor. They are not negative, and sum to 1.
using predictor_weights = Eigen::Array<double, predictor_count, 1>;

inline predictor_weights only(Index predictor) {
  return Eigen::Vector<double, predictor_count>::Unit(predictor);
}

/// By how many standard errors the first predictions of the evidence's first pairs have a lower squared error
/// than the second, once the handicap is added to their sum. Each error counts in units of its variance,
/// since a sparse graph's structure may be plain and still leave every probability small.
double relative_lead(const float_column& first, const float_column& second, const evidence& sample,
                     double handicap = 0);

/// The predictions of the evidence, one fold after another. It refers to the evidence.
class trial {
 public:
  trial(const evidence& sample, const float_column& of_learner);

  /// Adds the next fold. A candidate without a fit gets no weight.
  void add(const fold_fits& fits, const monitor& run);

  /// The weighted mean of the first `count` predictors that has the least squared error so far. The lightest
  /// are left out, since they are not worth their time.
  predictor_weights best(Index count) const;

  /// By how many standard errors the first mean has the lower squared error, less the learner's optimism.
  double lead(const predictor_weights& first, const predictor_weights& second) const;

  /// The relative_lead() of a mean over the constant, likewise.
  double lead_over_constant(const predictor_weights& weights) const;

 private:
  float_column mean(const predictor_weights& weights) const;

  const evidence& sample_;
  float_matrix predictions_;  ///< A row for each pair.
  double optimism_;           ///< By how much the learner's squared error is too low, for each pair.
  std::vector<Index> tried_;
  std::size_t folds_ = 0;
  std::size_t pairs_ = 0;

  /// Sums of products of two predictors' errors.
  Eigen::MatrixXd moments_ = Eigen::MatrixXd::Zero(predictor_count, predictor_count);
};

}  // namespace edgeprob::detail::stacking
