#include "report/grid_sums.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <limits>

namespace edgeprob {
namespace detail {
namespace {

/// Leaves room in 63 bits for the 2^32 pairs of the largest matrix.
constexpr float unit = 0x1p30F;

constexpr std::uint32_t no_cell = std::numeric_limits<std::uint32_t>::max();

grid_axis axis_for(std::size_t vertices, std::size_t max_cells) {
  if (max_cells == 0) throw std::invalid_argument("a grid needs at least one cell");
  const std::size_t cell_size = divide_up(vertices, std::min(vertices, max_cells));
  return {vertices, cell_size, divide_up(vertices, cell_size)};
}

double size_of(const grid_axis& axis, std::size_t cell) {
  return static_cast<double>(std::min(axis.cell_size, axis.vertices - cell * axis.cell_size));
}

double share(double part, double whole) {
  return whole > 0 ? part / whole : std::numeric_limits<double>::quiet_NaN();
}

}  // namespace

grid_sums::grid_sums(const simple_graph& graph, const vertex_order<>& order, std::size_t max_cells,
                     std::size_t layers)
    : graph_(graph),
      rows_(axis_for(graph.domain().rows(), max_cells)),
      columns_(axis_for(graph.domain().columns(), max_cells)),
      cell_of_(graph.vertex_count(), no_cell) {
  const std::size_t n = graph.vertex_count(), rows = rows_.vertices;
  for (std::size_t position = 0; position < n && order.vertices.size() == n; ++position) {
    if (const vertex_id v = order.vertices[position]; v < n && (v < rows) == (position < rows))
      cell_of_[v] = v < rows ? position / rows_.cell_size : (position - rows) / columns_.cell_size;
  }
  if (std::ranges::count(cell_of_, no_cell) != 0) {
    throw std::invalid_argument(fmt::format("the order must hold each of the {} vertices once{}", n,
                                            rows < n ? ", those of the first side first" : ""));
  }

  const std::size_t cells = rows_.cells * columns_.cells;
  require_memory((layers + 2) * cells * (sizeof(std::int64_t) + sizeof(float)),
                 fmt::format("a grid of {} x {} cells", rows_.cells, columns_.cells));
  while (sums_.size() < layers) sums_.emplace_back(cells);
}

void grid_sums::add(quantity which, std::size_t i, std::span<const float> row, float weight) {
  if (static_cast<std::size_t>(which) >= sums_.size()) return;
  std::vector<std::int64_t> by_cell(columns_.cells);
  const float scale = weight * unit;
  for (std::size_t j = graph_.domain().first_column(); const float value : row) {
    if (j != i) by_cell[cell_of_[j]] += static_cast<std::int64_t>(value * scale);
    ++j;
  }
  std::int64_t* const out = &sums_[static_cast<std::size_t>(which)][cell_of_[i] * columns_.cells];
  for (std::size_t cell = 0; cell < by_cell.size(); ++cell)
    if (by_cell[cell] != 0) std::atomic_ref(out[cell]).fetch_add(by_cell[cell], std::memory_order_relaxed);
}

void grid_sums::add(quantity which, const pair_block& panel, const buffer<float>& values) {
  for (std::size_t i = panel.rows().first; i < panel.rows().last; ++i)
    add(which, i, panel.row(values.data(), i), 1);
}

void grid_sums::add(quantity which, std::span<const float> matrix, bool one_sided, const monitor& run) {
  const bool halves = one_sided && is_triangular(graph_.domain());
  for_each_panel(graph_.domain(), run, "gridding", [&](const pair_block& panel) {
    for (std::size_t i = panel.rows().first; i < panel.rows().last; ++i) {
      const std::size_t length = halves ? columns_.vertices : panel.columns_of(i).size();
      add(which, i, matrix.subspan(i * columns_.vertices, length), halves ? 0.5F : 1);
    }
  });
}

double grid_sums::pairs_in(std::size_t row, std::size_t column) const {
  const bool has_loops = row == column && !graph_.domain().is_bipartite();
  return size_of(rows_, row) * (size_of(columns_, column) - (has_loops ? 1 : 0));
}

grid_sums::layer grid_sums::counts_of(const neighbour_lists& pairs) const {
  layer counts(rows_.cells * columns_.cells);
  for (std::size_t i = 0; i < rows_.vertices; ++i)
    for (const vertex_id j : pairs[i]) ++counts[cell_of_[i] * columns_.cells + cell_of_[j]];
  return counts;
}

template <class Value>
std::vector<float> grid_sums::tabulated(const Value& value) const {
  std::vector<float> values(rows_.cells * columns_.cells);
  for (std::size_t at = 0; at < values.size(); ++at)
    values[at] = static_cast<float>(value(at / columns_.cells, at % columns_.cells, at));
  return values;
}

graphon_grid grid_sums::means() const {
  const pair_domain& domain = graph_.domain();
  graphon_grid grid{rows_.vertices, rows_.cell_size, rows_.cells};
  if (domain.is_bipartite()) grid.second_side = columns_;

  const layer edges = counts_of(graph_.lists()), unobserved = counts_of(domain.unobserved());
  grid.observed = tabulated([&](std::size_t a, std::size_t b, std::size_t at) {
    return share(static_cast<double>(edges[at]), pairs_in(a, b) - static_cast<double>(unobserved[at]));
  });
  if (domain.unobserved_count() > 0) {
    grid.unobserved = tabulated([&](std::size_t a, std::size_t b, std::size_t at) {
      return share(static_cast<double>(unobserved[at]), pairs_in(a, b));
    });
  }
  const std::array layers = {&grid.probability, &grid.lower, &grid.upper};
  for (std::size_t k = 0; k < sums_.size(); ++k) {
    *layers.at(k) = tabulated([&](std::size_t a, std::size_t b, std::size_t at) {
      const std::int64_t mirrored = is_triangular(domain) ? sums_[k][b * columns_.cells + a] : 0;
      return share(static_cast<double>(sums_[k][at] + mirrored) / unit, pairs_in(a, b));
    });
  }
  return grid;
}

}  // namespace detail

double graphon_grid::operator()(double x, double y) const {
  const auto cell = [&](const grid_axis& axis, double at) {
    if (at >= 0 && at <= 1 && axis.cells > 0) {
      return std::min(axis.cells - 1,
                      static_cast<std::size_t>(at * static_cast<double>(axis.vertices)) / axis.cell_size);
    }
    throw std::out_of_range(fmt::format("({}, {}) is outside the grid's unit square", x, y));
  };
  return probability[cell(rows(), x) * columns().cells + cell(columns(), y)];
}

graphon_grid grid_graphon(const estimates& fitted, const vertex_order<>& order, std::size_t max_cells) {
  if (!fitted.covers_all_pairs()) throw std::invalid_argument("a graphon grid needs a fit of all pairs");
  detail::grid_sums sums(fitted.graph(), order, max_cells, detail::grid_layers(fitted.summary().interval));
  for (const quantity which : {quantity::probability, quantity::lower, quantity::upper})
    if (fitted.has(which)) sums.add(which, fitted.values(which), fitted.summary().one_sided, {});
  return sums.means();
}

}  // namespace edgeprob
