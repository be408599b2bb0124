#include "report/colour_scale.hpp"
#include "report/drawable.hpp"
#include "report/gridded_fit.hpp"
#include "report/lettering.hpp"
#include "support/memory.hpp"

#include <edgeprob/report.hpp>

#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <cmath>

namespace edgeprob {
namespace {

using namespace detail;

constexpr rgb white = {255, 255, 255}, ink = {40, 48, 60}, no_pair = {226, 229, 233};
constexpr std::array<rgb, 2> class_greys = {{{96, 108, 124}, {190, 198, 208}}};

/// In pixels.
constexpr int usual_side = 1024, before_map = 76, after_map = 24, legend_width = 210, strip = 10, digit = 18;

class raster {
 public:
  raster(int width, int height)
      : width_(width), height_(height), pixels_(static_cast<std::size_t>(width) * height, white) {}

  void fill(int left, int top, int width, int height, rgb colour) {
    for (int y = top; y < top + height; ++y) std::fill_n(&at(left, y), width, colour);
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

void draw_classes(raster& out, std::span<const class_run> classes, double pixels_per_vertex, int side) {
  const auto edge = [&](std::size_t position) {
    return before_map + std::min(side, static_cast<int>(static_cast<double>(position) * pixels_per_vertex));
  };
  constexpr int offset = before_map - strip - 4;
  for (std::size_t i = 0; i < classes.size(); ++i) {
    if (classes[i].label < 0) continue;
    const int from = edge(classes[i].first), length = edge(classes[i].first + classes[i].size) - from;
    out.fill(from, offset, length, strip, class_greys[i % 2]);
    out.fill(offset, from, strip, length, class_greys[i % 2]);
    const std::string label = fmt::to_string(classes[i].label);
    if (length < digit * letter(label).width + 12) continue;
    out.write(label, from + length / 2.0, offset - digit, 0.5);
    out.write(label, offset - 9, from + length / 2.0, 1);
  }
}

void draw_legend(raster& out, const colour_scale& scale, const palette& colours, int side) {
  constexpr int bar = 30;
  const int left = before_map + side + 44;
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

}  // namespace

std::string png_picture(const graphon_grid& grid, std::span<const class_run> classes) {
  if (grid.cells == 0 || grid.cell_size == 0 || grid.cells != divide_up(grid.vertices, grid.cell_size) ||
      grid.probability.size() != grid.cells * grid.cells) {
    throw std::invalid_argument("the grid's sizes disagree");
  }
  if (std::ranges::any_of(classes,
                          [&](const class_run& run) { return run.first + run.size > grid.vertices; }))
    throw std::invalid_argument("a class lies outside the grid");

  const int cells = static_cast<int>(grid.cells);
  const int cell = std::max(1, (usual_side + cells / 2) / cells), side = cell * cells;
  const colour_scale scale = scale_for(grid.probability);
  const palette colours = probability_palette();
  raster out(before_map + side + legend_width, before_map + side + after_map);
  const float* value = grid.probability.data();
  for (int y = before_map; y < before_map + side; y += cell) {
    for (int x = before_map; x < before_map + side; x += cell, ++value)
      out.fill(x, y, cell, cell, std::isnan(*value) ? no_pair : colour_at(colours, scale.position(*value)));
  }
  out.frame(before_map, before_map, side, side);
  if (classes.size() > 1) draw_classes(out, classes, cell / static_cast<double>(grid.cell_size), side);
  draw_legend(out, scale, colours, side);
  return out.png();
}

std::string png_picture(const simple_graph& graph, method how, const options& settings) {
  validate(how, settings);
  const simple_graph plain = drawable(graph);
  const vertex_order<> order = order_vertices(plain, block_options_of(settings));
  return png_picture(grid_probabilities(plain, order, how, settings), order.classes);
}

}  // namespace edgeprob
