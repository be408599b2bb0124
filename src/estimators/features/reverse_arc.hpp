#pragma once

#include "estimators/features/feature_group.hpp"

namespace edgeprob::detail {

/// For the arc (i, j): whether (j, i) is there, how many other arcs run against the pair's direction at each
/// end, by how many those along it outnumber them, and how many of each end's other pairs are joined both
/// ways.
feature_group reverse_arc_features(const simple_graph& graph);

}  // namespace edgeprob::detail
