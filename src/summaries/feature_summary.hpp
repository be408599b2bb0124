#pragma once

// Which features of the vertices were read, and as what.

#include "support/json.hpp"

#include <edgeprob/vertex_feature.hpp>

#include <span>
#include <string>

namespace edgeprob::detail {

/// A line of a network's summary; empty if there are none.
std::string features_text(std::span<const vertex_feature> features);

json features_json(std::span<const vertex_feature> features);

}  // namespace edgeprob::detail
