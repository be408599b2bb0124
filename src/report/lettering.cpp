#include "report/lettering.hpp"

#include <cmath>
#include <map>
#include <numbers>

namespace edgeprob::detail {
namespace {

using stroke = std::vector<pen_point>;

/// Part of an ellipse, between two angles in degrees.
stroke arc(pen_point centre, pen_point radii, double from = 0, double to = 360) {
  constexpr int steps = 24;
  stroke points;
  for (int i = 0; i <= steps; ++i) {
    const double angle = std::lerp(from, to, static_cast<double>(i) / steps) * std::numbers::pi / 180;
    points.push_back({centre.x + radii.x * std::cos(angle), centre.y + radii.y * std::sin(angle)});
  }
  return points;
}

stroke line(pen_point from, pen_point to) { return {from, to}; }

const std::map<char, lettering>& glyphs() {
  static const stroke bowl = arc({0.3, 0.35}, {0.3, 0.35}), foot = arc({0.3, 0.31}, {0.3, 0.31}),
                      head = arc({0.3, 0.69}, {0.3, 0.31});
  static const std::map<char, lettering> all = {
      {'0', {{arc({0.3, 0.5}, {0.3, 0.5})}, 0.6}},
      {'1', {{{{0.1, 0.78}, {0.38, 1}, {0.38, 0}}}, 0.6}},
      {'2', {{arc({0.3, 0.73}, {0.28, 0.27}, 165, -40), {{0.515, 0.556}, {0, 0}, {0.6, 0}}}, 0.6}},
      {'3', {{arc({0.29, 0.77}, {0.26, 0.23}, 155, -90), arc({0.29, 0.27}, {0.3, 0.27}, 95, -160)}, 0.6}},
      {'4', {{{{0.46, 0}, {0.46, 1}, {0, 0.28}, {0.62, 0.28}}}, 0.6}},
      {'5', {{{{0.55, 1}, {0.12, 1}, {0.06, 0.55}}, arc({0.27, 0.32}, {0.32, 0.32}, 132, -145)}, 0.6}},
      {'6', {{foot, arc({0.45, 0.31}, {0.45, 0.69}, 85, 180)}, 0.6}},
      {'7', {{{{0, 1}, {0.6, 1}, {0.2, 0}}}, 0.6}},
      {'8', {{arc({0.3, 0.77}, {0.25, 0.23}), arc({0.3, 0.27}, {0.3, 0.27})}, 0.6}},
      {'9', {{head, arc({0.15, 0.69}, {0.45, 0.69}, 0, -95)}, 0.6}},
      {'.', {{arc({0.04, 0.03}, {0.02, 0.02})}, 0.08}},
      {'a', {{bowl, line({0.6, 0}, {0.6, 0.7})}, 0.62}},
      {'b', {{bowl, line({0, 0}, {0, 1.05})}, 0.58}},
      {'d', {{bowl, line({0.6, 0}, {0.6, 1.05})}, 0.62}},
      {'e', {{arc({0.3, 0.35}, {0.3, 0.35}, 0, 320), line({0, 0.36}, {0.6, 0.36})}, 0.6}},
      {'i', {{line({0.02, 0}, {0.02, 0.7}), arc({0.02, 1}, {0.02, 0.02})}, 0.06}},
      {'l', {{line({0.02, 0}, {0.02, 1.05})}, 0.06}},
      {'n',
       {{line({0, 0}, {0, 0.7}), arc({0.26, 0.42}, {0.26, 0.28}, 0, 180), line({0.52, 0}, {0.52, 0.42})},
        0.54}},
      {'o', {{bowl}, 0.62}},
      {'p', {{bowl, line({0, -0.3}, {0, 0.7})}, 0.6}},
      {'r', {{line({0, 0}, {0, 0.7}), arc({0.3, 0.38}, {0.3, 0.32}, 80, 180)}, 0.28}},
      {'s',
       {{arc({0.24, 0.525}, {0.22, 0.175}, 30, 270), arc({0.24, 0.175}, {0.24, 0.175}, 90, -150)}, 0.48}},
      {'t', {{line({0.13, 0}, {0.13, 0.95}), line({-0.04, 0.7}, {0.34, 0.7})}, 0.28}},
      {'u',
       {{line({0, 0.28}, {0, 0.7}), arc({0.26, 0.28}, {0.26, 0.28}, 180, 360), line({0.52, 0}, {0.52, 0.7})},
        0.56}},
      {'v', {{{{0, 0.7}, {0.28, 0}, {0.56, 0.7}}}, 0.52}},
      {'y', {{line({0, 0.7}, {0.28, 0}), line({0.56, 0.7}, {0.16, -0.3})}, 0.56}}};
  return all;
}

}  // namespace

lettering letter(std::string_view text) {
  constexpr double spacing = 0.24;
  lettering result;
  for (const char c : text) {
    const lettering& glyph = glyphs().at(c);
    const double start = result.strokes.empty() ? 0 : result.width + spacing;
    for (const stroke& points : glyph.strokes) {
      for (pen_point& point : result.strokes.emplace_back(points)) point.x += start;
    }
    result.width = start + glyph.width;
  }
  return result;
}

}  // namespace edgeprob::detail
