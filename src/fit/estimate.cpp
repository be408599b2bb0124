// From a method and its options to a result. docs/internals.md has a picture of the flow.

#include "fit/estimate.hpp"

#include "evaluation/candidates.hpp"
#include "evaluation/link_ranking.hpp"
#include "evaluation/scoring.hpp"
#include "fit/estimates_storage.hpp"
#include "fit/estimator_table.hpp"
#include "fit/fit_context.hpp"
#include "graph/checks.hpp"
#include "graph/entries.hpp"
#include "graph/large_graphs.hpp"
#include "intervals/calibrated.hpp"
#include "intervals/sided_quantities.hpp"
#include "support/message.hpp"

#include <edgeprob/errors.hpp>

#include <fmt/format.h>

#include <utility>

namespace edgeprob {
namespace {

using namespace detail;

/// What one call has to make, which its memory and its work both follow.
struct fit_plan {
  fit_plan(const simple_graph& given, method how, const options& asked)
      : entry(estimator_of(how)), graph(entry.fitted_form(given)), settings(asked) {
    require_fittable(graph);
  }

  bool leaves_pair_out() const { return entry.edges == edge_predictions::own_values; }
  bool calibrates() const { return settings.interval == interval_kind::calibrated; }

  /// The diagnostics of neighbourhoods describe only the methods that report the leave-one-out estimate.
  bool diagnoses_neighbourhoods() const { return settings.diagnostics && leaves_pair_out(); }
  bool needs_sides() const {
    return settings.one_sided || is_sided(settings.interval) || diagnoses_neighbourhoods();
  }

  std::vector<quantity> quantities() const {
    const bool interval = settings.interval != interval_kind::none;
    std::vector<quantity> held = {quantity::probability};
    if (interval) held.insert(held.end(), {quantity::lower, quantity::upper, quantity::standard_error});
    if (diagnoses_neighbourhoods()) held.push_back(quantity::neighbours);
    if (settings.diagnostics && interval) held.push_back(quantity::bias_allowance);
    if (diagnoses_neighbourhoods()) held.push_back(quantity::berry_esseen);
    return held;
  }

  /// The other methods give all pairs quickly, for as long as they can.
  std::optional<std::size_t> candidates(const ranked_pairs& request) const {
    const bool too_many =
        entry.id == method::stacked ? has_too_many_pairs(graph) : graph.vertex_count() > max_dense_vertices;
    return too_many ? candidates_wanted(graph, request) : std::nullopt;
  }

  bool lists_edges_both_ways() const { return settings.one_sided && is_triangular(graph.domain()); }

  std::vector<vertex_pair> edges() const {
    return lists_edges_both_ways() ? entries_of(graph.lists()) : graph.edges();
  }

  std::size_t result_bytes(const pair_selection& pairs) const {
    std::optional<std::size_t> count;
    std::size_t links = 0;
    if (const auto* const list = std::get_if<std::vector<vertex_pair>>(&pairs)) count = list->size();
    if (std::holds_alternative<edges_only_t>(pairs))
      count = graph.edge_count() * (lists_edges_both_ways() ? 2 : 1);
    if (const auto* const ranked = std::get_if<ranked_pairs>(&pairs)) {
      count = most_ranked_pairs(graph, *ranked);
      links = sizeof(ranked_link<>) * (2 * *count + (reads_edges(*ranked) ? graph.edge_count() : 0));
      if (const auto wanted = candidates(*ranked)) links += candidate_bytes(graph, *wanted);
    }
    return collector::bytes(graph, quantities().size(), count) + links;
  }

  std::size_t bytes(const pair_selection& pairs) const {
    std::size_t arrays = result_bytes(pairs) + entry.memory(graph, settings);
    if (calibrates()) arrays += error_sources::memory_needed(graph);
    if (needs_sides()) arrays += sided_quantity_bytes(graph, settings);
    if (entry.id == method::loo || entry.id == method::blended || entry.id == method::classical)
      arrays = smoother::bytes(graph, settings, arrays, needs_sides());

    // Each large array ends in a partly used huge page, and malloc keeps some of what the small ones free.
    constexpr std::size_t most_slack = std::size_t{32} << 20U;
    return arrays + std::min(arrays / 4, most_slack);
  }

  void require(std::size_t bytes) const {
    require_memory(bytes, fmt::format("a fit of {} vertices", graph.vertex_count()));
  }

  /// Throws limit_error, naming the ways to ask for fewer, if a result of all pairs is too large.
  void require_all_pairs() const {
    const message fewer = say("{}, a list of pairs, or {}", option("pairs", "edges"), option("ranking"));
    require_matrix_limit(graph.domain(), "a fit of all pairs", fewer);
    try {
      require_memory(result_bytes(all_pairs),
                     fmt::format("a fit of all pairs of {} vertices", graph.vertex_count()));
    } catch (const limit_error& error) {
      throw limit_error(say("{}: use {}", error.why(), fewer));
    }
  }

  const estimator& entry;
  simple_graph graph;
  const options& settings;
};

void collect(const surface& estimate, const std::optional<error_sources>& errors, double level,
             const panel_watcher& watcher, const monitor& run, collector& out) {
  out.collect(run, watcher != nullptr, [&](const pair_block& block, const collector::store_function& keep) {
    const auto store = [&](quantity which, const buffer<float>& values) {
      keep(which, values);
      if (watcher) watcher(which, block, values);
    };
    if (!errors) return store(quantity::probability, estimate.evaluate(block));
    const pair_traits pairs = errors->of_pairs(block);
    const interval_values values = calibrated_intervals(errors->of_fit(), pairs, level);
    store(quantity::probability, pairs.estimate);
    store(quantity::lower, values.lower);
    store(quantity::upper, values.upper);
    store(quantity::standard_error, values.standard_error);
    if (out.holds(quantity::bias_allowance)) store(quantity::bias_allowance, bias_allowance(values, level));
  });
}

/// One member of each missing link, and then of each spurious one.
template <class T>
std::vector<T> both_lists(const found_links& found, T scored_link::*member) {
  std::vector<T> all;
  all.reserve(found.missing.size() + found.spurious.size());
  for (const auto* const links : {&found.missing, &found.spurious})
    for (const scored_link& link : *links) all.push_back(link.*member);
  return all;
}

prediction_scores scores_of(const fit_plan& plan, const surface& estimate, const monitor& run) {
  if (plan.leaves_pair_out()) {
    score_sheet sheet;
    sheet.add(plan.graph, estimate, run);
    return sheet.scores();
  }
  const pair_folds folds(plan.settings.seed, hiding_purpose::scoring);
  return held_out_scores(plan.graph, folds, folds_to_score(plan.graph, folds),
                         refit_of(plan.entry.id, plan.settings, folds), run);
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

estimates detail::estimate_in_view(const simple_graph& graph, method how, const options& settings,
                                   const pair_selection& pairs, const panel_watcher& watcher) {
  validate(how, settings);
  const fit_plan plan(graph, how, settings);
  const auto* const ranked = std::get_if<ranked_pairs>(&pairs);
  if (ranked != nullptr) require_rankable(plan.graph, settings, *ranked);
  if (std::holds_alternative<all_pairs_t>(pairs)) plan.require_all_pairs();
  plan.require(plan.bytes(pairs));

  fit_context call{plan.graph, settings, {plan.graph, settings, plan.needs_sides()}};
  method_fit fit = plan.entry.fit(call);
  // The eigenvectors of usvt are now held, and their number was not known beforehand.
  if (how == method::usvt) plan.require(plan.bytes(pairs));

  std::vector<float> edge_values;
  found_links found;
  std::optional<std::vector<vertex_pair>> list;
  if (ranked != nullptr) {
    if (reads_edges(*ranked)) edge_values = held_out_edges(plan.graph, how, settings);
    found = find_links({plan.graph, fit.estimate.get(), edge_values, plan.candidates(*ranked)}, *ranked,
                       settings.level, call.run);
    list = both_lists(found, &scored_link::pair);
  }

  std::optional<error_sources> errors;
  if (plan.calibrates()) errors.emplace(plan.graph, fit.estimate, fit.weights, settings.seed, call.run);
  if (const auto* const given = std::get_if<std::vector<vertex_pair>>(&pairs)) list = *given;
  if (std::holds_alternative<edges_only_t>(pairs)) list = plan.edges();
  collector out(plan.graph, plan.quantities(), std::move(list), settings.one_sided);
  if (ranked != nullptr && !errors && !watcher && edge_values.empty()) {
    std::ranges::copy(both_lists(found, &scored_link::score), out.values(quantity::probability).begin());
  } else {
    collect(*fit.estimate, errors, settings.level, watcher, call.run, out);
  }
  if (plan.needs_sides()) store_sided_quantities(call.smoothing, settings, call.run, out);

  fit_summary summary{.method = how,
                      .interval = settings.interval,
                      .level = settings.level,
                      .one_sided = settings.one_sided,
                      .folded = plan.graph.folded(),
                      .shape = plan.graph.shape(),
                      .ignored_directions = plan.graph.shape() != graph.shape(),
                      .tuning = std::move(fit.tuning),
                      .weights = std::move(fit.weights)};
  if (plan.diagnoses_neighbourhoods()) summary.trimming = trimming_threshold(call.smoothing, settings.trim);
  if (settings.diagnostics || watcher) summary.held_out = scores_of(plan, *fit.estimate, call.run);

  options kept = settings;
  kept.stop = {};
  kept.on_progress = {};
  return estimates(std::make_shared<estimates::storage>(
      estimates::storage{std::move(out), std::move(summary), std::move(kept),
                         ranked != nullptr ? std::optional(*ranked) : std::nullopt, std::move(found),
                         std::holds_alternative<edges_only_t>(pairs)}));
}

std::size_t memory_needed(const simple_graph& graph, method how, const options& settings,
                          const pair_selection& pairs) {
  return fit_plan(graph, how, settings).bytes(pairs);
}

estimates estimate(const simple_graph& graph, method how, const options& settings,
                   const pair_selection& pairs) {
  return estimate_in_view(graph, how, settings, pairs, {});
}

tuning tune(const simple_graph& graph, const options& settings) {
  validate(method::loo, settings);
  require_dense_limit(graph.vertex_count(), "tuning the smoothers", "the default method, which needs none");
  const fit_plan plan(graph, method::loo, settings);
  plan.require(smoother::tuning_bytes(plan.graph, settings));
  return smoother(plan.graph, settings).tuning();
}

}  // namespace edgeprob
