#include "report/grid_sums.hpp"

#include "report/drawable.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <limits>

namespace edgeprob {
namespace detail {
namespace {

/// Leaves room in 63 bits for the 2^31 pairs of the largest graph.
constexpr float unit = 0x1p31F;

std::size_t cell_size_for(std::size_t vertices, std::size_t max_cells) {
  if (max_cells == 0) throw std::invalid_argument("a grid needs at least one cell");
  return divide_up(vertices, std::min(vertices, max_cells));
}

}  // namespace

grid_sums::grid_sums(const simple_graph& graph, const vertex_order<>& order, std::size_t max_cells,
                     bool intervals)
    : graph_(graph),
      cell_size_(cell_size_for(graph.vertex_count(), max_cells)),
      cells_(divide_up(graph.vertex_count(), cell_size_)),
      cell_of_(graph.vertex_count(), max_dense_vertices) {
  const std::size_t n = graph.vertex_count();
  if (order.vertices.size() == n) {
    for (std::size_t position = 0; position < n; ++position) {
      if (const vertex_id v = order.vertices[position]; v < n)
        cell_of_[v] = static_cast<std::uint16_t>(position / cell_size_);
    }
  }
  if (std::ranges::count(cell_of_, max_dense_vertices) != 0)
    throw std::invalid_argument(fmt::format("the order must hold each of the {} vertices once", n));

  const std::size_t layers = intervals ? sums_.size() : 1;
  require_memory((layers + 1) * cells_ * cells_ * (sizeof(std::int64_t) + sizeof(float)),
                 fmt::format("a grid of {0} x {0} cells", cells_));
  for (std::size_t layer = 0; layer < layers; ++layer) sums_[layer] = buffer<std::int64_t>(cells_ * cells_);
}

void grid_sums::add(quantity which, std::size_t i, std::span<const float> row, float weight) {
  const auto layer = static_cast<std::size_t>(which);
  if (layer >= sums_.size() || sums_[layer].empty()) return;
  std::vector<std::int64_t> by_cell(cells_);
  const float scale = weight * unit;
  for (std::size_t j = 0; j < row.size(); ++j)
    if (j != i) by_cell[cell_of_[j]] += static_cast<std::int64_t>(row[j] * scale);
  std::int64_t* const out = &sums_[layer][cell_of_[i] * cells_];
  for (std::size_t cell = 0; cell < cells_; ++cell)
    if (by_cell[cell] != 0) std::atomic_ref(out[cell]).fetch_add(by_cell[cell], std::memory_order_relaxed);
}

void grid_sums::add(quantity which, const pair_block& panel, const buffer<float>& values) {
  for (std::size_t i = panel.rows().first; i < panel.rows().last; ++i)
    add(which, i, panel.row(values.data(), i));
}

std::vector<float> grid_sums::means(const buffer<std::int64_t>& sums) const {
  if (sums.empty()) return {};
  const auto size = [&](std::size_t cell) {
    return std::min(cell_size_, graph_.vertex_count() - cell * cell_size_);
  };
  std::vector<float> result(cells_ * cells_, std::numeric_limits<float>::quiet_NaN());
  for (std::size_t a = 0; a < cells_; ++a) {
    for (std::size_t b = 0; b <= a; ++b) {
      const std::size_t pairs = a == b ? size(a) * (size(a) - 1) / 2 : size(a) * size(b);
      if (pairs == 0) continue;
      const std::int64_t sum = sums[a * cells_ + b] + (a == b ? 0 : sums[b * cells_ + a]);
      result[a * cells_ + b] = result[b * cells_ + a] =
          static_cast<float>(static_cast<double>(sum) / unit / static_cast<double>(pairs));
    }
  }
  return result;
}

graphon_grid grid_sums::means() const {
  buffer<std::int64_t> edges(cells_ * cells_);
  for (std::size_t i = 0; i < graph_.vertex_count(); ++i) {
    for (const vertex_id j : graph_.neighbours(i))  // an arc is half of a pair
      edges[cell_of_[i] * cells_ + cell_of_[j]] += static_cast<std::int64_t>(unit / 2);
  }
  return {.vertices = graph_.vertex_count(),
          .cell_size = cell_size_,
          .cells = cells_,
          .observed = means(edges),
          .probability = means(sums_[0]),
          .lower = means(sums_[1]),
          .upper = means(sums_[2])};
}

}  // namespace detail

double graphon_grid::operator()(double x, double y) const {
  const auto cell = [&](double at) {
    if (at >= 0 && at <= 1 && cells > 0)
      return std::min(cells - 1, static_cast<std::size_t>(at * static_cast<double>(vertices)) / cell_size);
    throw std::out_of_range(fmt::format("({}, {}) is outside the grid's unit square", x, y));
  };
  return probability[cell(x) * cells + cell(y)];
}

graphon_grid grid_graphon(const estimates& fitted, const vertex_order<>& order, std::size_t max_cells) {
  if (!fitted.covers_all_pairs()) throw std::invalid_argument("a graphon grid needs a fit of all pairs");
  const std::size_t n = detail::drawable(fitted.graph()).vertex_count();
  detail::grid_sums sums(fitted.graph(), order, max_cells, fitted.has(quantity::lower));
  detail::monitor().for_ranges("gridding", n, detail::pair_block::height, [&](detail::index_range rows) {
    for (const quantity which : {quantity::probability, quantity::lower, quantity::upper}) {
      if (!fitted.has(which)) continue;
      for (std::size_t i = rows.first; i < rows.last; ++i) {
        const auto row = fitted.values(which).subspan(i * n, n);
        if (fitted.summary().one_sided || fitted.graph().domain().is_directed())
          sums.add(which, i, row, 0.5F);
        else
          sums.add(which, i, row.first(i));
      }
    }
  });
  return sums.means();
}

}  // namespace edgeprob
