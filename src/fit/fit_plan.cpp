#include "fit/fit_plan.hpp"

#include "estimators/smoothing/smoother.hpp"
#include "evaluation/link_ranking.hpp"
#include "graph/checks.hpp"
#include "graph/entries.hpp"
#include "graph/large_graphs.hpp"
#include "intervals/error_sources.hpp"
#include "support/message.hpp"

#include <edgeprob/errors.hpp>

#include <fmt/format.h>

namespace edgeprob::detail {
namespace {

bool lists_edges_both_ways(const fit_plan& plan) {
  return plan.settings.one_sided && is_triangular(plan.graph.domain());
}

std::size_t result_bytes(const fit_plan& plan, const pair_selection& pairs) {
  const simple_graph& graph = plan.graph;
  std::optional<std::size_t> count;
  std::size_t links = 0;
  if (const auto* const list = std::get_if<std::vector<vertex_pair>>(&pairs)) count = list->size();
  if (std::holds_alternative<edges_only_t>(pairs))
    count = graph.edge_count() * (lists_edges_both_ways(plan) ? 2 : 1);
  if (const auto* const ranked = std::get_if<ranked_pairs>(&pairs)) {
    count = most_ranked_pairs(graph, *ranked);
    links = sizeof(ranked_link<>) * (2 * *count + (reads_edges(*ranked) ? graph.edge_count() : 0));
    if (const auto wanted = candidates_wanted(graph, *ranked); wanted && plan.ranks_candidates())
      links += candidate_bytes(graph, *wanted);
  }
  return collector::bytes(graph, plan.quantities().size(), count) + links;
}

}  // namespace

fit_plan::fit_plan(const simple_graph& given, method how, const options& asked)
    : entry(estimator_of(how)),
      graph(entry.fitted_form(given)),
      settings(asked),
      ignores_directions(graph.shape() != given.shape()) {
  require_fittable(graph);
}

bool fit_plan::ranks_candidates() const {
  return entry.id == method::stacked ? has_too_many_pairs(graph) : graph.vertex_count() > max_dense_vertices;
}

std::vector<quantity> fit_plan::quantities() const {
  const bool interval = settings.interval != interval_kind::none;
  std::vector<quantity> held = {quantity::probability};
  if (interval) held.insert(held.end(), {quantity::lower, quantity::upper, quantity::standard_error});
  if (diagnoses_neighbourhoods()) held.push_back(quantity::neighbours);
  if (settings.diagnostics && interval) held.push_back(quantity::bias_allowance);
  if (diagnoses_neighbourhoods()) held.push_back(quantity::berry_esseen);
  return held;
}

std::vector<vertex_pair> fit_plan::edges() const {
  return lists_edges_both_ways(*this) ? entries_of(graph.lists()) : graph.edges();
}

std::size_t fit_plan::bytes(const pair_selection& pairs) const {
  std::size_t arrays = result_bytes(*this, pairs) + entry.memory(graph, settings);
  if (calibrates()) arrays += error_sources::memory_needed(graph);
  if (needs_sides()) arrays += sided_quantity_bytes(graph, settings);
  if (entry.id == method::loo || entry.id == method::blended || entry.id == method::classical)
    arrays = smoother::bytes(graph, settings, arrays, needs_sides());

  // Each large array ends in a partly used huge page, and malloc keeps some of what the small ones free.
  constexpr std::size_t most_slack = std::size_t{32} << 20U;
  return arrays + std::min(arrays / 4, most_slack);
}

void fit_plan::require(std::size_t bytes) const {
  require_memory(bytes, fmt::format("a fit of {} vertices", graph.vertex_count()));
}

void fit_plan::require_all_pairs() const {
  const message fewer = say("{}, a list of pairs, or {}", option("pairs", "edges"), option("ranking"));
  require_matrix_limit(graph.domain(), "a fit of all pairs", fewer);
  try {
    require_memory(result_bytes(*this, all_pairs),
                   fmt::format("a fit of all pairs of {} vertices", graph.vertex_count()));
  } catch (const limit_error& error) {
    throw limit_error(say("{}: use {}", error.why(), fewer));
  }
}

}  // namespace edgeprob::detail
