#include "report/gridded_fit.hpp"

#include "report/grid_sums.hpp"
#include "smoothing/calibrated.hpp"
#include "smoothing/collect.hpp"
#include "smoothing/held_out.hpp"
#include "smoothing/ingredients.hpp"
#include "smoothing/sided_quantities.hpp"

#include <optional>

namespace edgeprob::detail {
namespace {

bool streams(const report_options& settings) {
  return leaves_pair_out(settings.method) && !is_papers(settings.estimator.interval);
}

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

/// What estimate() does for ranked pairs, with every panel added to the grid as it goes by.
gridded_fit streamed(const simple_graph& graph, const vertex_order<>& order, const report_options& report) {
  const options settings = estimator_options(report);
  ingredients parts(graph, settings);
  const surface& probability = report.method == method::loo ? *parts.leave_one_out() : *parts.blended();

  std::vector<quantity> held = {quantity::probability};
  std::optional<calibrated_interval> interval;
  if (settings.interval == interval_kind::calibrated) {
    held.insert(held.end(), {quantity::lower, quantity::upper});
    const auto& blended = parts.blended();
    interval.emplace(graph, blended, interval_pilot(graph, parts.sizes().report.neighbours, parts.run()),
                     settings.level, parts.run());
  }

  auto ranking = std::make_unique<link_ranking>(graph, report.method, settings, links_of(report));
  collector links(graph, held, ranking->find(probability, settings).value(), false);
  grid_sums sums(graph, order, report.max_cells, interval.has_value());
  const auto take = [&](quantity which, const panel& values) {
    links.store(which, values);
    sums.add(which, values);
  };
  parts.run().for_ranges("gridding", graph.vertex_count(), panel::height, [&](index_range rows) {
    if (!interval) return take(quantity::probability, probability.evaluate(rows));
    const interval_panels values = interval->evaluate(probability, rows);
    take(quantity::probability, values.estimate);
    take(quantity::lower, values.lower);
    take(quantity::upper, values.upper);
  });

  fit_summary summary{.method = report.method,
                      .interval = settings.interval,
                      .level = settings.level,
                      .tuning = parts.sizes().report,
                      .held_out = held_out_scores(graph, report.method, settings, probability)};
  return kept_of(std::move(links).finish(std::move(summary), std::move(ranking)), sums.means(), report);
}

}  // namespace

std::size_t memory_for_grid(const simple_graph& graph, const report_options& settings) {
  return memory_needed(graph, settings.method, estimator_options(settings),
                       streams(settings) ? pair_selection(links_of(settings)) : all_pairs);
}

gridded_fit fit_on_grid(const simple_graph& graph, const vertex_order<>& order,
                        const report_options& settings) {
  if (streams(settings)) return streamed(graph, order, settings);
  const estimates fit = estimate(graph, settings.method, estimator_options(settings));
  return kept_of(fit, grid_graphon(fit, order, settings.max_cells), settings);
}

graphon_grid grid_probabilities(const simple_graph& graph, const vertex_order<>& order, method how,
                                const options& settings) {
  options bare = settings;
  bare.interval = interval_kind::none;
  bare.one_sided = bare.diagnostics = false;
  const auto probability = estimated_surface(graph, how, bare);
  grid_sums sums(graph, order, default_grid_cells, false);
  monitor(settings.stop, settings.on_progress)
      .for_ranges("gridding", graph.vertex_count(), panel::height,
                  [&](index_range rows) { sums.add(quantity::probability, probability->evaluate(rows)); });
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
