#pragma once

#include "estimators/features/feature_group.hpp"

namespace edgeprob::detail {

/// The edges in a pair's row and in its column, and the mean logarithm of the degrees that they lead to.
/// Where pairs are unobserved, also the share of the row and of the column that was observed.
feature_group degree_features(const simple_graph& graph);

}  // namespace edgeprob::detail
