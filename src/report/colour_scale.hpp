#pragma once

// The colours of the heat maps, for the page and the picture alike.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace edgeprob::detail {

using rgb = std::array<std::uint8_t, 3>;

/// From light to dark, in steps of equal length in the perceptual space Oklab (Ottosson 2020).
using palette = std::array<rgb, 256>;

palette probability_palette();
palette width_palette();

/// Places a value at (value / top)^(1 / root) of the way along a palette. On a linear scale the cells of a
/// sparse graph would all have the lightest colour.
struct colour_scale {
  double top = 1;
  int root = 1;
  std::vector<double> ticks = {};  ///< Round values from 0 to top, spaced for a legend.

  /// In [0, 1].
  double position(double value) const;
};

/// For values in [0, 1]. NaNs are passed over.
colour_scale scale_for(std::span<const float> values);

}  // namespace edgeprob::detail
