#include "estimators/latent/latent_types.hpp"

#include "numerics/clusters.hpp"
#include "numerics/degrees.hpp"
#include "numerics/table_smoother.hpp"

#include <algorithm>
#include <cmath>

namespace edgeprob::detail {
namespace {

// EM is stopped early on purpose: left to run, it splits the types along the noise.
constexpr int free_rounds = 3;
constexpr int ordered_rounds = 4;

/// The sets of vertices that have types of their own.
std::vector<index_range> vertex_sets(const simple_graph& graph) {
  if (!graph.domain().is_bipartite()) return {{0, graph.vertex_count()}};
  return {row_side(graph).vertices, row_side(graph).partners};
}

/// The labels that label(positions of a set) gives each set.
template <class Label>
std::vector<Index> labels_by_set(const simple_graph& graph, const float_matrix& positions,
                                 const Label& label) {
  std::vector<Index> labels;
  for (const index_range set : vertex_sets(graph)) {
    const std::vector<Index> own = label(rows_of(positions, set));
    labels.insert(labels.end(), own.begin(), own.end());
  }
  return labels;
}

/// Q, with the expected counts of edges and pairs that it implies.
class memberships {
 public:
  memberships(const simple_graph& graph, const type_model& model, const std::vector<Index>& labels)
      : graph_(graph),
        model_(model),
        q_(float_matrix::Zero(std::ssize(labels), *std::max_element(labels.begin(), labels.end()) + 1)) {
    const expected_degrees degrees(graph);
    add_role(row_side(graph), degrees.out);
    if (!is_triangular(graph.domain())) add_role(column_side(graph), degrees.in);
    for (Index v = 0; v < q_.rows(); ++v) q_(v, labels[v]) = 1;
    count();
  }

  Index types() const { return q_.cols(); }
  bool plain() const { return model_.kind == block_kind::plain; }
  const float_matrix& pairs() const { return pairs_; }

  /// B, with `prior` pairs of the graph's density added to each block.
  float_matrix rates(float prior) const { return (edges_ + prior * density()) / (pairs_ + prior); }

  /// Keeps the logarithms of the rates finite.
  float_matrix bounded(const float_matrix& rates, float margin) const {
    const float_matrix positive = rates.max(std::max(margin * density(), 1e-9F));
    return plain() ? positive.min(1 - std::max(margin * (1 - density()), 1e-6F)) : positive;
  }

  /// The E step. The likelihood is Bernoulli's, or Poisson's under degree correction.
  void update(const float_matrix& rates, bool equally_common) {
    float_matrix per_pair = plain() ? float_matrix((1 - rates).log()) : float_matrix(-rates);
    float_matrix per_edge = plain() ? float_matrix(rates.log() - per_pair) : float_matrix(rates.log());
    float_matrix likelihood = float_matrix::Zero(q_.rows(), types());
    for (const role& each : roles_) {  // The partner's type is a column of B, and then a row.
      per_pair.transposeInPlace();
      per_edge.transposeInPlace();
      likelihood +=
          product(each.links, per_edge) + product(each.exposure, per_pair).colwise() * each.activity.mean;
    }
    for (const index_range set : vertex_sets(graph_)) {
      auto q = rows_of(q_, set);
      const float_row prior =
          equally_common ? float_row::Zero(types()) : float_row((column_sums(q) + 0.5F).log());
      q = rows_of(likelihood, set).rowwise() + prior;
      for (auto posterior : q.rowwise()) posterior -= posterior.maxCoeff();
      q = q.max(-25.0F).exp();
      normalise(q);
    }
    count();
  }

  /// The variance of one flip at each rate.
  float_matrix noise(const float_matrix& rates) const { return plain() ? rates * (1 - rates) : rates; }

  type_posterior posterior(const float_matrix& rates, const float_matrix& variances) const {
    return {q_, roles_.front().activity, roles_.back().activity, rates, variances};
  }

 private:
  /// The vertices as rows of A, or as its columns. An undirected graph has one role for both.
  struct role {
    graph_side side;
    type_posterior::activity activity;  ///< Its mean over the side is 1.
    float_matrix weighted = {};         ///< Q, each row times its activity.
    float_matrix links = {};            ///< A vertex's edges with each type.
    float_matrix exposure = {};  ///< Its observed pairs with each type, weighted by the partners' activity.
  };

  float density() const { return static_cast<float>(graph_.density()); }

  void add_role(const graph_side& side, const float_column& degrees) {
    float_column activity = float_column::Zero(degrees.size());
    auto own = rows_of(activity, side.vertices);
    own = plain() ? float_column::Ones(own.size()) : float_column(rows_of(degrees, side.vertices) + 0.5F);
    own /= own.mean();
    const float_column variance = (plain() ? 0 : 1 - density()) * activity.square() / (degrees + 0.5F);
    roles_.push_back({side, {activity, variance}});
  }

  static void normalise(Eigen::Ref<float_matrix> q) {
    for (auto posterior : q.rowwise()) posterior *= 1 / posterior.sum();
  }

  void count() {
    for (role& each : roles_) each.weighted = q_.colwise() * each.activity.mean;
    for (std::size_t r = 0; r < roles_.size(); ++r) {
      roles_[r].links = neighbour_sums(roles_[r].side.edges(), roles_[r].side.vertices, q_);
      roles_[r].exposure = observed_sums(roles_[r].side, roles_[roles_.size() - 1 - r].weighted);
    }
    edges_ = cross_product(q_, roles_.front().links);
    pairs_ = cross_product(roles_.front().weighted, roles_.front().exposure).max(0.0F);
  }

  const simple_graph& graph_;
  type_model model_;
  float_matrix q_;
  std::vector<role> roles_;
  float_matrix edges_;
  float_matrix pairs_;
};

}  // namespace

factored type_posterior::mean() const {
  return {product(types.colwise() * of_rows.mean, rates), types.colwise() * of_columns.mean};
}

factored type_posterior::mean_square() const {
  const auto weighted = [&](const activity& side) -> float_matrix {
    return types.colwise() * (side.mean.square() + side.variance);
  };
  // Rates were counted over uncertain types, which blurs them: by about as much as a second time would.
  const auto confusion = [&](const activity& side) -> float_matrix {
    const float_matrix counts = cross_product(types.colwise() * side.mean, types);
    return counts.colwise() / (counts.rowwise().sum() + 1e-9F);
  };
  const float_matrix blur =
      product(product(confusion(of_rows), rates), confusion(of_columns).transpose()) - rates;
  return {product(weighted(of_rows), rates.square() + rate_variances + blur.square()), weighted(of_columns)};
}

type_posterior fit_free_types(const simple_graph& graph, const float_matrix& positions,
                              const type_model& model, random_stream& random, const monitor& run) {
  memberships state(graph, model, labels_by_set(graph, positions, [&](const float_matrix& points) {
                      return clusters_of(points, std::clamp<Index>(points.rows() / 3, 1, model.types),
                                         random);
                    }));
  for (int round = 0; round < free_rounds && state.types() > 1; ++round) {
    run.check();
    state.update(state.bounded(state.rates(1), 0), false);
  }
  const float_matrix rates = state.rates(1);
  return state.posterior(rates, state.noise(rates) / (state.pairs() + 2));
}

type_posterior fit_ordered_types(const simple_graph& graph, const float_matrix& positions,
                                 const type_model& model, random_stream& random, const monitor& run) {
  const auto fewest = static_cast<Index>(std::min(graph.domain().rows(), graph.domain().columns()));
  const Index types = std::clamp<Index>(fewest / 4, 1, model.types);
  memberships state(graph, model, labels_by_set(graph, positions, [&](const float_matrix& points) {
                      std::vector<Index> labels = ranks_along_curve(points, random);
                      for (Index& label : labels) label = label * types / points.rows();
                      return labels;
                    }));

  constexpr float prior = 0.1F;
  const float_matrix raw = state.rates(prior);
  const table_smoother smooth(raw, (state.noise(raw) / state.pairs().max(1.0F)).mean());
  const float margin = 0.25F / state.pairs().mean();
  for (int round = 0;; ++round) {
    run.check();
    const float_matrix rates = state.bounded(smooth(state.rates(prior)), margin);
    if (round == ordered_rounds)
      return state.posterior(rates, float_matrix::Constant(types, types, smooth.variance()));
    state.update(rates, true);
  }
}

}  // namespace edgeprob::detail
