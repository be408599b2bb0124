#include "evaluation/link_ranking.hpp"

#include "evaluation/link_chances.hpp"
#include "numerics/isotonic.hpp"
#include "support/checks.hpp"
#include "support/message.hpp"

#include <edgeprob/errors.hpp>

#include <algorithm>
#include <functional>
#include <mutex>
#include <numeric>
#include <tuple>

namespace edgeprob::detail {
namespace {

/// What is kept of the pairs in one state.
struct shortlist {
  std::vector<scored_link> links;
  score_counts counts = score_counts(score_bins::count);  ///< Of all that were visited.
};

shortlist shortlisted(const link_values& values, pair_state state, std::optional<vertex_id> of,
                      const monitor& run, auto&& best) {
  shortlist kept;
  std::mutex counting;
  visit_pairs(values, state, of, run, [&](std::span<scored_link> batch) {
    std::vector<std::uint32_t> counts(score_bins::count);
    for (scored_link& link : batch) {
      ++counts[score_bins::of(link.score)];
      if (state == pair_state::edge) link.score = -link.score;  // The least likely lead.
    }
    best.offer(batch);
    const std::scoped_lock lock(counting);
    std::ranges::transform(kept.counts, counts, kept.counts.begin(), std::plus());
  });
  kept.links = std::forward<decltype(best)>(best).ranked();
  if (state == pair_state::edge)
    for (scored_link& link : kept.links) link.score = -link.score;
  return kept;
}

/// Where some pairs were not tested, those are the ones that may be missing, unless tests miss edges too.
std::vector<pair_state> states_of_missing(const pair_domain& domain, const ranked_pairs& request) {
  if (domain.unobserved_count() == 0) return {pair_state::absent};
  if (!request.recall) return {pair_state::unobserved};
  return {pair_state::absent, pair_state::unobserved};
}

std::size_t count_in(const simple_graph& graph, pair_state state) {
  return state == pair_state::absent ? graph.pair_count() - graph.edge_count()
                                     : graph.domain().unobserved_count();
}

std::size_t most_missing(const simple_graph& graph, const ranked_pairs& request) {
  const pair_domain& domain = graph.domain();
  if (request.each > 0) return domain.rows() * std::min(request.each, domain.columns());
  std::size_t pairs = 0;
  for (const pair_state state : states_of_missing(domain, request)) pairs += count_in(graph, state);
  if (request.vertex) pairs = std::min(pairs, 2 * graph.vertex_count());
  if (request.missing > 0 || !request.fdr) return std::min(request.missing, pairs);

  // The chances of all absent pairs add up to about the number of missing edges, and twice that is ample.
  const double recall = request.recall.value_or(1);
  const double real = 2 * static_cast<double>(graph.edge_count() + 100) * (1 - recall) / recall +
                      static_cast<double>(domain.unobserved_count());
  return static_cast<std::size_t>(std::min(real / (1 - *request.fdr), static_cast<double>(pairs)));
}

/// The first of two lists that each answer the request.
std::vector<scored_link> merged(std::vector<scored_link> some, const std::vector<scored_link>& others,
                                const ranked_pairs& request, std::size_t most) {
  const auto group = [&](const scored_link& link) { return request.each > 0 ? link.pair.u : 0; };
  std::vector<scored_link> all(some.size() + others.size());
  std::ranges::merge(some, others, all.begin(), [&](const scored_link& a, const scored_link& b) {
    return group(a) != group(b) ? group(a) < group(b) : a < b;
  });
  const std::size_t limit = request.each > 0 ? request.each : most;
  some.clear();
  for (std::size_t k = 0; k < all.size(); ++k)
    if (k < limit || group(all[k - limit]) != group(all[k])) some.push_back(all[k]);
  return some;
}

/// Drops the least likely links, until the mean of the others' chances is at least 1 - `fdr`.
void limit_false_share(std::vector<scored_link>& links, double fdr) {
  std::vector<scored_link> ranked = links;
  std::sort(ranked.begin(), ranked.end());
  double slack = 0;
  for (const scored_link& first_out : ranked) {
    slack += first_out.chance - (1 - fdr);
    if (slack >= 0) continue;
    std::erase_if(links, [&](const scored_link& link) { return !(link < first_out); });
    return;
  }
}

found_links find_missing(const link_values& values, const ranked_pairs& request, const score_counts& edges,
                         double level, const monitor& run) {
  const pair_domain& domain = values.graph.domain();
  const std::size_t most = most_missing(values.graph, request);
  const double recall = request.recall.value_or(1);
  found_links found;
  const chance_curve unobserved(recall);
  chance_curve absent = unobserved;
  double real = 0, pairs = 0;  // among all that the list is chosen from
  for (const pair_state state : states_of_missing(domain, request)) {
    auto [links, counts] = request.each > 0
                               ? shortlisted(values, state, {}, run, row_leaders(domain, request.each))
                               : shortlisted(values, state, request.vertex, run, leaders(most));
    if (state == pair_state::absent && request.recall)
      absent = chance_curve(recall, counts, values.candidates ? within_reach(values, edges, run) : edges,
                            !values.edges.empty());
    const chance_curve& curve = state == pair_state::absent ? absent : unobserved;
    for (scored_link& link : links) link.chance = curve(link.score).value;
    found.missing =
        found.missing.empty() ? std::move(links) : merged(std::move(found.missing), links, request, most);
    real += curve.total(counts);
    pairs += static_cast<double>(request.vertex || list_of(values) != nullptr
                                     ? std::reduce(counts.begin(), counts.end())
                                     : count_in(values.graph, state));
  }
  if (request.fdr) limit_false_share(found.missing, *request.fdr);

  chance_sums sums;
  for (const scored_link& link : found.missing)
    sums.add((domain.unobserved().contains(link.pair.u, link.pair.v) ? unobserved : absent)(link.score));
  const double typical = pairs > 0 ? real / pairs : 0,
               repeats = request.each > 0 && is_triangular(domain) ? 2 : 1;
  if (request.recall || domain.unobserved_count() > 0) found.real = sums.count(typical, repeats, level);
  const auto listed = static_cast<double>(found.missing.size());
  found.no_better_than_chance = 0 < listed && listed < repeats * pairs && !sums.clearly_beats(typical);
  return found;
}

}  // namespace

void require_sensible(const ranked_pairs& request) {
  if (request.recall && !(*request.recall > 0 && *request.recall <= 1))
    throw option_error(say("{} must be above 0 and at most 1, but is {}", option("recall"), *request.recall));
  if (request.fdr) require_proportion(*request.fdr, "fdr");
  if (request.each > 0 && (request.missing > 0 || request.vertex)) {
    throw option_error(say("{} gives the missing links of every vertex, so it cannot go with {}",
                           option("each"), request.vertex ? "one vertex" : "a count of them overall"));
  }
}

std::size_t most_ranked_pairs(const simple_graph& graph, const ranked_pairs& request) {
  return most_missing(graph, request) + std::min(request.spurious, graph.edge_count());
}

std::optional<std::size_t> candidates_wanted(const simple_graph& graph, const ranked_pairs& request) {
  if (request.vertex) return std::nullopt;
  return request.each > 0 ? request.each : 2 * most_missing(graph, request) / graph.domain().rows();
}

found_links find_links(const link_values& values, const ranked_pairs& request, double level,
                       const monitor& run) {
  shortlist edges;
  if (reads_edges(request))
    edges = shortlisted(values, pair_state::edge, request.vertex, run, leaders(request.spurious));
  found_links found;
  if (wants_missing(request)) found = find_missing(values, request, edges.counts, level, run);
  found.spurious = std::move(edges.links);
  if (!is_triangular(values.graph.domain())) return found;
  for (auto* const links : {&found.missing, &found.spurious}) {
    for (scored_link& link : *links)
      if (request.vertex == link.pair.v) std::swap(link.pair.u, link.pair.v);
  }
  return found;
}

}  // namespace edgeprob::detail
