#pragma once

// The default interval: from the sources of an estimate's error to its variance, and from that to two ends.
// See docs/intervals.md.

#include "intervals/error_sources.hpp"

#include <cstddef>

namespace edgeprob::detail {

/// Of the models' posterior variance. It is not fitted: with the usual reach, it makes the interval about as
/// wide as their own.
inline constexpr float posterior_share = 0.5F;

/// `benchmarks/run calibration` fits these. docs/intervals.md has the formulas.
struct calibration {
  float pull;  ///< Of the centre towards the models.

  // Each of these multiplies one source of variance.

  float between;
  float disagreement;
  float indecision;
  float floor;

  float unmodelled_roughness;
  float doubtful_roughness;

  float degree_power;  ///< At which the roughness falls.
  float saturation;    ///< One over the most that it adds.

  // From the variance to the ends.
  float reach;
  float tails;
  float skew;
  float sparse_limit;
};

/// For stacking, and for every other method.
extern const calibration stacked_calibration;
extern const calibration other_calibration;

struct interval_values {
  buffer<float> lower;
  buffer<float> upper;
  buffer<float> standard_error;  ///< Never 0, and the same at every level.
};

interval_values calibrated_intervals(const fit_traits& fit, const pair_traits& pairs, double level);
interval_values calibrated_intervals(const fit_traits& fit, const pair_traits& pairs, double level,
                                     const calibration& constants);

/// What each half-width has beyond z standard errors.
buffer<float> bias_allowance(const interval_values& intervals, double level);

}  // namespace edgeprob::detail
