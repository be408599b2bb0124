#include "fit/estimator_table.hpp"

#include "blocks/block_structure.hpp"
#include "estimators/blended/blended.hpp"
#include "estimators/blended/closure.hpp"
#include "estimators/blocks/block_surface.hpp"
#include "estimators/low_rank/low_rank.hpp"
#include "estimators/refined/refined_tuning.hpp"
#include "estimators/stacked/stacked.hpp"
#include "fit/fit_context.hpp"
#include "graph/checks.hpp"
#include "support/message.hpp"

#include <edgeprob/errors.hpp>
#include <edgeprob/names.hpp>

#include <stdexcept>
#include <utility>

namespace edgeprob::detail {
namespace {

/// What these take is small, or is checked as they go.
std::size_t no_more(const simple_graph& /*graph*/, const options& /*settings*/) { return 0; }

method_fit low_rank(const fit_context& call, factored factors) {
  return {std::make_shared<low_rank_surface>(call.graph.domain(), std::move(factors))};
}

method_fit fit_blended(fit_context& call) {
  const auto& smoothed =
      call.smoothing.leave_one_out();  // First, so that the engine's memory is free for the rest.
  const tuning& sizes = call.smoothing.tuning();
  return {
      std::make_shared<blended_surface>(call.graph, smoothed, sizes.neighbours,
                                        std::make_shared<closure_surface>(call.graph, call.run), call.run),
      sizes};
}

std::vector<estimator> all_estimators() {
  return {
      {method::blended,
       forms::plain,
       growth::with_pairs,
       edge_predictions::own_values,
       {"neighbors", "grid", "folds", "trim"},
       [](const simple_graph& graph, const options& /*settings*/) {
         return closure_surface::memory_needed(graph);
       },
       fit_blended},
      {method::loo,
       forms::every_shape,
       growth::with_pairs,
       edge_predictions::own_values,
       {"neighbors", "grid", "folds", "trim", "one_sided"},
       no_more,
       [](fit_context& call) -> method_fit {
         return {call.smoothing.leave_one_out(), call.smoothing.tuning()};
       }},
      {method::classical,
       forms::every_shape,
       growth::with_pairs,
       edge_predictions::by_refitting,
       {"neighbors", "grid", "folds"},
       no_more,
       [](fit_context& call) -> method_fit {
         return {call.smoothing.classical(), call.smoothing.tuning()};
       }},
      {method::usvt,
       forms::every_shape,
       growth::with_pairs,
       edge_predictions::by_refitting,
       {"threshold"},
       no_more,
       [](fit_context& call) {
         return low_rank(call, fit_usvt(call.graph, call.settings.threshold, call.run));
       }},
      {method::spectral,
       forms::unobserved_too,
       growth::with_edges,
       edge_predictions::by_refitting,
       {},
       [](const simple_graph& graph, const options& /*settings*/) { return spectral_memory_needed(graph); },
       [](fit_context& call) { return low_rank(call, fit_spectral(call.graph, call.run)); }},
      {method::refined,
       forms::plain,
       growth::with_pairs,
       edge_predictions::by_refitting,
       {"neighbors", "grid"},
       refined_memory_needed,
       [](fit_context& call) -> method_fit {
         refined_fit fit = fit_refined(call.graph, call.settings, call.run);
         return {std::move(fit.estimate), std::move(fit.size)};
       }},
      {method::stacked,
       forms::unobserved_too,
       growth::with_edges,
       edge_predictions::own_on_edges,
       {},
       [](const simple_graph& graph, const options& /*settings*/) { return stacked_memory_needed(graph); },
       [](fit_context& call) -> method_fit {
         stacked_fit fit = fit_stacked(call.graph, call.settings.seed, call.run);
         return {std::move(fit.estimate), {}, std::move(fit.weights)};
       },
       true},
      {method::blocks,
       forms::unobserved_too,
       growth::with_edges,
       edge_predictions::by_refitting,
       {"classes", "model"},
       [](const simple_graph& graph, const options& settings) {
         return search_memory_needed(graph, settings.classes.value_or(block_model_options().max_classes));
       },
       [](fit_context& call) -> method_fit {
         return {std::make_shared<block_surface>(call.graph, call.settings)};
       }},
  };
}

}  // namespace

bool estimator::has_form_for(const pair_domain& domain) const {
  if (domain.unobserved_count() > 0) return forms == detail::forms::unobserved_too;
  return domain.is_plain() || forms != detail::forms::plain;
}

bool estimator::takes_size_of(const pair_domain& domain) const {
  return growth == detail::growth::with_edges || domain.vertex_count() <= max_dense_vertices;
}

simple_graph estimator::fitted_form(const simple_graph& graph) const {
  if (!graph.features().empty() && !reads_features) {
    throw option_error(say("the method {} reads no features of vertices: leave them out, or use {}",
                           name_of(id), option("method", name_of(method::stacked))));
  }
  const pair_domain& domain = graph.domain();
  if (has_form_for(domain) && takes_size_of(domain)) return graph;
  message instead = option("method", name_of(method::stacked)) + " (the default for it), or one of";
  const char* separator = " ";
  for (const estimator& other : estimator_table()) {
    if (other.id == method::stacked || !other.has_form_for(domain) || !other.takes_size_of(domain)) continue;
    instead += say("{}{}", std::exchange(separator, ", "), name_of(other.id));
  }
  const std::string job = "the method " + std::string(name_of(id));
  if (growth == detail::growth::with_pairs) require_dense_limit(graph.vertex_count(), job, instead);
  return plain_form(graph, job, instead);
}

std::span<const estimator> estimator_table() {
  static const std::vector<estimator> table = all_estimators();
  return table;
}

const estimator& estimator_of(method how) {
  const auto position = static_cast<std::size_t>(how);
  if (position >= estimator_table().size()) throw std::invalid_argument("there is no such method");
  return estimator_table()[position];
}

}  // namespace edgeprob::detail
