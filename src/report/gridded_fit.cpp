#include "report/gridded_fit.hpp"

#include "fit/estimate.hpp"
#include "intervals/sided_quantities.hpp"
#include "report/grid_sums.hpp"

namespace edgeprob::detail {
namespace {

/// The paper's intervals are averaged from two sides, so they never go by as panels.
bool streams(const report_options& settings) { return !is_sided(settings.estimator.interval); }

/// A fit of all pairs gives its held-out scores only with the diagnostics.
options estimator_options(const report_options& settings) {
  options estimator = settings.estimator;
  estimator.diagnostics = !streams(settings);
  return estimator;
}

ranked_pairs links_of(const report_options& settings) {
  return {.missing = settings.links, .spurious = settings.links};
}

gridded_fit kept_of(const estimates& fit, graphon_grid grid, const report_options& settings) {
  return {fit.summary(), std::move(grid), fit.missing_links(settings.links),
          fit.spurious_links(settings.links, {}, settings.estimator.stop)};
}

gridded_fit streamed(const simple_graph& graph, const vertex_order<>& order, const report_options& report) {
  grid_sums sums(graph, order, report.max_cells, report.estimator.interval != interval_kind::none);
  const estimates links =
      estimate_in_view(graph, method_of(report), estimator_options(report), links_of(report),
                       [&](quantity which, const pair_block& panel, const buffer<float>& values) {
                         sums.add(which, panel, values);
                       });
  return kept_of(links, sums.means(), report);
}

}  // namespace

method method_of(const report_options& settings) {
  return settings.method.value_or(implied_method(settings.estimator));
}

std::size_t memory_for_grid(const simple_graph& graph, const report_options& settings) {
  return memory_needed(graph, method_of(settings), estimator_options(settings),
                       streams(settings) ? pair_selection(links_of(settings)) : all_pairs);
}

gridded_fit fit_on_grid(const simple_graph& graph, const vertex_order<>& order,
                        const report_options& settings) {
  if (streams(settings)) return streamed(graph, order, settings);
  const estimates fit = estimate(graph, method_of(settings), estimator_options(settings));
  return kept_of(fit, grid_graphon(fit, order, settings.max_cells), settings);
}

graphon_grid grid_probabilities(const simple_graph& graph, const vertex_order<>& order, method how,
                                const options& settings) {
  const auto probability = estimated_surface(graph, how, settings);
  grid_sums sums(graph, order, default_grid_cells, false);
  for_each_panel(
      graph.domain(), {settings.stop, settings.on_progress}, "gridding",
      [&](const pair_block& panel) { sums.add(quantity::probability, panel, probability->evaluate(panel)); });
  return sums.means();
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
