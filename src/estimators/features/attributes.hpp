#pragma once

#include "estimators/features/feature_group.hpp"

namespace edgeprob::detail {

/// Of numbers, and of categories.
inline constexpr std::size_t most_attributes = 12;

/// The vertices' features one by one, where they are few: a likeness over all of them cannot tell which ones
/// matter, nor that opposites attract. `folded` is the graph without directions.
std::vector<feature_group> attribute_features(const simple_graph& folded, const monitor& run);

}  // namespace edgeprob::detail
