#include "report/colour_scale.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace edgeprob::detail {
namespace {

struct oklab {
  double l, a, b;
};

rgb to_srgb(const oklab& c) {
  const double l = std::pow(c.l + 0.3963377774 * c.a + 0.2158037573 * c.b, 3);
  const double m = std::pow(c.l - 0.1055613458 * c.a - 0.0638541728 * c.b, 3);
  const double s = std::pow(c.l - 0.0894841775 * c.a - 1.2914855480 * c.b, 3);
  const auto encoded = [](double linear) {
    linear = std::clamp(linear, 0.0, 1.0);
    const double value = linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
    return static_cast<std::uint8_t>(std::lround(255 * value));
  };
  return {encoded(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
          encoded(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
          encoded(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s)};
}

/// A helix that darkens as it turns between two hues, given in degrees.
palette helix(double first_hue, double last_hue, double peak_chroma) {
  constexpr std::size_t samples = 4096;
  std::vector<oklab> path(samples);
  std::vector<double> length(samples);
  for (std::size_t i = 0; i < samples; ++i) {
    const double t = static_cast<double>(i) / (samples - 1);
    const double hue = std::lerp(first_hue, last_hue, t) * std::numbers::pi / 180;
    const double chroma = std::lerp(0.012, peak_chroma, std::tanh(5 * t));
    path[i] = {std::lerp(0.985, 0.25, t), chroma * std::cos(hue), chroma * std::sin(hue)};
    if (i == 0) continue;
    const oklab &from = path[i - 1], &to = path[i];
    length[i] = length[i - 1] + std::hypot(to.l - from.l, to.a - from.a, to.b - from.b);
  }
  palette colours{};
  for (std::size_t k = 0; k < colours.size(); ++k) {
    const double along = length.back() * static_cast<double>(k) / (colours.size() - 1);
    colours[k] = to_srgb(path[std::lower_bound(length.begin(), length.end() - 1, along) - length.begin()]);
  }
  return colours;
}

/// The digits times 10^-places, as the double that prints that way.
double decimal(int digits, int places) { return digits / std::pow(10.0, places); }

std::vector<double> ticks_of(const colour_scale& scale, int digits, int places) {
  std::vector<double> ticks = {0};
  if (scale.root == 1) {
    const int parts = digits % 3 == 0 ? 3 : digits % 4 == 0 || digits == 2 ? 4 : 5;
    for (int k = 1; k <= parts; ++k) ticks.push_back(decimal(10 * digits * k / parts, places + 1));
    return ticks;
  }
  constexpr double least_gap = 0.16;
  for (int finer = places + 4; finer >= places; --finer) {
    for (const int digit : {1, 2, 5}) {
      const double at = scale.position(decimal(digit, finer));
      if (at - scale.position(ticks.back()) >= least_gap && 1 - at >= least_gap)
        ticks.push_back(decimal(digit, finer));
    }
  }
  ticks.push_back(scale.top);
  return ticks;
}

}  // namespace

palette probability_palette() { return helix(105, 285, 0.098); }
palette width_palette() { return helix(90, -45, 0.125); }

double colour_scale::position(double value) const {
  return std::pow(std::clamp(value / top, 0.0, 1.0), 1.0 / root);
}

colour_scale scale_for(std::span<const float> values) {
  double greatest = 0, sum = 0, count = 0;
  for (const double value : values) {
    if (std::isnan(value)) continue;
    greatest = std::max(greatest, value);
    sum += value;
    ++count;
  }
  greatest = greatest == 0 ? 1 : std::clamp(greatest, 1e-5, 1.0);
  const int places = static_cast<int>(std::floor(-std::log10(greatest))) + 1;
  constexpr std::array round_digits = {2, 3, 4, 5, 6, 8, 10};
  const int digits = *std::find_if(round_digits.begin(), round_digits.end() - 1,
                                   [&](int each) { return decimal(each, places) >= greatest; });
  colour_scale scale{decimal(digits, places)};
  while (scale.root < 3 && sum > 0 && scale.position(sum / count) < 0.08) ++scale.root;
  scale.ticks = ticks_of(scale, digits, places);
  return scale;
}

}  // namespace edgeprob::detail
