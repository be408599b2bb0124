#pragma once

// The likeliest missing links and the least likely edges. See docs/links.md.

#include "evaluation/link_values.hpp"

#include <edgeprob/estimates.hpp>

#include <optional>
#include <vector>

namespace edgeprob::detail {

/// What a report wants beside the answer to a request for links overall.
struct link_extras {
  std::size_t of_each_vertex = 0;  ///< So many of each kind, as ranked_pairs::vertex would give them.
  std::size_t counts = 0;          ///< About so many counts of real links, one for a list of this length.
  panel_function panels = {};      ///< See link_values::panels. With it, no mere candidates are ranked.
};

struct running_count {
  std::size_t length;
  real_count real;
};

/// A link_ranking without the intervals. The scores are probabilities.
struct found_links {
  std::vector<scored_link> missing;
  std::vector<scored_link> spurious;
  std::optional<real_count> real;
  bool no_better_than_chance = false;

  // The extras.
  vertex_links missing_at = {};
  vertex_links spurious_at = {};
  std::vector<running_count> counts = {};
};

/// Throws option_error for a request that no graph could satisfy.
void require_sensible(const ranked_pairs& request);

inline bool wants_missing(const ranked_pairs& request) {
  return request.missing > 0 || request.each > 0 || request.fdr;
}

/// Where some pairs were not tested, those are the ones that may be missing, unless tests miss edges too.
inline bool ranks_absent(const pair_domain& domain, const ranked_pairs& request) {
  return domain.unobserved_count() == 0 || request.recall;
}

inline bool reads_edges(const ranked_pairs& request) {
  return request.spurious > 0 || (request.recall && wants_missing(request));
}

/// How many pairs the request can give at most.
std::size_t most_ranked_pairs(const simple_graph& graph, const ranked_pairs& request);

/// For a candidate_search. One vertex can afford all of its pairs.
std::optional<std::size_t> candidates_wanted(const simple_graph& graph, const ranked_pairs& request);

/// It holds no value for a pair that is not among the leaders. The count's range is at `level`.
found_links find_links(const link_values& values, const ranked_pairs& request, double level,
                       const monitor& run, const link_extras& extras = {});

/// With their intervals, each stretched to hold its link's value. The links are those held from the position
/// `first` on, if that is known.
std::vector<ranked_link<>> bounded(const collector& held, std::span<const scored_link> links,
                                   std::optional<std::size_t> first);

}  // namespace edgeprob::detail
