#pragma once

// Stacking: a weighted mean of many predictors, with weights learned on hidden pairs. See docs/stacked.md.

#include "estimators/surface.hpp"

#include <edgeprob/simple_graph.hpp>
#include <edgeprob/summary.hpp>

#include <cstdint>
#include <memory>
#include <vector>

namespace edgeprob::detail {

struct stacked_fit {
  std::shared_ptr<const surface> estimate;  ///< No predictor that gives an edge its value has seen that edge.
  std::vector<stacking_weight> weights;
};

stacked_fit fit_stacked(const simple_graph& graph, std::uint64_t seed, const monitor& run = {});

/// Its peak, in bytes.
std::size_t stacked_memory_needed(const simple_graph& graph);

}  // namespace edgeprob::detail
