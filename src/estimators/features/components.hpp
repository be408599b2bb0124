#pragma once

#include "estimators/features/feature_group.hpp"

namespace edgeprob::detail {

/// Whether no path joins the ends but the pair itself, and then the size of the smaller of their components.
/// Walks cannot tell that from a long distance. The graph is not directed, and its cells may be asked for
/// either way round.
feature_group component_features(const simple_graph& graph);

}  // namespace edgeprob::detail
