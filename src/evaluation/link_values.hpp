#pragma once

// Which pairs there are to rank, and their values.

#include "estimators/collector.hpp"
#include "estimators/surface.hpp"
#include "evaluation/candidates.hpp"
#include "evaluation/leaders.hpp"
#include "evaluation/link_chances.hpp"

#include <functional>
#include <optional>
#include <span>
#include <variant>

namespace edgeprob::detail {

using panel_function = std::function<buffer<float>(const pair_block&)>;

/// Where the probabilities come from.
struct link_values {
  const simple_graph& graph;
  std::variant<const surface*, const collector*> source;  ///< Of a collector, only the pairs held are ranked.

  /// Predictions of the edges that did not see them, in the order of edge_numbers. Where they are empty, the
  /// source's own values are such predictions.
  std::span<const float> edges;

  /// If set, only these of a surface's absent pairs are ranked.
  const candidate_search* candidates = nullptr;

  /// If set, it gives the source's values where all absent pairs are ranked, once for each panel.
  panel_function panels = {};
};

/// Null unless only some pairs have values.
const pair_index* list_of(const link_values& values);

using batch_function = std::function<void(std::span<scored_link>)>;

/// Calls visit(batch) in parallel, for batches that hold each pair in a state once, overall or `of` one
/// vertex.
void visit_pairs(const link_values& values, pair_state state, std::optional<vertex_id> of, const monitor& run,
                 const batch_function& visit);

/// Of the edges in each bin, as many as would be candidates if they were missing. A sample of them gives the
/// share.
score_counts within_reach(const link_values& values, score_counts edges, const monitor& run);

}  // namespace edgeprob::detail
