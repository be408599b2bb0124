#include "estimators/stacked/stacked.hpp"

#include "estimators/low_rank/low_rank.hpp"
#include "estimators/pair_evidence.hpp"
#include "estimators/stacked/isolated_vertices.hpp"
#include "estimators/stacked/learner.hpp"
#include "estimators/stacked/model_sum.hpp"
#include "estimators/stacked/newcomers.hpp"
#include "estimators/stacked/trial.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace edgeprob::detail {
namespace stacking {
namespace {

// Leads in held-out error, in standard errors.
constexpr double clear_lead = 2.5;  ///< Of the learner over the models, at which they are given up.
constexpr double final_lead =
    0.5;  ///< The same after the last fold. A share for them would mostly add noise.
constexpr double lead_over_noise = 2;     ///< Over the constant, below which there is no structure.
constexpr double lead_of_features = 1.5;  ///< With the vertices' features, over the learner without them.

/// A graph with more edges has fewer folds, and keeps the learner only where it clearly adds to the models.
constexpr std::size_t many_edges = 200'000;

pair_folds folds_for(const simple_graph& graph, std::uint64_t seed) {
  return {seed, hiding_purpose::tuning, graph.edge_count() > many_edges ? 0.2 : 0.1};
}

/// The learner, with what it reads.
struct learned_predictor {
  float_row evaluate(const pair_block& block) const {
    return trained.probabilities(features.evaluate(block), block);
  }

  link_features features;
  learner trained;
};

/// Features of the vertices that tell nothing would only add noise, so the learner is also trained without
/// them.
learned_predictor learn(link_features features, const evidence& sample, std::uint64_t seed,
                        const monitor& run) {
  learner structural(sample, features.structural(), seed, run);
  if (features.structural() < sample.features.cols()) {
    learner informed(sample, sample.features.cols(), seed, run);
    if (relative_lead(informed.held_out(), structural.held_out(), sample) > lead_of_features)
      return {std::move(features), std::move(informed)};
    features.keep_structural();
  }
  return {std::move(features), std::move(structural)};
}

struct stack {
  learned_predictor learner;
  predictor_weights weights = only(learned);
  predictor_weights models_alone = only(constant_candidate);  ///< The best mean without the learner.
  std::vector<fold_fits> fits = {};                           ///< Of the folds that were tried.
};

/// How much more likely the learner finds a typical edge than its degrees alone do.
double gain_over_degrees(const simple_graph& graph, const evidence& sample, const learner& trained) {
  const auto ends = static_cast<double>(graph.edge_count() * (is_triangular(graph.domain()) ? 2 : 1));
  double logs = 0;
  for (Index k = 0; k < sample.labels.size(); ++k) {
    const auto [i, j] = sample.cells[k];
    const auto degrees = static_cast<double>(graph.degree(i) * graph.lists_into()[j].size());
    if (sample.labels[k] > 0) logs += std::log(trained.held_out()[k] / std::min(degrees / ends, 1.0));
  }
  return std::exp(logs / std::max(sample.labels.sum(), 1.0F));
}

/// The models are tried one fold after another, for as long as they may be of use. Where pairs are unobserved
/// they have work in any case.
stack train(const simple_graph& graph, link_features features, const pair_folds& folds, std::uint64_t seed,
            const monitor& run) {
  const evidence sample(graph, folds, features, seed, run);
  stack found{learn(std::move(features), sample, seed, run)};
  trial predictions(sample, found.learner.trained.held_out());
  const candidate_set wanted = candidates_for(graph, gain_over_degrees(graph, sample, found.learner.trained));
  double lead = 0;
  while (found.fits.size() < sample.folds.size() &&
         (lead < clear_lead || graph.domain().unobserved_count() > 0)) {
    found.fits.push_back(fit_candidates(graph, folds, found.fits.size(), wanted, seed, run));
    predictions.add(found.fits.back(), run);
    found.models_alone = predictions.best(candidate_count);
    lead = std::min(predictions.lead(only(learned), found.models_alone),
                    predictions.lead_over_constant(only(learned)));
  }
  if (lead >= clear_lead) return found;

  if (lead < final_lead) found.weights = predictions.best(predictor_count);
  if (graph.edge_count() > many_edges && predictions.lead(found.weights, found.models_alone) < clear_lead)
    found.weights = found.models_alone;
  if (predictions.lead_over_constant(found.weights) < lead_over_noise)
    found.weights = only(constant_candidate);
  return found;
}

/// By decreasing weight.
std::vector<stacking_weight> named(const predictor_weights& weights) {
  std::vector<stacking_weight> all;
  for (Index p = 0; p < predictor_count; ++p)
    if (weights[p] > 0)
      all.push_back({p == learned ? "learned" : candidate_name(static_cast<std::size_t>(p)), weights[p]});
  std::stable_sort(all.begin(), all.end(), [](const auto& a, const auto& b) { return a.weight > b.weight; });
  return all;
}

/// The learner has met only observed pairs, and takes a lack of evidence for evidence of no edge. So on an
/// unobserved pair with less evidence than those, it gives way to the models, which know what they have not
/// seen.
bool gives_way(const simple_graph& graph, const stack& trained) {
  return trained.weights[learned] > 0 && graph.domain().unobserved_count() > 0;
}

float_matrix sums_wanted(const simple_graph& graph, const stack& trained) {
  float_matrix both(2, candidate_count);
  both << trained.weights.head(candidate_count).cast<float>().transpose(),
      trained.models_alone.head(candidate_count).cast<float>().transpose();
  return both.topRows(gives_way(graph, trained) ? 2 : 1);
}

class stacked_surface final : public surface {
 public:
  stacked_surface(const simple_graph& graph, stack trained, const pair_folds& folds,
                  const std::shared_ptr<const vertex_likeness>& likeness, std::uint64_t seed,
                  const monitor& run)
      : graph_(graph),
        models_(graph, folds, std::move(trained.fits), sums_wanted(graph, trained), seed, run),
        learned_weight_(static_cast<float>(trained.weights[learned])) {
    if (gives_way(graph, trained)) observed_.emplace(graph);
    if (learned_weight_ > 0) learner_ = std::move(trained.learner);
    if (likeness) newcomers_.emplace(graph, likeness);
  }

  buffer<float> evaluate(const pair_block& block) const override {
    const float_matrix models = models_.evaluate(block);
    float_row sum = models.row(0);
    if (learner_) {
      float_row part = learner_->evaluate(block);
      if (observed_) give_way(block, models.row(1), part);
      sum += learned_weight_ * part;
    }
    if (newcomers_) newcomers_->revise(block, sum);
    buffer<float> values(block.size());
    float_row::Map(values.data(), sum.size()) = sum.min(1.0F);
    return values;
  }

  std::span<const vertex_id> vertices_like(std::size_t vertex) const override {
    return newcomers_ ? newcomers_->likeness().likest(vertex) : std::span<const vertex_id>();
  }

 private:
  void give_way(const pair_block& block, const float_row& models, float_row& part) const {
    const buffer<float> observed = observed_->evaluate(block);
    block.for_each_in(graph_.domain().unobserved(), [&](Index at, auto...) {
      const float share = std::min(1.0F, observed[at] / observed_->typical());
      part[at] = models[at] + share * share * (part[at] - models[at]);
    });
  }

  simple_graph graph_;
  model_sum models_;
  float learned_weight_;
  std::optional<learned_predictor> learner_;
  std::optional<pair_evidence> observed_;
  std::optional<newcomers> newcomers_;
};

stacked_fit constant_fit(const simple_graph& graph) {
  const float_matrix ones = float_matrix::Ones(static_cast<Index>(graph.vertex_count()), 1);
  return {std::make_unique<low_rank_surface>(graph.domain(),
                                             factored{static_cast<float>(graph.density()) * ones, ones}),
          named(only(constant_candidate))};
}

stacked_fit fit_core(const simple_graph& graph, std::uint64_t seed, const monitor& run) {
  const auto likeness =
      graph.features().empty() ? nullptr : std::make_shared<const vertex_likeness>(graph, run);
  const pair_folds folds = folds_for(graph, seed);
  stack trained = train(graph, link_features(graph, likeness, seed, run), folds, seed, run);
  if (trained.weights[constant_candidate] == 1) return constant_fit(graph);
  std::vector<stacking_weight> weights = named(trained.weights);
  return {std::make_unique<stacked_surface>(graph, std::move(trained), folds, likeness, seed, run),
          std::move(weights)};
}

}  // namespace
}  // namespace stacking

stacked_fit fit_stacked(const simple_graph& graph, std::uint64_t seed, const monitor& run) {
  if (graph.edge_count() == 0 || graph.edge_count() == graph.pair_count())
    return stacking::constant_fit(graph);
  const auto isolated = isolated_vertices::unexpected_in(graph);
  stacked_fit fit = stacking::fit_core(isolated ? isolated->core() : graph, seed, run);
  if (isolated) fit.estimate = isolated->extended(std::move(fit.estimate), 1, run);
  return fit;
}

std::size_t stacked_memory_needed(const simple_graph& given) {
  using namespace stacking;
  const auto isolated = isolated_vertices::unexpected_in(given);
  const simple_graph& graph = isolated ? isolated->core() : given;
  const std::size_t n = graph.vertex_count(), m = graph.edge_count(),
                    unobserved = graph.domain().unobserved().size();
  const bool directed = graph.domain().is_directed(), large = is_large(graph);
  std::size_t entries = 0;
  for (const vertex_feature& each : graph.features()) entries += each.entries.size();
  const std::size_t width = sizeof(float) * link_features::most(graph);

  // The features hold each vertex's peers and regions, each edge's votes, and on a small graph a bit matrix
  // for each kind of path where they are many. The evidence exists three times while it is whitened.
  const std::size_t paths = large ? 0 : std::min(n * n / 8, 256 * (graph.lists().size() + unobserved));
  const std::size_t features = (directed ? 8 : 3) * (unobserved > 0 ? 2 : 1) * paths +
                               (directed ? 2 : 1) * ((entries > 0 ? 2'500 : 1'300) * n + 64 * m) +
                               64 * entries;
  const std::size_t sample = evidence::expected_size(graph) * (3 * width + 250);

  // Each thread has the values and sums of a panel, or a few sums for each vertex. A fold in progress holds
  // its graphs, and the eigensolver's basis.
  const std::size_t block = large ? 64 * n : pair_block::height * (directed ? 2 : 1) * n * (width + 100);
  const std::size_t fold = 48 * m + 8 * unobserved + (large ? 600 : 8'000) * n;

  // The folds that are tried have every model, and the others only the few that got weight.
  const std::size_t folds = folds_for(graph, 0).count(),
                    tried = evidence::fold_count(graph, folds_for(graph, 0));
  const std::size_t models = (3 * tried + folds) * candidate_bytes(graph) * n / 4;
  return features + sample + models + thread_count() * block + std::min(thread_count(), folds) * fold;
}

}  // namespace edgeprob::detail
