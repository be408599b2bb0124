#pragma once

// Sums over the walks between a pair's ends, or from one end back to itself, that touch neither end on the
// way. Each vertex that a walk passes weighs one over its degree. Such walks cannot use the pair, and yet
// they follow from the whole graph's walks by the inverse of a 2 x 2 matrix. See docs/stacked.md.

#include "estimators/features/feature_group.hpp"

#include <complex>

namespace edgeprob::detail {

/// How far the walks go.
struct walk_reach {
  /// Long walks add little where the degrees are high, and cost most there.
  explicit walk_reach(const simple_graph& graph);

  /// Whether there are features beyond three steps.
  bool is_long() const { return steps > 3; }

  std::size_t steps;

  /// Each resolvent's ratio, as resolvent_series() takes it.
  double near;
  double far;
  std::complex<double> ridge;
};

/// Of a graph that is not directed. Its cells may be asked for either way round.
feature_group walk_features(const simple_graph& graph, const monitor& run);

/// Of a directed graph, for the walks that go along an arc and against one by turns.
feature_group alternating_walk_features(const simple_graph& graph, const monitor& run);

}  // namespace edgeprob::detail
