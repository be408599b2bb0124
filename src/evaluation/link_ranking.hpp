#pragma once

// The likeliest missing links and the least likely edges. See docs/links.md.

#include "estimators/collector.hpp"
#include "estimators/surface.hpp"
#include "evaluation/leaders.hpp"

#include <edgeprob/estimates.hpp>

#include <optional>
#include <span>
#include <variant>
#include <vector>

namespace edgeprob::detail {

/// Where the probabilities come from.
struct link_values {
  const simple_graph& graph;
  std::variant<const surface*, const collector*> source;  ///< Of a collector, only the pairs held are ranked.

  /// Predictions of the edges that did not see them, in the order of edge_numbers. Where they are empty, the
  /// source's own values are such predictions.
  std::span<const float> edges;

  /// If set, only the candidates among a surface's absent pairs are ranked, with so many wanted of each
  /// vertex.
  std::optional<std::size_t> candidates = {};
};

/// A link_ranking without the intervals. The scores are probabilities.
struct found_links {
  std::vector<scored_link> missing;
  std::vector<scored_link> spurious;
  std::optional<real_count> real;
  bool no_better_than_chance = false;
};

/// Throws option_error for a request that no graph could satisfy.
void require_sensible(const ranked_pairs& request);

inline bool wants_missing(const ranked_pairs& request) {
  return request.missing > 0 || request.each > 0 || request.fdr;
}

inline bool reads_edges(const ranked_pairs& request) {
  return request.spurious > 0 || (request.recall && wants_missing(request));
}

/// How many pairs the request can give at most.
std::size_t most_ranked_pairs(const simple_graph& graph, const ranked_pairs& request);

/// For link_values::candidates. One vertex can afford all of its pairs.
std::optional<std::size_t> candidates_wanted(const simple_graph& graph, const ranked_pairs& request);

/// It holds no value for a pair that is not among the leaders. The count's range is at `level`.
found_links find_links(const link_values& values, const ranked_pairs& request, double level,
                       const monitor& run);

}  // namespace edgeprob::detail
