#pragma once

// A quick estimate of a plain graph. See docs/blended.md.

#include "estimators/surface.hpp"

#include <array>
#include <memory>
#include <vector>

namespace edgeprob::detail {

/// (d[i] - a + 1/2) (d[j] - a + 1/2) / (sum of d - 2 a + 1) with a = A[i, j], at most 1. It does not read the
/// pair, and is never 0.
class degree_product final : public surface {
 public:
  explicit degree_product(simple_graph graph);

  buffer<float> evaluate(const pair_block& block) const override;

 private:
  simple_graph graph_;
  std::vector<float> degrees_;
};

/// They are not negative, and sum to 1.
struct blend_weights {
  double smoothed = 1;
  double closure = 0;
  double degrees = 0;
};

/// The least-squares mean of three predictors that do not read the pair that they predict, calibrated against
/// the edges. It lies strictly between 0 and 1.
class blended_surface final : public surface {
 public:
  /// `smoothed` is the leave-one-out estimate with `neighbours` in each neighbourhood.
  blended_surface(simple_graph graph, std::shared_ptr<const surface> smoothed, int neighbours,
                  std::shared_ptr<const surface> closure, const monitor& run = {});

  buffer<float> evaluate(const pair_block& block) const override;

  const blend_weights& weights() const noexcept { return weights_; }

 private:
  blend_weights fit_weights(const monitor& run) const;
  buffer<float> weighted_mean(const pair_block& block, const buffer<float>& degrees) const;

  simple_graph graph_;
  std::shared_ptr<const surface> smoothed_;
  std::shared_ptr<const surface> closure_;
  degree_product degrees_;
  float reserve_;  ///< The share that always goes to the degree product.
  blend_weights weights_;
  std::vector<float> calibrated_;  ///< For each of score_bins.
};

}  // namespace edgeprob::detail
