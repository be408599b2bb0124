#pragma once

#include "numerics/matrices.hpp"

namespace edgeprob::detail {

/// Smooths a square table under a penalty on the second differences along its rows and its columns. In the
/// eigenvectors of the penalty that only shrinks each coefficient.
class table_smoother {
 public:
  /// Chooses the strength by Mallows's Cp, for entries of the given variance.
  table_smoother(const float_matrix& table, float variance);

  float_matrix operator()(const float_matrix& table) const;

  /// That of a smoothed entry, on average.
  float variance() const { return variance_ * (1 - (1 + signal_).inverse()).mean(); }

 private:
  float_matrix coefficients(const float_matrix& table) const;

  float variance_;
  float_matrix basis_;
  float_matrix transposed_;
  float_matrix signal_;  ///< The prior variance of each coefficient, over that of its noise.
};

}  // namespace edgeprob::detail
