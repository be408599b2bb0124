#pragma once

// Just enough of a stroked typeface for a legend, so that drawing a picture needs no font file.

#include <string_view>
#include <vector>

namespace edgeprob::detail {

/// In heights of a digit, rightward from the text's start and upward from its baseline.
struct pen_point {
  double x;
  double y;
};

struct lettering {
  std::vector<std::vector<pen_point>> strokes;
  double width = 0;
};

/// Knows the digits, the point and the letters of "probability" and "unobserved". Throws std::out_of_range
/// for the rest.
lettering letter(std::string_view text);

}  // namespace edgeprob::detail
