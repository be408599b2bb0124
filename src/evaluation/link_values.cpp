#include "evaluation/link_values.hpp"

#include "graph/edge_numbers.hpp"
#include "numerics/isotonic.hpp"

#include <algorithm>

namespace edgeprob::detail {
namespace {

const collector* collector_of(const link_values& values) {
  const auto* const held = std::get_if<const collector*>(&values.source);
  return held != nullptr ? *held : nullptr;
}

/// The cells in a state, row by row. Absent ones must be those of a list or of a vertex.
std::vector<vertex_pair> cells_in(const link_values& values, pair_state state, std::optional<vertex_id> of) {
  const simple_graph& graph = values.graph;
  const pair_domain& domain = graph.domain();
  std::vector<vertex_pair> cells;
  if (list_of(values) == nullptr && !of) {
    const neighbour_lists& lists = state == pair_state::edge ? graph.lists() : domain.unobserved();
    for (vertex_id i = 0; i < domain.rows(); ++i) {
      for (const vertex_id j : lists[i])
        if (j < i || !is_triangular(domain)) cells.push_back({i, j});
    }
    return cells;
  }
  const auto take = [&](vertex_pair pair) {
    if ((!of || of == pair.u || of == pair.v) && graph.state(pair.u, pair.v) == state)
      cells.push_back(cell_of(domain, pair));
  };
  if (list_of(values) != nullptr) {
    std::ranges::for_each(list_of(values)->pairs(), take);
  } else {
    for (vertex_id v = 0; v < graph.vertex_count(); ++v) {
      take({*of, v});
      if (domain.is_directed()) take({v, *of});
    }
  }
  std::ranges::sort(cells, {}, [](vertex_pair cell) { return std::pair(cell.u, cell.v); });
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  return cells;
}

std::vector<float> values_of(const link_values& values, std::span<const vertex_pair> cells, pair_state state,
                             const monitor& run) {
  const auto each = [&](const auto& value_of) {
    std::vector<float> found(cells.size());
    std::ranges::transform(cells, found.begin(), value_of);
    return found;
  };
  if (state == pair_state::edge && !values.edges.empty()) {
    const edge_numbers numbers(values.graph);
    return each([&](vertex_pair cell) { return values.edges[numbers.of(cell)]; });
  }
  if (const collector* const held = collector_of(values))
    return each([&](vertex_pair cell) { return held->at(quantity::probability, cell.u, cell.v); });
  return values_at(*std::get<const surface*>(values.source), values.graph, cells, run);
}

buffer<float> values_of(const link_values& values, const pair_block& panel) {
  if (values.panels) return values.panels(panel);
  const collector* const held = collector_of(values);
  if (held == nullptr) return std::get<const surface*>(values.source)->evaluate(panel);
  buffer<float> found(panel.size());
  const float* const matrix = held->values(quantity::probability).data();
  for (std::size_t i = panel.rows().first; i < panel.rows().last; ++i) {
    const std::span<float> row = panel.row(found.data(), i);
    std::copy_n(matrix + i * values.graph.domain().columns(), row.size(), row.begin());
  }
  return found;
}

/// Calls visit(batch) in parallel, for batches that hold each cell once, in canonical form and with its
/// value.
void visit_cells(const link_values& values, std::span<const vertex_pair> cells, pair_state state,
                 const monitor& run, const batch_function& visit) {
  const std::vector<float> found = values_of(values, cells, state, run);
  run.for_ranges("ranking", cells.size(), std::size_t{1} << 16U, [&](index_range range) {
    std::vector<scored_link> batch;
    batch.reserve(range.size());
    for (std::size_t k = range.first; k < range.last; ++k)
      batch.push_back({values.graph.domain().canonical(cells[k]), found[k]});
    visit(batch);
  });
}

/// The same for the candidates, a part at a time. Each part spreads the hubs' neighbourhoods again, so they
/// are few.
void visit_candidates(const link_values& values, const monitor& run, const batch_function& visit) {
  const simple_graph& graph = values.graph;
  const neighbour_lists all = values.candidates->cells(run);
  const std::size_t part = 8 * (graph.vertex_count() + graph.edge_count());
  std::vector<vertex_pair> cells;
  for (vertex_id i = 0; i < all.vertex_count(); ++i) {
    for (const vertex_id j : all[i]) cells.push_back({i, j});
    if (cells.size() < part && i + 1 < all.vertex_count()) continue;
    visit_cells(values, cells, pair_state::absent, run, visit);
    cells.clear();
  }
}

}  // namespace

const pair_index* list_of(const link_values& values) {
  return collector_of(values) != nullptr ? collector_of(values)->listed() : nullptr;
}

void visit_pairs(const link_values& values, pair_state state, std::optional<vertex_id> of, const monitor& run,
                 const batch_function& visit) {
  if (state != pair_state::absent || of || list_of(values) != nullptr)
    return visit_cells(values, cells_in(values, state, of), state, run, visit);
  if (values.candidates != nullptr) return visit_candidates(values, run, visit);

  const pair_domain& domain = values.graph.domain();
  for_each_panel(domain, run, "ranking", [&](const pair_block& panel) {
    const buffer<float> found = values_of(values, panel);
    const buffer<pair_state> states = panel.states(values.graph);
    std::vector<scored_link> batch;
    batch.reserve(panel.size());
    panel.for_each([&](std::size_t at, std::size_t i, std::size_t j) {
      if (states[at] == state)
        batch.push_back(
            {domain.canonical({static_cast<vertex_id>(i), static_cast<vertex_id>(j)}), found[at]});
    });
    visit(batch);
  });
}

score_counts within_reach(const link_values& values, score_counts edges, const monitor& run) {
  constexpr std::size_t sample_size = 30'000;
  const std::vector<vertex_pair> all = cells_in(values, pair_state::edge, {});
  std::vector<vertex_pair> sample;
  for (std::size_t k = 0; k < all.size(); k += divide_up(all.size(), sample_size)) sample.push_back(all[k]);
  const std::vector<float> scores = values_of(values, sample, pair_state::edge, run);
  const auto reached = values.candidates->would_hold(sample, run);

  std::vector<scored_pairs> bins(score_bins::count);
  for (std::size_t bin = 0; bin < bins.size(); ++bin) bins[bin].score = static_cast<double>(bin);
  for (std::size_t k = 0; k < sample.size(); ++k) {
    bins[score_bins::of(scores[k])].pairs += static_cast<double>(reached[k].has_value());
    bins[score_bins::of(scores[k])].edges += static_cast<double>(reached[k].value_or(false));
  }
  if (std::ranges::all_of(bins, [](const scored_pairs& bin) { return bin.pairs == 0; })) return edges;
  const std::vector<float> shares = isotonic_fit(bins, 200);
  double rest = 0.5;  // Rounding errors are carried on.
  for (std::size_t bin = 0; bin < bins.size(); ++bin) {
    rest += shares[bin] * static_cast<double>(edges[bin]);
    edges[bin] = static_cast<std::size_t>(rest);
    rest -= static_cast<double>(edges[bin]);
  }
  return edges;
}

}  // namespace edgeprob::detail
