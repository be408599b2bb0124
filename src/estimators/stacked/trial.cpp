#include "estimators/stacked/trial.hpp"

#include "numerics/simplex.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace edgeprob::detail::stacking {
namespace {

constexpr double least_weight = 0.04;

/// The learner's held-out error flatters it. An edge lowers the degrees at its ends when it is left out, so a
/// learner that recognises a vertex can tell its edges by the others that it was trained on. On random graphs
/// of 40 to 600 vertices that is typically worth this many degrees of freedom, each of which hides two
/// variances (Efron 2004).
double freedom_of(const evidence& sample) {
  return 50 * std::min(1.0, std::sqrt(sample.labels.sum() / 2000.0));
}

/// It flatters itself most where there is nothing else to learn.
constexpr double caution_with_noise = 2;

double optimism_of(const evidence& sample, const float_column& predicted) {
  const Eigen::ArrayXd variances = (predicted * (1 - predicted)).cast<double>(),
                       weights = sample.weights({0, sample.cells.size()});
  return 2 * freedom_of(sample) * (weights * variances.square()).sum() /
         ((weights * variances).sum() + 1e-30);
}

/// By how much the first prediction of each pair has the lower squared error, for all that it stands for.
Eigen::ArrayXd gains_of(const float_column& first, const float_column& second, const evidence& sample) {
  const index_range pairs{0, static_cast<std::size_t>(first.size())};
  const Eigen::ArrayXd a = first.cast<double>(), b = second.cast<double>();
  return sample.weights(pairs) * (b - a) * (a + b - 2 * rows_of(sample.labels, pairs).cast<double>());
}

double in_standard_errors(const Eigen::ArrayXd& gains, double handicap) {
  return (gains.sum() - handicap) / std::sqrt(gains.square().sum() + 1e-30);
}

}  // namespace

double relative_lead(const float_column& first, const float_column& second, const evidence& sample,
                     double handicap) {
  const float_column middle = (first + second) / 2;
  return in_standard_errors(gains_of(first, second, sample) / (middle * (1 - middle) + 1e-12F).cast<double>(),
                            handicap);
}

trial::trial(const evidence& sample, const float_column& of_learner)
    : sample_(sample),
      predictions_(float_matrix::Zero(of_learner.size(), predictor_count)),
      optimism_(optimism_of(sample, of_learner) /
                static_cast<double>(std::max<Index>(of_learner.size(), 1))) {
  predictions_.col(learned) = of_learner;
}

void trial::add(const fold_fits& fits, const monitor& run) {
  const index_range pairs = sample_.folds[folds_++];
  tried_.clear();
  for (Index p = 0; p < predictor_count; ++p)
    if (p == learned || fits[p]) tried_.push_back(p);
  if (pairs.size() == 0) return;
  const pair_block list(std::span(sample_.cells).subspan(pairs.first, pairs.size()));
  auto own = rows_of(predictions_, pairs);
  const auto values = run.map("models", fits.size(), [&](std::size_t c) {
    return fits[c] ? fits[c]->evaluate(list) : buffer<float>(list.size());
  });
  for (Index c = 0; c < std::ssize(values); ++c) own.col(c) = float_column::Map(values[c].data(), own.rows());

  const Eigen::MatrixXd errors =
      (own.cast<double>().colwise() - rows_of(sample_.labels, pairs).cast<double>()).colwise() *
      sample_.weights(pairs).sqrt();
  moments_ += errors.transpose().lazyProduct(errors);
  // For weights that sum to 1, this adds the optimism in proportion to the learner's.
  moments_.row(learned).array() += optimism_ * static_cast<double>(pairs.size()) / 2;
  moments_.col(learned).array() += optimism_ * static_cast<double>(pairs.size()) / 2;
  pairs_ = pairs.last;
}

predictor_weights trial::best(Index count) const {
  std::vector<Index> kept(tried_.begin(), std::ranges::lower_bound(tried_, count));
  for (;;) {
    predictor_weights weights = predictor_weights::Zero();
    weights(kept) = minimise_on_simplex(moments_(kept, kept)).array();
    std::erase_if(kept, [&](Index p) { return weights[p] == 0; });
    const auto lightest = std::ranges::min_element(kept, {}, [&](Index p) { return weights[p]; });
    if (weights[*lightest] >= least_weight) return weights;
    kept.erase(lightest);
  }
}

float_column trial::mean(const predictor_weights& weights) const {
  return (rows_of(predictions_, {0, pairs_}).rowwise() * weights.cast<float>().transpose()).rowwise().sum();
}

double trial::lead(const predictor_weights& first, const predictor_weights& second) const {
  return in_standard_errors(gains_of(mean(first), mean(second), sample_),
                            (first[learned] - second[learned]) * optimism_ * static_cast<double>(pairs_));
}

double trial::lead_over_constant(const predictor_weights& weights) const {
  const double share = static_cast<double>(pairs_) / static_cast<double>(sample_.cells.size());
  return relative_lead(mean(weights), mean(only(constant_candidate)), sample_,
                       caution_with_noise * weights[learned] * 2 * freedom_of(sample_) * share);
}

}  // namespace edgeprob::detail::stacking
