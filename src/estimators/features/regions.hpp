#pragma once

// What stands in for the long walks on a large graph: whether a pair's ends lie in the same region of it.

#include "estimators/features/feature_group.hpp"

#include <cstdint>

namespace edgeprob::detail {

/// Of a graph that is not directed. Its cells may be asked for either way round.
feature_group region_features(const simple_graph& graph, std::uint64_t seed, const monitor& run);

}  // namespace edgeprob::detail
