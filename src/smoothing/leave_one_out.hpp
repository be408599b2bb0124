#pragma once

// The symmetric estimate of Aalipur & Kilby (2.4), stored as a triangle.

#include "kernels/neighbourhoods.hpp"
#include "smoothing/size_choice.hpp"
#include "smoothing/surface.hpp"

#include <memory>
#include <span>
#include <vector>

namespace edgeprob::detail {

struct smoothed {
  std::shared_ptr<const surface> estimate;  ///< 2 n^2 bytes.

  /// The mean of the two sides' sums of squared weights, rounded to five significant bits: n^2 / 2 bytes.
  /// Null unless asked for.
  std::shared_ptr<const surface> weight_squares;
};

smoothed smooth_leaving_out(const neighbourhoods& engine, const size_choice& choice,
                            bool with_weight_squares);

/// The estimate at each of several increasing sizes, from one pass.
std::vector<std::shared_ptr<const surface>> smooth_leaving_out(const neighbourhoods& engine,
                                                               std::span<const int> sizes);

/// Zhang, Levina & Zhu (2017): one neighbourhood for each row, chosen on the whole graph.
std::shared_ptr<const surface> smooth_classically(const neighbourhoods& engine, const size_choice& choice);

}  // namespace edgeprob::detail
