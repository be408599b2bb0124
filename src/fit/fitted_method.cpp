#include "fit/fitted_method.hpp"

#include "evaluation/scoring.hpp"
#include "fit/estimate.hpp"
#include "intervals/calibrated.hpp"

#include <utility>

namespace edgeprob::detail {
namespace {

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

fitted_method::fitted_method(const fit_plan& plan, std::size_t bytes)
    : plan_(plan), call_{plan.graph, plan.settings, {plan.graph, plan.settings, plan.needs_sides()}} {
  plan.require(bytes);
  fit_ = plan.entry.fit(call_);
  // The eigenvectors of usvt are now held, and their number was not known beforehand.
  if (plan.entry.id == method::usvt) plan.require(bytes);
  if (plan.calibrates()) errors_.emplace(plan.graph, fit_.estimate, fit_.weights, plan.settings.seed, run());
}

found_links fitted_method::rank(const ranked_pairs& request, std::span<const float> edges,
                                const link_extras& extras) const {
  std::optional<candidate_search> candidates;
  if (const auto wanted = candidates_wanted(plan_.graph, request);
      wanted && wants_missing(request) && ranks_absent(plan_.graph.domain(), request) && !extras.panels &&
      plan_.ranks_candidates()) {
    candidates.emplace(plan_.graph, *fit_.estimate, std::max(*wanted, extras.of_each_vertex),
                       extras.of_each_vertex > 0);
  }
  return find_links(
      {plan_.graph, fit_.estimate.get(), edges, candidates ? &*candidates : nullptr, extras.panels}, request,
      plan_.settings.level, run(), extras);
}

void fitted_method::evaluate(const pair_block& block, const collector::store_function& store) const {
  if (!errors_) return store(quantity::probability, fit_.estimate->evaluate(block));
  const double level = plan_.settings.level;
  const pair_traits pairs = errors_->of_pairs(block);
  const interval_values values = calibrated_intervals(errors_->of_fit(), pairs, level);
  store(quantity::probability, pairs.estimate);
  store(quantity::lower, values.lower);
  store(quantity::upper, values.upper);
  store(quantity::standard_error, values.standard_error);
  if (plan_.settings.diagnostics) store(quantity::bias_allowance, bias_allowance(values, level));
}

collector fitted_method::collect(std::optional<std::vector<vertex_pair>> list) {
  collector out(plan_.graph, plan_.quantities(), std::move(list), plan_.settings.one_sided);
  out.collect(run(), [&](const pair_block& block, const auto& store) { evaluate(block, store); });
  if (plan_.needs_sides()) store_sided_quantities(call_.smoothing, plan_.settings, run(), out);
  return out;
}

fit_summary fitted_method::summary(bool with_scores) {
  const options& settings = plan_.settings;
  fit_summary summary{.method = plan_.entry.id,
                      .interval = settings.interval,
                      .level = settings.level,
                      .one_sided = settings.one_sided,
                      .folded = plan_.graph.folded(),
                      .shape = plan_.graph.shape(),
                      .ignored_directions = plan_.ignores_directions,
                      .tuning = fit_.tuning,
                      .weights = fit_.weights};
  if (plan_.diagnoses_neighbourhoods()) summary.trimming = trimming_threshold(call_.smoothing, settings.trim);
  if (with_scores) summary.held_out = scores_of(plan_, *fit_.estimate, run());
  return summary;
}

}  // namespace edgeprob::detail
