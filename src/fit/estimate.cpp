// From a method and its options to a result. docs/internals.md has a picture of the flow.

#include "fit/estimate.hpp"

#include "fit/estimates_storage.hpp"
#include "fit/fitted_method.hpp"
#include "graph/checks.hpp"

#include <utility>

namespace edgeprob {
namespace {

using namespace detail;

/// One member of each missing link, and then of each spurious one.
template <class T>
std::vector<T> both_lists(const found_links& found, T scored_link::*member) {
  std::vector<T> all;
  all.reserve(found.missing.size() + found.spurious.size());
  for (const auto* const links : {&found.missing, &found.spurious})
    for (const scored_link& link : *links) all.push_back(link.*member);
  return all;
}

/// A ranking has the probabilities already, unless its edges' values come from other fits.
collector ranked_values(const fit_plan& plan, fitted_method& fit, const found_links& found, bool refitted) {
  std::vector<vertex_pair> list = both_lists(found, &scored_link::pair);
  if (refitted || plan.quantities().size() > 1) return fit.collect(std::move(list));
  collector out(plan.graph, plan.quantities(), std::move(list), false);
  std::ranges::copy(both_lists(found, &scored_link::score), out.values(quantity::probability).begin());
  return out;
}

/// Nothing for all pairs.
std::optional<std::vector<vertex_pair>> list_for(const fit_plan& plan, const pair_selection& pairs) {
  if (const auto* const given = std::get_if<std::vector<vertex_pair>>(&pairs)) return *given;
  if (std::holds_alternative<edges_only_t>(pairs)) return plan.edges();
  return std::nullopt;
}

}  // namespace

options detail::bare(options settings) {
  settings.interval = interval_kind::none;
  settings.diagnostics = false;
  settings.one_sided = false;
  return settings;
}

std::shared_ptr<const surface> detail::estimated_surface(const simple_graph& graph, method how,
                                                         const options& settings) {
  const options alone = bare(settings);
  const fit_plan plan(graph, how, alone);
  plan.require(plan.bytes(ranked_pairs{}));
  fit_context call{plan.graph, alone};
  return plan.entry.fit(call).estimate;
}

refit_function detail::refit_of(method how, const options& settings, const pair_folds& folds) {
  options thinned = settings;
  if (thinned.threshold) *thinned.threshold *= folds.kept();  // as the eigenvalues shrink
  return [=](const simple_graph& rest) { return estimated_surface(rest, how, thinned); };
}

std::vector<float> detail::held_out_edges(const simple_graph& graph, method how, const options& settings) {
  if (estimator_of(how).edges != edge_predictions::by_refitting) return {};
  const pair_folds folds(settings.seed, hiding_purpose::scoring);
  return held_out_edges(graph, folds, refit_of(how, settings, folds), {settings.stop, settings.on_progress});
}

std::size_t memory_needed(const simple_graph& graph, method how, const options& settings,
                          const pair_selection& pairs) {
  return fit_plan(graph, how, settings).bytes(pairs);
}

estimates estimate(const simple_graph& graph, method how, const options& settings,
                   const pair_selection& pairs) {
  validate(how, settings);
  const fit_plan plan(graph, how, settings);
  const auto* const ranked = std::get_if<ranked_pairs>(&pairs);
  if (ranked != nullptr) require_rankable(plan.graph, settings, *ranked);
  if (std::holds_alternative<all_pairs_t>(pairs)) plan.require_all_pairs();
  fitted_method fit(plan, plan.bytes(pairs));

  std::vector<float> edges;
  found_links found;
  if (ranked != nullptr) {
    if (reads_edges(*ranked)) edges = held_out_edges(plan.graph, how, settings);
    found = fit.rank(*ranked, edges);
  }
  collector held = ranked != nullptr ? ranked_values(plan, fit, found, !edges.empty())
                                     : fit.collect(list_for(plan, pairs));

  options kept = settings;
  kept.stop = {};
  kept.on_progress = {};
  return estimates(std::make_shared<estimates::storage>(
      estimates::storage{std::move(held), fit.summary(settings.diagnostics), std::move(kept),
                         ranked != nullptr ? std::optional(*ranked) : std::nullopt, std::move(found),
                         std::holds_alternative<edges_only_t>(pairs)}));
}

tuning tune(const simple_graph& graph, const options& settings) {
  validate(method::loo, settings);
  require_dense_limit(graph.vertex_count(), "tuning the smoothers", "the default method, which needs none");
  const fit_plan plan(graph, method::loo, settings);
  plan.require(smoother::tuning_bytes(plan.graph, settings));
  return smoother(plan.graph, settings).tuning();
}

}  // namespace edgeprob
