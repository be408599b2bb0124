// From a method and its options to a result.

#include "smoothing/collect.hpp"
#include "smoothing/ingredients.hpp"
#include "smoothing/sided_quantities.hpp"
#include "support/checks.hpp"

#include <edgeprob/estimates.hpp>

#include <fmt/core.h>

namespace edgeprob {
namespace {

using namespace detail;

/// The diagnostics of neighbourhoods describe only the methods that report the leave-one-out estimate.
bool diagnoses_neighbourhoods(method how, const options& settings) {
  return settings.diagnostics && (how == method::loo || how == method::blended);
}

neighbourhoods::access access_for(method how, const options& settings) {
  const bool sided =
      settings.one_sided || is_papers(settings.interval) || diagnoses_neighbourhoods(how, settings);
  return sided ? neighbourhoods::access::by_rows_too : neighbourhoods::access::by_tiles;
}

std::vector<quantity> quantities_of(method how, const options& settings) {
  const bool interval = settings.interval != interval_kind::none;
  std::vector<quantity> held = {quantity::probability};
  if (interval) held.insert(held.end(), {quantity::lower, quantity::upper, quantity::standard_error});
  if (diagnoses_neighbourhoods(how, settings)) held.push_back(quantity::neighbours);
  if (settings.diagnostics && interval) held.push_back(quantity::bias_allowance);
  if (diagnoses_neighbourhoods(how, settings)) held.push_back(quantity::berry_esseen);
  return held;
}

std::shared_ptr<const surface> surface_of(method how, ingredients& parts) {
  switch (how) {
    case method::loo:
      return parts.leave_one_out().estimate;
    case method::classical:
      return smooth_classically(parts.engine(), parts.sizes().choice);
    default:
      throw std::invalid_argument(fmt::format("the method {} is not available", name_of(how)));
  }
}

std::size_t tuning_bytes(const simple_graph& graph, const options& settings, neighbourhoods::access access) {
  const std::vector<int> sizes = candidate_sizes(graph.vertex_count(), settings);
  return neighbourhoods::bytes(graph, sizes.back(), sizes.size(), access) +
         pooled_risk_bytes(neighbourhoods::most_unmatched_tiles(graph, sizes.back(), access), sizes.size());
}

std::string job_name(const simple_graph& graph) {
  return fmt::format("a fit of {} vertices", graph.vertex_count());
}

}  // namespace

std::size_t memory_needed(const simple_graph& graph, method how, const options& settings,
                          const pair_selection& pairs) {
  require_three_vertices(graph);
  const std::size_t n = graph.vertex_count();
  const neighbourhoods::access access = access_for(how, settings);
  const std::vector<int> sizes = candidate_sizes(n, settings);
  const std::size_t engine = neighbourhoods::bytes(graph, sizes.back(), sizes.size(), access);
  const std::size_t stored = 5 * graph.pair_count();
  const std::size_t smoothing =
      engine + stored + 8 * tile_area * neighbourhoods::most_unmatched_tiles(graph, sizes.back(), access);
  const std::size_t collecting =
      stored + collector::bytes(graph, quantities_of(how, settings).size(), pairs, settings.one_sided) +
      (access == neighbourhoods::access::by_tiles ? 0 : engine + sided_quantity_bytes(n, settings));
  return std::max({tuning_bytes(graph, settings, access), smoothing, collecting});
}

estimates estimate(const simple_graph& graph, method how, const options& settings,
                   const pair_selection& pairs) {
  validate(how, settings);
  require_memory(memory_needed(graph, how, settings, pairs), job_name(graph));
  const neighbourhoods::access access = access_for(how, settings);
  ingredients parts(graph, settings, access);
  collector out(graph, quantities_of(how, settings), pairs, settings.one_sided);
  fit_summary summary{.method = how,
                      .interval = settings.interval,
                      .level = settings.level,
                      .one_sided = settings.one_sided,
                      .folded = graph.folded()};

  const std::shared_ptr<const surface> probability = surface_of(how, parts);
  if (settings.interval == interval_kind::calibrated)
    throw std::invalid_argument("the calibrated interval is not available");
  out.store(quantity::probability, *probability, parts.run());

  if (access == neighbourhoods::access::by_rows_too) {
    store_sided_quantities(parts.engine(), parts.sizes().choice, *parts.leave_one_out().estimate, settings,
                           parts.run(), out);
  }
  if (diagnoses_neighbourhoods(how, settings)) {
    summary.trimming = trimming_threshold(parts.engine(), parts.sizes().report, settings.trim);
  }
  if (parts.has_sizes()) summary.tuning = parts.sizes().report;
  return std::move(out).finish(std::move(summary));
}

tuning tune(const simple_graph& graph, const options& settings) {
  validate(method::loo, settings);
  require_three_vertices(graph);
  require_memory(tuning_bytes(graph, settings, neighbourhoods::access::by_tiles), job_name(graph));
  return ingredients(graph, settings, neighbourhoods::access::by_tiles).sizes().report;
}

}  // namespace edgeprob
