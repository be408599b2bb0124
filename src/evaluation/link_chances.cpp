#include "evaluation/link_chances.hpp"

#include "numerics/isotonic.hpp"

#include <Eigen/Cholesky>
#include <boost/math/special_functions/beta.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace edgeprob::detail {
namespace {

using Eigen::ArrayXd;
using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// The error in the log odds of probabilities that are taken at their word.
constexpr float unchecked_error = 0.15F;

/// The error that no number of pairs averages away: an edge's value comes from a part of the fits, and is
/// noisier. A method that needs no refits holds out only the few edges that it learns from.
double mismatch_error(const score_counts& edges, bool refitted) {
  const auto count = static_cast<double>(std::reduce(edges.begin(), edges.end(), std::size_t{1}));
  return refitted ? 0.1 : std::clamp(4000 / count, 0.02, 0.1);
}

double log_odds_of(std::uint32_t bin) {
  const double p = std::clamp<double>(score_bins::least_score(bin), 0x1p-32, 1 - 0x1p-10);
  return std::log(p / (1 - p));
}

/// Bell curves along the log odds. With standard normal weights, their sum is a smooth random function with a
/// standard deviation of about 1. Narrower ones would take the noise in the edges' values for a surplus of
/// edges at the top, above all where many pairs are equally likely.
MatrixXd bumps_at(const ArrayXd& log_odds) {
  constexpr double lowest = -24, width = 2, height = 0.8;
  constexpr Index count = 18;
  MatrixXd bumps(log_odds.size(), count);
  for (Index k = 0; k < count; ++k)
    bumps.col(k) = height * (-((log_odds - lowest) / width - static_cast<double>(k)).square() / 2).exp();
  return bumps;
}

struct normal_values {
  ArrayXd mean;
  ArrayXd variance;
};

/// The log odds of an edge at each of the claimed log odds: a logistic regression on the bumps, which keeps
/// to the claim where the pairs are few. The variance is that of Laplace's approximation.
normal_values corrected(const ArrayXd& claimed, const ArrayXd& pairs, const ArrayXd& edges) {
  const MatrixXd bumps = bumps_at(claimed);
  VectorXd weights = VectorXd::Zero(bumps.cols());
  Eigen::LLT<MatrixXd> precision;
  for (int round = 0; round < 200; ++round) {
    const ArrayXd share = 1 / (1 + (-claimed - (bumps * weights).array()).exp());
    const MatrixXd weighted = (pairs * share * (1 - share)).matrix().asDiagonal() * bumps;
    precision.compute(bumps.transpose() * weighted + MatrixXd::Identity(bumps.cols(), bumps.cols()));
    const VectorXd step = precision.solve(bumps.transpose() * (edges - pairs * share).matrix() - weights);
    const double move = (bumps * step).cwiseAbs().maxCoeff();
    weights += step / std::max(1.0, move);  // Newton's method overshoots from afar.
    if (move < 1e-4) break;
  }
  const MatrixXd whitened = precision.matrixL().solve(MatrixXd(bumps.transpose()));
  return {claimed + (bumps * weights).array(), whitened.colwise().squaredNorm().transpose()};
}

/// The mean and standard deviation of a lognormal X with the mean exp(`log_mean`), given that X is below 1.
link_chance below_one(double log_mean, double log_variance) {
  const double spread = std::sqrt(log_variance);
  const double centre = std::min(log_mean - log_variance / 2, 10 * spread);  // beyond which erfc vanishes
  const auto partial_moment = [&](double k) {
    return std::exp(k * k * log_variance / 2) * std::pow(std::exp(centre), k) *
           std::erfc((centre + k * log_variance) / spread / std::numbers::sqrt2);
  };
  const double mean = partial_moment(1) / partial_moment(0), square = partial_moment(2) / partial_moment(0);
  return {static_cast<float>(mean), static_cast<float>(std::sqrt(std::max(square - mean * mean, 0.0)))};
}

}  // namespace

chance_curve::chance_curve(double recall, const score_counts& absent, const score_counts& edges,
                           bool refitted)
    : recall_(static_cast<float>(recall)), by_bin_(score_bins::count) {
  std::vector<std::uint32_t> bins;
  for (std::uint32_t bin = 0; bin < score_bins::count; ++bin)
    if (absent[bin] + edges[bin] > 0) bins.push_back(bin);
  if (bins.empty()) return;
  const auto column = [&](const auto& value_of) -> ArrayXd {
    return ArrayXd::NullaryExpr(std::ssize(bins),
                                [&](Index k) { return static_cast<double>(value_of(bins[k])); });
  };
  const ArrayXd claimed = column(log_odds_of);
  const normal_values log_odds =
      corrected(claimed, column([&](auto bin) { return absent[bin] + edges[bin]; }),
                column([&](auto bin) { return edges[bin]; }));

  // The odds are the edges for each absent pair, and so many times (1 - recall) / recall are missing.
  const double mismatch = mismatch_error(edges, refitted);
  std::vector<scored_pairs> real;
  for (Index k = 0; const std::uint32_t bin : bins) {
    by_bin_[bin] = below_one(log_odds.mean[k] + std::log((1 - recall) / recall),
                             log_odds.variance[k] + mismatch * mismatch);
    const auto pairs = static_cast<double>(absent[bin]);
    real.push_back({claimed[k++], pairs, pairs * by_bin_[bin].value});
  }
  const std::vector<float> rising = isotonic_fit(real, 1);
  for (std::size_t k = 0; k < bins.size(); ++k) by_bin_[bins[k]].value = rising[k];
}

link_chance chance_curve::operator()(float probability) const {
  if (!by_bin_.empty()) return by_bin_[score_bins::of(probability)];
  const float value = std::min(1.0F, probability / recall_);
  return {value, unchecked_error * value * (1 - value)};
}

double chance_curve::total(const score_counts& pairs) const {
  double sum = 0;
  for (std::uint32_t bin = 0; bin < score_bins::count; ++bin)
    sum += static_cast<double>(pairs[bin]) * (*this)(score_bins::least_score(bin)).value;
  return sum;
}

void chance_sums::add(link_chance link) {
  links_ += 1;
  expected_ += link.value;
  variance_ += link.value * (1.0 - link.value);
  error_ += link.error;
}

real_count chance_sums::count(double typical, double repeats, double level) const {
  // A beta distribution with the count's mean and variance, in which each number has an equal stretch.
  const double numbers = links_ + 1, mean = (expected_ + 0.5) / numbers;
  const double variance = std::max(repeats * variance_ + error_ * error_, 0.01) / (numbers * numbers);
  const double size = std::max(mean * (1 - mean) / variance - 1, 0.1);
  const auto quantile = [&](double share) {
    return std::min(links_,
                    std::floor(numbers * boost::math::ibeta_inv(size * mean, size * (1 - mean), share)));
  };
  return {.expected = expected_,
          .lower = static_cast<std::size_t>(std::min(quantile((1 - level) / 2), std::floor(expected_))),
          .upper = static_cast<std::size_t>(std::max(quantile((1 + level) / 2), std::ceil(expected_))),
          .at_random = typical * links_};
}

bool chance_sums::clearly_beats(double typical) const {
  return expected_ > 0 && expected_ * std::exp(-2 * error_ / expected_) > typical * links_;
}

}  // namespace edgeprob::detail
