#pragma once

// The likeliest missing links and the least likely edges. See docs/links.md.

#include "evaluation/link_values.hpp"

#include <edgeprob/estimates.hpp>

#include <optional>
#include <vector>

namespace edgeprob::detail {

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
