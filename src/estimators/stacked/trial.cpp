#include "estimators/stacked/trial.hpp"

#include "numerics/simplex.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace edgeprob::detail::stacking {
namespace {

constexpr double least_weight = 0.04;

/// The learner's held-out error flatters it. An edge lowers the degrees at its ends when it is left out, so a
/// learner that recognises a vertex can tell its edges by the others that it was trained on. On random graphs
/// of 40 to 600 vertices that is typically worth this many degrees of freedom, each of which hides two
/// variances (Efron 2004).
double optimism_of(const evidence& sample, const float_column& predicted) {
  const double freedom = 50 * std::min(1.0, std::sqrt(sample.labels.sum() / 2000.0));
  const Eigen::ArrayXd variances = (predicted * (1 - predicted)).cast<double>(),
                       weights = sample.weights({0, sample.cells.size()});
  return 2 * freedom * (weights * variances.square()).sum() / ((weights * variances).sum() + 1e-30);
}

}  // namespace

double lead_of(const float_column& first, const float_column& second, const evidence& sample,
               index_range pairs, double handicap) {
  const auto errors = [&](const float_column& predicted) {
    return (rows_of(predicted, pairs) - rows_of(sample.labels, pairs)).square();
  };
  const Eigen::ArrayXd gains = sample.weights(pairs) * (errors(second) - errors(first)).cast<double>();
  return (gains.sum() - handicap) / std::sqrt(gains.square().sum() + 1e-30);
}

trial::trial(const evidence& sample, const float_column& of_learner)
    : sample_(sample),
      predictions_(of_learner.size(), predictor_count),
      optimism_(optimism_of(sample, of_learner) /
                static_cast<double>(std::max<Index>(of_learner.size(), 1))) {
  predictions_.col(learned) = of_learner;
}

void trial::add(const fold_fits& fits, const monitor& run) {
  const index_range pairs = sample_.folds[folds_++];
  if (pairs.size() == 0) return;
  const pair_block list(std::span(sample_.cells).subspan(pairs.first, pairs.size()));
  auto own = rows_of(predictions_, pairs);
  const auto values = run.map("models", fits.size(), [&](std::size_t c) { return fits[c]->evaluate(list); });
  for (Index c = 0; c < std::ssize(values); ++c) own.col(c) = float_column::Map(values[c].data(), own.rows());

  const Eigen::MatrixXd errors = (own.colwise() - rows_of(sample_.labels, pairs)).cast<double>().colwise() *
                                 sample_.weights(pairs).sqrt();
  moments_ += errors.transpose().lazyProduct(errors);
  // For weights that sum to 1, this adds the optimism in proportion to the learner's.
  moments_.row(learned).array() += optimism_ * static_cast<double>(pairs.size()) / 2;
  moments_.col(learned).array() += optimism_ * static_cast<double>(pairs.size()) / 2;
  pairs_ = pairs.last;
}

predictor_weights trial::best(Index count) const {
  std::vector<Index> kept(static_cast<std::size_t>(count));
  std::iota(kept.begin(), kept.end(), 0);
  for (;;) {
    predictor_weights weights = predictor_weights::Zero();
    weights(kept) = minimise_on_simplex(moments_(kept, kept)).array();
    std::erase_if(kept, [&](Index p) { return weights[p] == 0; });
    const auto lightest = std::ranges::min_element(kept, {}, [&](Index p) { return weights[p]; });
    if (weights[*lightest] >= least_weight) return weights;
    kept.erase(lightest);
  }
}

double trial::lead(const predictor_weights& first, const predictor_weights& second, double caution) const {
  const auto mean = [&](const predictor_weights& weights) -> float_column {
    return (rows_of(predictions_, {0, pairs_}).rowwise() * weights.cast<float>().transpose()).rowwise().sum();
  };
  return lead_of(mean(first), mean(second), sample_, {0, pairs_},
                 caution * (first[learned] - second[learned]) * optimism_ * static_cast<double>(pairs_));
}

}  // namespace edgeprob::detail::stacking
