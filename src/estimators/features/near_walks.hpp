#pragma once

#include "estimators/features/short_walks.hpp"

namespace edgeprob::detail {

/// The short walks of a large graph, which pass no hub.
feature_group near_walk_features(const walk_graph& ground, const monitor& run);

}  // namespace edgeprob::detail
