#pragma once

#include "estimators/features/feature_group.hpp"

#include <memory>

namespace edgeprob::detail {

class vertex_likeness;

/// The likeness of the two ends, that of each to the other's neighbours, and the votes of their likest
/// vertices. `folded` is the graph without directions.
feature_group likeness_features(const simple_graph& folded, std::shared_ptr<const vertex_likeness> likeness,
                                const monitor& run);

}  // namespace edgeprob::detail
