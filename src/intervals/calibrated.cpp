// The variance of a probability with the mean c is written as rho c (1 - c), as if c were the mean of 1 / rho
// coin flips. Then arcsin(sqrt(c)) has the standard deviation sqrt(rho) / 2, whatever c is, and the interval
// is made on that scale.
//
// Square roots and divisions take all the time, so the plain loop is compiled for each SIMD target. Both are
// rounded correctly, and every target gives the same bits.

#include "intervals/calibrated.hpp"

#include "support/normal.hpp"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "intervals/calibrated.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace edgeprob::detail::HWY_NAMESPACE {
namespace {

float square(float x) { return x * x; }

/// A probability as the sine and cosine of its angle, arcsin(sqrt(p)).
struct angle {
  float sine;
  float cosine;

  /// The probability at an angle that is larger by about `step`, or smaller if that is negative; at a right
  /// angle or at 0 it stops.
  float moved(float step) const {
    const float tangent = step + step * step * step * (1 / 3.0F);
    const float s = square(std::max(0.0F, sine + tangent * cosine));
    const float c = square(std::max(0.0F, cosine - tangent * sine));
    return s / (s + c);
  }
};

}  // namespace

void fill_intervals(fit_traits fit, const pair_traits& pairs, calibration k, float z, float* __restrict lower,
                    float* __restrict upper, float* __restrict standard_error) {
  const float n = fit.partners + 1, doubt = fit.modelled * fit.doubt;
  const float hidden = k.indecision * square(square(fit.undecided)) / n +
                       k.floor / (n * (fit.degree + 1) * std::sqrt(1 + n * fit.explained));
  const float rough = (k.unmodelled_roughness * square(1 - fit.modelled) + k.doubtful_roughness * doubt) *
                      std::sqrt(fit.explained / (1 - fit.explained)) /
                      std::pow(fit.degree * (1 - fit.degree / n) + 1, k.degree_power);
  const float pull = k.pull * fit.modelled, reach = k.reach * z + k.tails * z * z * z;

  // The centre was kept from 0 and 1 by the margin, so the end that faces them goes on by as much.
  const auto released = [margin = fit.margin, scale = 1 / (1 - 2 * fit.margin)](float end) {
    return std::min(1.0F, std::max(0.0F, (end - margin) * scale));
  };

  const float *const estimates = pairs.estimate.data(), *const means = pairs.mean.data(),
                     *const squared_means = pairs.squared_mean.data(),
                     *const mean_squares = pairs.mean_square.data(), *const scarcity = pairs.scarcity.data();
  const pair_state* const states = pairs.states.data();
  for (std::size_t at = 0, size = pairs.estimate.size(); at < size; ++at) {
    // A complement is carried apart, to keep its precision near 1.
    const float estimate = estimates[at], mean = means[at], centre = estimate + pull * (mean - estimate);
    const float b = std::max(fit.margin, centre), not_b = std::max(fit.margin, 1 - centre);
    const float of_models = posterior_share * std::max(0.0F, mean_squares[at] - squared_means[at]) +
                            k.between * std::max(0.0F, squared_means[at] - square(mean)) +
                            k.disagreement * square(estimate - mean);
    const float roughness = rough * std::sqrt(std::sqrt(b * not_b));
    const float rho = fit.modelled * of_models / (b * not_b) +
                      scarcity[at] * (hidden + roughness / (1 + k.saturation * roughness));

    // The pair's own flip, if anybody saw it.
    const float a = states[at] == pair_state::edge ? 1 : 0;
    const float own = states[at] == pair_state::unobserved ? 0 : rho;
    const float shrink = 1 / (b + not_b + own), p = (b + own * a) * shrink,
                q = (not_b + own * (1 - a)) * shrink;

    // Nearly all the variance of a small probability lies in rare large values, which move no quantile.
    const float left = rho * shrink, bulk = left * p * q / (p * q + k.sparse_limit * left);
    const float step = reach * std::sqrt(bulk) / 2;
    const float lean = k.skew * bulk * (q - p) / std::sqrt(p * q + bulk / 4);
    const angle middle{std::sqrt(p), std::sqrt(q)};
    const float low = middle.moved(-std::max(0.0F, step + lean)),
                high = middle.moved(std::max(0.0F, step - lean));
    lower[at] = std::min(estimate, std::min(low, released(low)));
    upper[at] = std::max(estimate, std::max(high, released(high)));
    standard_error[at] = std::sqrt(left * p * q + square(estimate - p));
  }
}

}  // namespace edgeprob::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace edgeprob::detail {

HWY_EXPORT(fill_intervals);

const calibration stacked_calibration{.pull = 0.63F,
                                      .between = 0,
                                      .disagreement = 0.17F,
                                      .indecision = 5.7F,
                                      .floor = 43,
                                      .unmodelled_roughness = 8.9F,
                                      .doubtful_roughness = 7.5F,
                                      .degree_power = 0.8F,
                                      .saturation = 0.75F,
                                      .reach = 1.1F,
                                      .tails = 0.037F,
                                      .skew = 0.39F,
                                      .sparse_limit = 0.085F};

const calibration other_calibration{.pull = 0.8F,
                                    .between = 0.5F,
                                    .disagreement = 0.077F,
                                    .indecision = 0,
                                    .floor = 70,
                                    .unmodelled_roughness = 0,
                                    .doubtful_roughness = 67,
                                    .degree_power = 0.93F,
                                    .saturation = 2.5F,
                                    .reach = 1.2F,
                                    .tails = 0.039F,
                                    .skew = 0.37F,
                                    .sparse_limit = 0.082F};

interval_values calibrated_intervals(const fit_traits& fit, const pair_traits& pairs, double level) {
  return calibrated_intervals(fit, pairs, level, fit.stacked ? stacked_calibration : other_calibration);
}

interval_values calibrated_intervals(const fit_traits& fit, const pair_traits& pairs, double level,
                                     const calibration& constants) {
  const std::size_t size = pairs.estimate.size();
  interval_values out{buffer<float>(size), buffer<float>(size), buffer<float>(size)};
  HWY_DYNAMIC_DISPATCH(fill_intervals)
  (fit, pairs, constants, static_cast<float>(two_sided_z(level)), out.lower.data(), out.upper.data(),
   out.standard_error.data());
  return out;
}

buffer<float> bias_allowance(const interval_values& intervals, double level) {
  const auto z = static_cast<float>(two_sided_z(level));
  buffer<float> out(intervals.lower.size());
  for (std::size_t at = 0, size = out.size(); at < size; ++at)
    out[at] =
        std::max(0.0F, (intervals.upper[at] - intervals.lower[at]) / 2 - z * intervals.standard_error[at]);
  return out;
}

}  // namespace edgeprob::detail
#endif
