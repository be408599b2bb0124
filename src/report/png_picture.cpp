#include "fit/estimate.hpp"
#include "fit/fit_plan.hpp"
#include "graph/checks.hpp"
#include "report/colour_scale.hpp"
#include "report/grid_sums.hpp"
#include "report/lettering.hpp"
#include "report/report_fit.hpp"
#include "support/memory.hpp"

#include <edgeprob/report.hpp>

#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <cmath>

namespace edgeprob {
namespace {

using namespace detail;

constexpr rgb white = {255, 255, 255}, ink = {40, 48, 60}, no_pair = {226, 229, 233}, hatch = {226, 110, 30};
constexpr std::array<rgb, 2> class_greys = {{{96, 108, 124}, {190, 198, 208}}};

/// In pixels.
constexpr int usual_side = 1024, before_map = 76, after_map = 24, legend_width = 210, strip = 10, digit = 18,
              bar = 30;

class raster {
 public:
  raster(int width, int height)
      : width_(width), height_(height), pixels_(static_cast<std::size_t>(width) * height, white) {}

  void fill(int left, int top, int width, int height, rgb colour) {
    for (int y = top; y < top + height; ++y) std::fill_n(&at(left, y), width, colour);
  }

  /// Diagonal lines, as strong as `share`.
  void cross_out(int left, int top, int width, int height, double share) {
    for (int y = top; y < top + height; ++y) {
      for (int x = left; x < left + width; ++x) {
        for (std::size_t c = 0; c < hatch.size() && (x + y) % 6 < 2; ++c)
          at(x, y)[c] = static_cast<std::uint8_t>(std::lerp(at(x, y)[c], hatch[c], share));
      }
    }
  }

  void frame(int left, int top, int width, int height) {
    for (const int y : {top - 1, top + height}) fill(left - 1, y, width + 2, 1, class_greys[1]);
    for (const int x : {left - 1, left + width}) fill(x, top - 1, 1, height + 2, class_greys[1]);
  }

  /// Centred on y, with the share `anchor` of its width to the left of x. The paper there must be white.
  void write(std::string_view text, double x, double y, double anchor) {
    const lettering shape = letter(text);
    const auto placed = [&](pen_point p) {
      return pen_point{x + digit * (p.x - anchor * shape.width), y + digit * (0.5 - p.y)};
    };
    for (const auto& points : shape.strokes)
      for (std::size_t i = 1; i < points.size(); ++i) stroke(placed(points[i - 1]), placed(points[i]));
  }

  std::string png() const {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = width_;
    image.height = height_;
    image.format = PNG_FORMAT_RGB;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels_.data(), 0, nullptr) == 0)
      throw std::runtime_error(fmt::format("the picture cannot be encoded: {}", +image.message));
    bytes.resize(size);
    return bytes;
  }

 private:
  rgb& at(int x, int y) { return pixels_[static_cast<std::size_t>(y) * width_ + x]; }

  /// A pixel takes ink by its distance from the segment, which smooths the edges.
  void stroke(pen_point a, pen_point b) {
    constexpr double reach = 1.55;
    const double dx = b.x - a.x, dy = b.y - a.y;
    const auto near = [](double p, double q, int limit) {
      return std::pair(std::max(0, static_cast<int>(std::min(p, q) - reach)),
                       std::min(limit - 1, static_cast<int>(std::max(p, q) + reach)));
    };
    const auto [left, right] = near(a.x, b.x, width_);
    const auto [top, bottom] = near(a.y, b.y, height_);
    for (int y = top; y <= bottom; ++y) {
      for (int x = left; x <= right; ++x) {
        const double t = std::clamp(((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy), 0.0, 1.0);
        const double cover = std::clamp(reach - std::hypot(x - a.x - t * dx, y - a.y - t * dy), 0.0, 1.0);
        for (std::size_t c = 0; c < ink.size(); ++c)
          at(x, y)[c] = std::min(at(x, y)[c], static_cast<std::uint8_t>(std::lerp(255, ink[c], cover)));
      }
    }
  }

  int width_;
  int height_;
  std::vector<rgb> pixels_;
};

rgb colour_at(const palette& colours, double position) {
  return colours[std::lround(position * static_cast<double>(colours.size() - 1))];
}

/// One side of the map.
struct map_axis {
  /// The longer of the two has about usual_side pixels, and the other at least a third of that.
  map_axis(const grid_axis& own, const grid_axis& other, std::size_t first_position)
      : grid(own), first(first_position) {
    const double share =
        std::clamp(static_cast<double>(own.vertices) / static_cast<double>(other.vertices), 1 / 3.0, 1.0);
    cell = std::max(1, static_cast<int>(std::lround(share * usual_side / static_cast<double>(own.cells))));
  }

  int length() const { return cell * static_cast<int>(grid.cells); }
  int pixel_of(std::size_t position) const {
    return before_map + std::min(length(), static_cast<int>((position - first) * cell / grid.cell_size));
  }

  grid_axis grid;
  std::size_t first;
  int cell;
};

void draw_classes(raster& out, std::span<const class_run> classes, const map_axis& axis, bool across) {
  constexpr int offset = before_map - strip - 4;
  for (std::size_t i = 0; i < classes.size(); ++i) {
    const auto [number, first, size] = classes[i];
    if (number < 0 || first < axis.first || first >= axis.first + axis.grid.vertices) continue;
    const int from = axis.pixel_of(first), length = axis.pixel_of(first + size) - from;
    across ? out.fill(from, offset, length, strip, class_greys[i % 2])
           : out.fill(offset, from, strip, length, class_greys[i % 2]);
    const std::string label = fmt::to_string(number);
    if (length < digit * letter(label).width + 12) continue;
    across ? out.write(label, from + length / 2.0, offset - digit, 0.5)
           : out.write(label, offset - 9, from + length / 2.0, 1);
  }
}

void draw_legend(raster& out, const colour_scale& scale, const palette& colours, int left, int side) {
  out.write("probability", left, before_map - 32, 0);
  for (int y = 0; y < side; ++y)
    out.fill(left, before_map + y, bar, 1, colour_at(colours, 1 - y / (side - 1.0)));
  out.frame(left, before_map, bar, side);
  for (const double tick : scale.ticks) {
    const int y = before_map + static_cast<int>((1 - scale.position(tick)) * (side - 1));
    out.fill(left + bar, y, 8, 2, ink);
    std::string label = fmt::format("{:.9f}", tick);
    label.erase(label.find_last_not_of('0') + 1);
    if (label.ends_with('.')) label.pop_back();
    out.write(label, left + bar + 16, y, 0);
  }
}

void draw_unobserved_key(raster& out, int top) {
  out.cross_out(before_map, top, bar, bar, 1);
  out.frame(before_map, top, bar, bar);
  out.write("unobserved", before_map + bar + 16, top + bar / 2.0, 0);
}

void require_drawable(const graphon_grid& grid, std::span<const class_run> classes) {
  const auto is_sound = [](const grid_axis& axis) {
    return axis.cells > 0 && axis.cell_size > 0 && axis.cells == divide_up(axis.vertices, axis.cell_size);
  };
  const std::size_t cells = grid.rows().cells * grid.columns().cells;
  if (!is_sound(grid.rows()) || !is_sound(grid.columns()) || grid.probability.size() != cells ||
      (!grid.unobserved.empty() && grid.unobserved.size() != cells)) {
    throw std::invalid_argument("the grid's sizes disagree");
  }
  const std::size_t vertices = grid.vertices + grid.second_side.value_or(grid_axis()).vertices;
  if (std::ranges::any_of(classes, [&](const class_run& run) { return run.first + run.size > vertices; }))
    throw std::invalid_argument("a class lies outside the grid");
}

}  // namespace

std::string png_picture(const graphon_grid& grid, std::span<const class_run> classes) {
  require_drawable(grid, classes);
  const map_axis rows(grid.rows(), grid.columns(), 0),
      columns(grid.columns(), grid.rows(), grid.second_side ? grid.vertices : 0);
  const int right = before_map + columns.length(), bottom = before_map + rows.length();
  const bool marks = !grid.unobserved.empty();
  const colour_scale scale = scale_for(grid.probability);
  const palette colours = probability_palette();

  raster out(right + legend_width, bottom + after_map + (marks ? bar + after_map : 0));
  std::size_t at = 0;
  for (int y = before_map; y < bottom; y += rows.cell) {
    for (int x = before_map; x < right; x += columns.cell, ++at) {
      const float value = grid.probability[at];
      out.fill(x, y, columns.cell, rows.cell,
               std::isnan(value) ? no_pair : colour_at(colours, scale.position(value)));
      if (marks && grid.unobserved[at] > 0) out.cross_out(x, y, columns.cell, rows.cell, grid.unobserved[at]);
    }
  }
  out.frame(before_map, before_map, columns.length(), rows.length());
  if (classes.size() > (grid.second_side ? 2U : 1U)) {
    draw_classes(out, classes, rows, false);
    draw_classes(out, classes, columns, true);
  }
  draw_legend(out, scale, colours, right + 44, rows.length());
  if (marks) draw_unobserved_key(out, bottom + after_map);
  return out.png();
}

std::string png_picture(const simple_graph& graph, method how, const options& settings) {
  validate(how, settings);
  require_matrix_limit(graph.domain(), "a picture", "a report, which leaves out what needs all pairs");
  const simple_graph fitted = fit_plan(graph, how, settings).graph;
  const vertex_order<> order = order_vertices(fitted, block_options_of(settings));
  const auto probability = estimated_surface(fitted, how, settings);
  grid_sums sums(fitted, order, default_grid_cells, 1);
  for_each_panel(
      fitted.domain(), {settings.stop, settings.on_progress}, "gridding",
      [&](const pair_block& panel) { sums.add(quantity::probability, panel, probability->evaluate(panel)); });
  return png_picture(sums.means(), order.classes);
}

}  // namespace edgeprob
