#pragma once

#include "estimators/features/feature_group.hpp"

namespace edgeprob::detail {

/// What the vertices whose edges are most like one end's say of the other end, for each end. This is
/// neighbourhood smoothing, and as in Aalipur & Kilby an edge's peers are chosen without that edge.
feature_group peer_features(const simple_graph& graph, bool large, const monitor& run);

}  // namespace edgeprob::detail
