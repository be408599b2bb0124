#include "estimators/stacked/learner.hpp"

#include <algorithm>
#include <cmath>

namespace edgeprob::detail::stacking {
namespace {

constexpr std::size_t parts = 8;

/// On a graph with more pairs they take most of the time, and half of the members serve those that are not
/// edges.
constexpr std::size_t many_pairs = 4'000'000;

/// Two members steady an edge's value. With few edges they would take most of the time, and with very many
/// one is steady enough.
std::size_t members_of_a_part(double edges) { return edges > 2500 && edges < 50'000 ? 2 : 1; }

template <class Odds>
auto logistic(const Odds& log_odds) {
  return (1 + (-log_odds).min(60.0F).exp()).inverse();
}

/// With few edges the weights are held closer to 0, and need fewer steps.
perceptron_options options_for(double edges) {
  const auto scarcity = static_cast<float>(1 / std::sqrt(std::max(edges, 1.0) / 1000));
  return {
      .steps = static_cast<Index>(std::min(400 + 0.3 * edges, 2500.0)),
      .hidden_precision = 3.5F * scarcity,
      .linear_precision = 20 * scarcity,
      .whitening_floor = std::max(0.5F, 0.7F * scarcity),
      // The features are logarithms, and one edge changes a degree of d by 1 / d. Noise on that scale keeps
      // the learner from telling a vertex's edges by their lower degree, even where all degrees are alike.
      .least_variance = 0.8F,
      .jitter = 0.1F};
}

/// The columns of some features, in a matrix of their own.
template <class Features>
float_matrix columns_at(const Features& features, std::span<const Index> columns) {
  return features(Eigen::indexing::all, columns);
}

/// The noise in training and the mean of log odds both leave the probabilities a few percent low. This is
/// Newton's step to the log odds at which the pairs expect as many edges as they have.
float levelling_step(const evidence& sample, const float_column& predicted) {
  const Eigen::ArrayXd p = predicted.cast<double>(), weights = sample.weights({0, sample.cells.size()});
  return static_cast<float>((sample.labels.cast<double>().sum() - (weights * p).sum()) /
                            ((weights * p * (1 - p)).sum() + 10));
}

neighbour_lists edges_of(const evidence& sample) {
  neighbour_lists::builder edges(sample.domain.vertex_count());
  for (Index k = 0; k < sample.labels.size(); ++k)
    if (sample.labels[k] > 0) edges.add(sample.cells[k].u, sample.cells[k].v);
  return std::move(edges).build(false);
}

}  // namespace

learner::learner(const evidence& sample, Index inputs, std::uint64_t seed, const monitor& run)
    : parts_(seed, hiding_purpose::learning, 1.0 / parts),
      edges_(edges_of(sample)),
      held_out_(sample.labels.size()) {
  std::vector<std::vector<Index>> inside(parts), outside(parts);
  for (Index k = 0; k < held_out_.size(); ++k) {
    for (std::size_t part = 0, own = part_of(sample.cells[k]); part < parts; ++part)
      (part == own ? inside : outside)[part].push_back(k);
  }
  const perceptron_trainer trainer(sample.features.leftCols(inputs), sample.labels, -sample.chances.log(),
                                   options_for(sample.labels.sum()));
  const std::size_t each = members_of_a_part(sample.labels.sum());
  const std::vector<perceptron> members = run.map("learning", parts * each, [&](std::size_t member) {
    return trainer.train(outside[member % parts], random_stream(~seed, member), run);
  });
  whole_ = perceptron::mean_of(
      std::span(members).first(sample.domain.possible_count() > many_pairs ? parts / 2 : parts));
  float_column of_all(held_out_.size());
  without_part_ = run.map("learning", parts, [&](std::size_t part) {
    std::vector<perceptron> own;
    for (std::size_t member = part; member < members.size(); member += parts) own.push_back(members[member]);
    perceptron mean = perceptron::mean_of(own);
    const float_matrix features = columns_at(sample.features.leftCols(inputs).transpose(), inside[part]);
    held_out_(inside[part]) = logistic(mean.log_odds(features)).transpose();
    of_all(inside[part]) = logistic(whole_.log_odds(features)).transpose();
    return mean;
  });
  level_ = levelling_step(sample, (sample.labels > 0).select(held_out_, of_all));
}

float_row learner::probabilities(const float_matrix& features, const pair_block& block) const {
  float_row odds = whole_.log_odds(features);
  std::vector<std::vector<Index>> inside(parts);
  block.for_each_in(edges_, [&](Index at, vertex_id i, vertex_id j) {
    inside[part_of({i, j})].push_back(at);
  });
  for (std::size_t part = 0; part < parts; ++part)
    odds(inside[part]) = without_part_[part].log_odds(columns_at(features, inside[part]));
  return logistic(odds + level_);
}

}  // namespace edgeprob::detail::stacking
