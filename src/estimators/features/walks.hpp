#pragma once

// The walks of a small graph, a few whole rows at a time. Those of any length that avoid a pair follow from
// the whole graph's by the inverse of a 2 x 2 matrix.

#include "estimators/features/short_walks.hpp"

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

feature_group walk_features(const walk_graph& ground, const monitor& run);

}  // namespace edgeprob::detail
