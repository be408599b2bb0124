#include "intervals/error_sources.hpp"

#include "estimators/low_rank/low_rank.hpp"
#include "estimators/stacked/candidates.hpp"
#include "estimators/stacked/isolated_vertices.hpp"

#include <algorithm>

#include <utility>
#include <vector>

namespace edgeprob::detail {
namespace {

constexpr std::size_t sampled_edges = 512;

struct weighted_surface {
  std::shared_ptr<const surface> values;
  float weight;
};

/// The weighted sum of some surfaces, or of their squares.
class surface_sum final : public surface {
 public:
  surface_sum(std::vector<weighted_surface> terms, bool of_squares)
      : terms_(std::move(terms)), of_squares_(of_squares) {}

  buffer<float> evaluate(const pair_block& block) const override {
    buffer<float> sum(block.size());
    for (const weighted_surface& term : terms_) {
      std::ranges::transform(sum, term.values->evaluate(block), sum.begin(),
                             [weight = term.weight, squares = of_squares_](float so_far, float value) {
                               return so_far + weight * value * (squares ? value : 1);
                             });
    }
    return sum;
  }

 private:
  std::vector<weighted_surface> terms_;
  bool of_squares_;
};

std::vector<vertex_pair> evenly_spaced_edges(const simple_graph& graph) {
  const std::size_t stride = graph.edge_count() / sampled_edges + 1;
  std::vector<vertex_pair> edges;
  for (std::size_t i = 0, next = 0; i < graph.domain().rows(); ++i) {
    const std::span<const vertex_id> row = edges_in_row(graph, i);
    for (; next < row.size(); next += stride) edges.push_back({static_cast<vertex_id>(i), row[next]});
    next -= row.size();
  }
  return edges;
}

}  // namespace

error_sources::error_sources(simple_graph graph, std::shared_ptr<const surface> estimate,
                             std::span<const stacking_weight> weights, std::uint64_t seed, const monitor& run)
    : graph_(std::move(graph)), estimate_(std::move(estimate)), evidence_(graph_) {
  const auto isolated = isolated_vertices::unexpected_in(graph_);
  const simple_graph& core = isolated ? isolated->core() : graph_;
  const auto density = static_cast<float>(core.density()), pairs = static_cast<float>(core.pair_count());
  traits_.stacked = !weights.empty();
  traits_.margin = std::max(0.5F / (pairs + 2), 0.01F * density * (1 - density));
  traits_.partners = isolated ? pair_evidence(core).typical() : evidence_.typical();
  traits_.degree = density * traits_.partners;
  for (const stacking_weight& part : weights)
    traits_.undecided += static_cast<float>(part.weight * (1 - part.weight));

  const std::vector<stacking_weight> flexible = {{"graphon-48", 0.5}, {"dc-blocks-16", 0.5}};
  const auto models = stacking::fit_posteriors(core, weights.empty() ? flexible : weights, seed, run);
  for (const stacking::weighted_posterior& model : models) traits_.modelled += model.weight;
  std::vector<weighted_surface> means, squares;
  for (const stacking::weighted_posterior& model : models) {
    const float share = model.weight / traits_.modelled;

    means.push_back({std::make_shared<low_rank_surface>(core.domain(), model.posterior.mean()), share});
    squares.push_back(
        {std::make_shared<low_rank_surface>(core.domain(), model.posterior.mean_square()), share});
  }
  const auto moment = [&](const std::vector<weighted_surface>& terms, bool of_squares, int power) {
    const std::shared_ptr<const surface> sum = std::make_shared<surface_sum>(terms, of_squares);
    return isolated ? isolated->extended(sum, power, run) : sum;
  };
  mean_ = moment(means, false, 1);
  squared_mean_ = moment(means, true, 2);
  mean_square_ = moment(squares, false, 2);
  if (0 < density && density < 1) measure_edges(density, run);
}

// The mean of P over the edges is that of P^2 over all pairs, divided by the density. So the variance of P
// needs no visit to all pairs.
void error_sources::measure_edges(float density, const monitor& run) {
  const std::vector<vertex_pair> edges = evenly_spaced_edges(graph_);
  const auto on_edges = [&](const surface& of) -> float_column {
    return float_column::Map(values_at(of, graph_, edges, run).data(), std::ssize(edges));
  };
  const float_column estimate = on_edges(*estimate_), mean = on_edges(*mean_), middle = (estimate + mean) / 2;
  const float gain = estimate.sum() / static_cast<float>(edges.size() + 1) - density;
  traits_.explained = std::clamp(gain / (1 - density), 0.0F, 0.99F);
  const float_column squares =
      (on_edges(*mean_square_) - mean.square()).max(0.0F) + (estimate - mean).square();
  traits_.doubt = squares.sum() / ((middle * (1 - middle)).sum() + traits_.margin);
}

pair_traits error_sources::of_pairs(const pair_block& block) const {
  buffer<float> scarcity = evidence_.evaluate(block);
  for (const float typical = evidence_.typical(); float& each : scarcity) each = (typical + 1) / (each + 1);
  return {estimate_->evaluate(block),    mean_->evaluate(block), squared_mean_->evaluate(block),
          mean_square_->evaluate(block), std::move(scarcity),    block.states(graph_)};
}

std::size_t error_sources::memory_needed(const simple_graph& graph) {
  constexpr std::size_t panels = 11;
  // Few of the candidates have weight, but each has two moments.
  const auto isolated = isolated_vertices::unexpected_in(graph);
  const simple_graph& core = isolated ? isolated->core() : graph;
  const std::size_t n = std::min(graph.vertex_count(), max_dense_vertices);
  return stacking::candidate_bytes(core) * core.vertex_count() +
         panels * thread_count() * pair_block::height * n * sizeof(float) +
         (graph.domain().unobserved_count() > 0 ? bit_matrix::bytes(n) : 0);
}

}  // namespace edgeprob::detail
