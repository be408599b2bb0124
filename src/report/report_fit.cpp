#include "report/report_fit.hpp"

#include "fit/estimate.hpp"
#include "fit/fitted_method.hpp"
#include "fit/method_choice.hpp"
#include "graph/edge_numbers.hpp"
#include "report/grid_sums.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace edgeprob::detail {
namespace {

constexpr std::size_t counts_of_a_curve = 100;

/// A graph that `links` ranks by candidates is still mapped up to so many pairs.
constexpr std::size_t most_mapped_pairs = std::size_t{1} << 26U;

std::size_t links_of_each(std::size_t vertices) {
  return vertices <= 8000 ? 20 : std::clamp<std::size_t>(600'000 / vertices, 3, 10);
}

/// A grid of means that is not symmetric is coarser, so that it takes no more room than one that is.
std::size_t most_cells(const pair_domain& domain, std::size_t max_cells) {
  const bool fits = is_triangular(domain) || std::max(domain.rows(), domain.columns()) <= max_cells;
  return fits ? max_cells : divide_up(7 * max_cells, 10);
}

std::vector<vertex_pair> pairs_of(const found_links& found) {
  std::vector<vertex_pair> pairs;
  for (const auto* const links :
       {&found.missing, &found.spurious, &found.missing_at.links, &found.spurious_at.links})
    for (const scored_link& link : *links) pairs.push_back(link.pair);
  return pairs;
}

/// Adds a panel to the grid, and gives its probabilities. `edges` are any predictions that take the place of
/// the edges' own values there, as in bounded().
panel_function gridding(const fitted_method& fit, const simple_graph& graph, std::span<const float> edges,
                        grid_sums& sums) {
  return [&, edges, numbers = edge_numbers(graph)](const pair_block& panel) {
    buffer<float> probabilities;
    fit.evaluate(panel, [&](quantity which, const buffer<float>& own) {
      buffer<float> values(own.size());
      std::ranges::copy(own, values.begin());
      if (!edges.empty()) {
        panel.for_each_in(graph.lists(), [&](std::size_t at, vertex_id i, vertex_id j) {
          const float edge = edges[numbers.of({i, j})];
          values[at] = which == quantity::lower   ? std::min(own[at], edge)
                       : which == quantity::upper ? std::max(own[at], edge)
                                                  : edge;
        });
      }
      sums.add(which, panel, values);
      if (which == quantity::probability) probabilities = std::move(values);
    });
    return probabilities;
  };
}

}  // namespace

method method_of(const pair_domain& domain, const report_options& settings) {
  return method_choice{settings.method}.on(domain, settings.estimator);
}

report_fit fit_for_report(const simple_graph& given, const report_options& settings) {
  options estimator = settings.estimator;
  estimator.diagnostics = false;
  const fit_plan plan(given, method_of(given.domain(), settings), estimator);
  const simple_graph& graph = plan.graph;
  const bool maps = !plan.ranks_candidates() || graph.domain().possible_count() <= most_mapped_pairs;
  const std::size_t links = std::max<std::size_t>(settings.links, 1);
  const ranked_pairs request{.missing = links, .spurious = links, .recall = settings.recall};
  link_extras extras{links_of_each(graph.vertex_count()), counts_of_a_curve};

  // The paper's intervals are averaged from two sides, so they never go by as panels.
  const bool holds_all = plan.needs_sides();
  const ranked_pairs as_many{.spurious = graph.edge_count(), .each = 2 * extras.of_each_vertex};
  const std::size_t bytes = std::max(plan.bytes(as_many), holds_all ? plan.bytes(all_pairs) : 0);
  require_memory(bytes, fmt::format("a report of {} vertices", graph.vertex_count()));

  block_structure blocks = fit_block_model(graph, block_options_of(estimator));
  vertex_order<> order = order_vertices(graph, blocks.labels());
  grid_sums sums(graph, order, most_cells(graph.domain(), settings.max_cells),
                 maps ? grid_layers(estimator.interval) : 0);

  fitted_method fit(plan, bytes);
  const std::vector<float> edges = held_out_edges(graph, plan.entry.id, estimator);
  if (maps && !holds_all) extras.panels = gridding(fit, graph, edges, sums);
  found_links found = fit.rank(request, edges, extras);
  collector held = fit.collect(holds_all ? std::nullopt : std::optional(pairs_of(found)));
  if (holds_all) {
    for (const quantity which : plan.quantities()) sums.add(which, held.values(which), false, fit.run());
  } else if (maps && !ranks_absent(graph.domain(), request)) {
    for_each_panel(graph.domain(), fit.run(), "gridding", extras.panels);
  }
  return {graph,          fit.summary(true),     std::move(blocks),           std::move(order),
          sums.means(),   extras.of_each_vertex, settings.recall.has_value(), std::move(found),
          std::move(held)};
}

block_model_options block_options_of(const options& settings) {
  return {.classes = settings.classes,
          .model = settings.model,
          .level = settings.level,
          .seed = settings.seed,
          .stop = settings.stop,
          .on_progress = settings.on_progress};
}

}  // namespace edgeprob::detail
