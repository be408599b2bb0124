#pragma once

#include "blocks/block_search.hpp"

#include <edgeprob/block_structure.hpp>

namespace edgeprob::detail {

/// The classes of fit_block_model(), with its checks and without its intervals.
block_partition find_classes(const simple_graph& graph, const block_model_options& settings);

}  // namespace edgeprob::detail
