#pragma once

// What stands in for the conductance on a large graph that is so sparse that three steps see little of it.

#include "estimators/features/feature_group.hpp"

namespace edgeprob::detail {

/// Whether a flow gets further than the short walks, in a graph that is not directed.
bool flows_reach_far(const simple_graph& graph);

/// Its cells may be asked for either way round.
feature_group flow_features(const simple_graph& graph);

}  // namespace edgeprob::detail
