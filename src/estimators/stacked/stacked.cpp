#include "estimators/stacked/stacked.hpp"

#include "estimators/low_rank/low_rank.hpp"
#include "estimators/pair_evidence.hpp"
#include "estimators/stacked/learner.hpp"
#include "estimators/stacked/model_sum.hpp"
#include "estimators/stacked/newcomers.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

namespace edgeprob::detail {
namespace stacking {
namespace {

// Leads, in standard errors.
constexpr double clear_lead = 2.5;     ///< Of the learner over the models, at which they are given up.
constexpr double lead_over_noise = 3;  ///< Over the constant, below which there is taken to be no structure.
constexpr double lead_of_features = 1.5;  ///< With the vertices' features, over the learner without them.

/// A graph with more edges keeps the learner only where it clearly adds to the models, and has fewer folds.
constexpr std::size_t many_edges = 200'000;

pair_folds folds_of(const simple_graph& graph, std::uint64_t seed) {
  return {seed, hiding_purpose::tuning, graph.edge_count() > many_edges ? 0.2 : 0.1};
}

/// Features of the vertices that tell nothing would only add noise, so the learner is also trained without
/// them.
learner trained_on(const evidence& sample, link_features& features, std::uint64_t seed, const monitor& run) {
  learner structural(sample, features.structural(), seed, run);
  if (features.structural() == sample.features.cols()) return structural;
  learner informed(sample, sample.features.cols(), seed, run);
  if (lead_of(informed.held_out(), structural.held_out(), sample, {0, sample.cells.size()}) >
      lead_of_features)
    return informed;
  features.keep_structural();
  return structural;
}

struct verdict {
  predictor_weights weights = only(learned);
  predictor_weights models_alone = only(constant_candidate);  ///< The best mean without the learner.
  std::vector<fold_fits> fits = {};
};

/// Tries the models on the folds of the evidence, for as long as they may be of use.
verdict weigh(const simple_graph& graph, const pair_folds& folds, const evidence& sample,
              const learner& trained, std::uint64_t seed, const monitor& run) {
  verdict found;
  trial predictions(sample, trained.held_out());
  for (std::size_t fold = 0; fold < sample.folds.size(); ++fold) {
    found.fits.push_back(fit_candidates(graph, folds, fold, candidate_set().set(), seed, run));
    predictions.add(found.fits.back(), run);
    found.models_alone = predictions.best(candidate_count);
    if (predictions.lead(only(learned), found.models_alone) > clear_lead) return found;
  }
  found.weights = predictions.best(predictor_count);
  if (graph.edge_count() > many_edges && predictions.lead(found.weights, found.models_alone) < clear_lead)
    found.weights = found.models_alone;
  if (predictions.lead(found.weights, only(constant_candidate)) < lead_over_noise)
    found.weights = found.models_alone = only(constant_candidate);
  return found;
}

class stacked_surface final : public surface {
 public:
  stacked_surface(const simple_graph& graph, std::uint64_t seed, const monitor& run) : graph_(graph) {
    const auto likeness =
        graph.features().empty() ? nullptr : std::make_shared<const vertex_likeness>(graph, run);
    const pair_folds folds = folds_of(graph, seed);
    features_.emplace(graph, likeness, run);
    verdict found = [&] {
      const evidence sample(graph, folds, *features_, seed, run);
      learner_ = trained_on(sample, *features_, seed, run);
      return weigh(graph, folds, sample, *learner_, seed, run);
    }();
    if (likeness) newcomers_.emplace(graph, likeness);

    weights_ = found.weights.cast<float>().transpose();
    if (found.weights[learned] == 0) {
      features_.reset();
    } else if (graph.domain().unobserved_count() > 0) {
      observed_.emplace(graph);
      weights_.conservativeResize(2, predictor_count);
      weights_.row(1) = found.models_alone.cast<float>().transpose();
    }
    candidate_set wanted;
    for (std::size_t c = 0; c < candidate_count; ++c)
      wanted[c] = weights_.col(static_cast<Index>(c)).sum() > 0;
    models_.emplace(graph, folds, std::move(found.fits), wanted, seed, run);
  }

  /// By decreasing weight.
  std::vector<stacking_weight> named_weights() const {
    std::vector<stacking_weight> named;
    const double total = weights_.row(0).cast<double>().sum();
    for (Index p = 0; p < predictor_count; ++p)
      if (weights_(0, p) > 0)
        named.push_back(
            {p == learned ? "learned" : candidate_name(static_cast<std::size_t>(p)), weights_(0, p) / total});
    std::ranges::stable_sort(named, std::greater(), &stacking_weight::weight);
    return named;
  }

  buffer<float> evaluate(const pair_block& block) const override {
    const float_matrix models = models_->evaluate(block, weights_);
    float_row sum = models.row(0);
    if (features_) {
      float_row part = learner_->probabilities(features_->evaluate(block), block, graph_.lists());
      if (observed_) give_way(block, models.row(1), part);
      sum += weights_(0, learned) * part;
    }
    if (newcomers_) newcomers_->revise(block, sum);
    buffer<float> values(block.size());
    float_row::Map(values.data(), sum.size()) = sum.min(1.0F);
    return values;
  }

 private:
  /// The learner has met only observed pairs, and takes a lack of evidence for evidence of no edge. So on an
  /// unobserved pair with less evidence than those, it gives way to the models, which know what they have not
  /// seen.
  void give_way(const pair_block& block, const float_row& models, float_row& part) const {
    const buffer<float> observed = observed_->evaluate(block);
    block.for_each_in(graph_.domain().unobserved(), [&](Index at, auto...) {
      const float share = std::min(1.0F, observed[at] / observed_->typical());
      part[at] = models[at] + share * share * (part[at] - models[at]);
    });
  }

  simple_graph graph_;
  float_matrix
      weights_;  ///< Of the predictors. With `observed_`, a second row has those of the models alone.
  std::optional<link_features> features_;
  std::optional<learner> learner_;
  std::optional<model_sum> models_;
  std::optional<pair_evidence> observed_;
  std::optional<newcomers> newcomers_;
};

}  // namespace
}  // namespace stacking

stacked_fit fit_stacked(const simple_graph& graph, std::uint64_t seed, const monitor& run) {
  using namespace stacking;
  if (graph.edge_count() == 0 || graph.edge_count() == graph.pair_count()) {
    const float_matrix ones = float_matrix::Ones(static_cast<Index>(graph.vertex_count()), 1);
    return {std::make_unique<low_rank_surface>(graph.domain(),
                                               factored{static_cast<float>(graph.density()) * ones, ones}),
            {{candidate_name(constant_candidate), 1}}};
  }
  auto estimate = std::make_unique<stacked_surface>(graph, seed, run);
  std::vector<stacking_weight> weights = estimate->named_weights();
  return {std::move(estimate), std::move(weights)};
}

std::size_t stacked_memory_needed(const simple_graph& graph) {
  using namespace stacking;
  const std::size_t n = graph.vertex_count(), unobserved = graph.domain().unobserved().size();
  const bool directed = graph.domain().is_directed();
  std::size_t entries = 0;
  for (const vertex_feature& each : graph.features()) entries += each.entries.size();
  const std::size_t width = sizeof(float) * link_features::most(graph);

  // The features hold a bit matrix for each kind of path where they are many, and each vertex's peers. A
  // panel holds their values and the walks' sums. The evidence exists three times while it is whitened.
  const std::size_t paths = std::min(n * n / 8, 256 * (graph.lists().size() + unobserved));
  const std::size_t features =
      (directed ? 8 : 3) * (unobserved > 0 ? 2 : 1) * paths + (directed ? 5'000 : 2'500) * n + 64 * entries;
  const std::size_t panel = pair_block::height * (directed ? 2 : 1) * n * (width + 100);
  const std::size_t sample = evidence::expected_size(graph) * (3 * width + 250);

  // A fold in progress holds its graphs, and the eigensolver's basis.
  const std::size_t fold = 48 * graph.edge_count() + 8 * unobserved + 8'000 * n;
  return features + sample + pair_folds::usual_count * candidate_bytes() * n +
         thread_count() * (panel + fold);
}

}  // namespace edgeprob::detail
