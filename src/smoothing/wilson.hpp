#pragma once

#include <cmath>

namespace edgeprob::detail {

/// Wilson's score interval for a weighted mean p of coin flips, with the sum of the squared weights v in
/// the place of 1/n.
struct wilson {
  float z;

  float centre(float p, float v) const { return (p + z * z * v / 2) / (1 + z * z * v); }

  /// The half-width over z. Unlike sqrt(p (1 - p) v), it is never 0.
  float standard_error(float p, float v) const {
    return std::sqrt(v * (p * (1 - p) + z * z * v / 4)) / (1 + z * z * v);
  }
};

}  // namespace edgeprob::detail
