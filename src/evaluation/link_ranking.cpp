#include "evaluation/link_ranking.hpp"

#include "evaluation/link_chances.hpp"
#include "numerics/isotonic.hpp"
#include "support/checks.hpp"
#include "support/message.hpp"

#include <edgeprob/errors.hpp>

#include <algorithm>
#include <functional>
#include <iterator>
#include <mutex>
#include <numeric>

namespace edgeprob::detail {
namespace {

/// What is kept of the pairs in one state.
struct shortlist {
  std::vector<scored_link> links;
  vertex_links at_vertices;
  score_counts counts = score_counts(score_bins::count);  ///< Of all that were visited.
};

/// The first `count` of those that the request is about, or with ranked_pairs::each its missing links.
shortlist shortlisted(const link_values& values, pair_state state, const ranked_pairs& request,
                      std::size_t count, const link_extras& extras, const monitor& run) {
  const bool by_rows = request.each > 0 && state != pair_state::edge;
  const std::size_t of_each = by_rows ? request.each : extras.of_each_vertex;
  leaders overall(count);
  std::optional<vertex_leaders> of_vertices;
  if (of_each > 0) of_vertices.emplace(values.graph.domain(), of_each, !by_rows);
  const auto turn = [&](std::span<scored_link> links) {  // The least likely edges lead.
    if (state == pair_state::edge)
      for (scored_link& link : links) link.score = 0 - link.score;
  };

  shortlist kept;
  std::mutex counting;
  visit_pairs(values, state, request.vertex, run, [&](std::span<scored_link> batch) {
    std::vector<std::uint32_t> counts(score_bins::count);
    for (const scored_link& link : batch) ++counts[score_bins::of(link.score)];
    turn(batch);
    if (!by_rows) overall.offer(batch);
    if (of_vertices) of_vertices->offer(batch);
    const std::scoped_lock lock(counting);
    std::ranges::transform(kept.counts, counts, kept.counts.begin(), std::plus());
  });
  if (of_vertices) kept.at_vertices = std::move(*of_vertices).ranked();
  kept.links = std::move(overall).ranked();
  turn(kept.links);
  turn(kept.at_vertices.links);
  return kept;
}

std::vector<pair_state> states_of_missing(const pair_domain& domain, const ranked_pairs& request) {
  std::vector<pair_state> states;
  if (ranks_absent(domain, request)) states.push_back(pair_state::absent);
  if (domain.unobserved_count() > 0) states.push_back(pair_state::unobserved);
  return states;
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

/// Appends the first `most` of two lists that are each in order.
void merge_into(std::vector<scored_link>& all, std::span<const scored_link> some,
                std::span<const scored_link> others, std::size_t most) {
  const std::size_t before = all.size();
  std::merge(some.begin(), some.end(), others.begin(), others.end(), std::back_inserter(all));
  all.resize(std::min(all.size(), before + most));
}

/// The same for the lists of two states, with `of_each` for a vertex.
shortlist merged(const shortlist& some, const shortlist& others, std::size_t most, std::size_t of_each) {
  shortlist both;
  merge_into(both.links, some.links, others.links, most);
  for (std::size_t v = 0; v < some.at_vertices.ends.size(); ++v) {
    merge_into(both.at_vertices.links, some.at_vertices.of(v), others.at_vertices.of(v), of_each);
    both.at_vertices.ends.push_back(both.at_vertices.links.size());
  }
  return both;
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

found_links find_missing(const link_values& values, const ranked_pairs& request, const link_extras& extras,
                         const score_counts& edges, double level, const monitor& run) {
  const pair_domain& domain = values.graph.domain();
  const std::size_t most = most_missing(values.graph, request);
  const double recall = request.recall.value_or(1);
  const chance_curve unobserved(recall);
  chance_curve absent = unobserved;
  std::optional<shortlist> best;
  double real = 0, pairs = 0;  // among all that the list is chosen from
  for (const pair_state state : states_of_missing(domain, request)) {
    shortlist kept = shortlisted(values, state, request, most, extras, run);
    if (state == pair_state::absent && request.recall)
      absent = chance_curve(recall, kept.counts,
                            values.candidates != nullptr ? within_reach(values, edges, run) : edges,
                            !values.edges.empty());
    const chance_curve& curve = state == pair_state::absent ? absent : unobserved;
    for (auto* const links : {&kept.links, &kept.at_vertices.links})
      for (scored_link& link : *links) link.chance = curve(link.score).value;
    real += curve.total(kept.counts);
    pairs += static_cast<double>(request.vertex || list_of(values) != nullptr
                                     ? std::reduce(kept.counts.begin(), kept.counts.end())
                                     : count_in(values.graph, state));
    best = best ? merged(*best, kept, most, std::max(request.each, extras.of_each_vertex)) : std::move(kept);
  }
  found_links found;
  found.missing = std::move(request.each > 0 ? best->at_vertices.links : best->links);
  if (request.each == 0) found.missing_at = std::move(best->at_vertices);
  if (request.fdr) limit_false_share(found.missing, *request.fdr);

  const double typical = pairs > 0 ? real / pairs : 0,
               repeats = request.each > 0 && is_triangular(domain) ? 2 : 1;
  const bool counted = request.recall || domain.unobserved_count() > 0;
  const std::size_t length = found.missing.size();
  chance_sums sums;
  for (std::size_t k = 1; k <= length; ++k) {
    const scored_link& link = found.missing[k - 1];
    sums.add((domain.unobserved().contains(link.pair.u, link.pair.v) ? unobserved : absent)(link.score));
    if (counted && extras.counts > 0 &&
        (k == length || k == extras.counts || k % divide_up(length, extras.counts) == 0))
      found.counts.push_back({k, sums.count(typical, repeats, level)});
  }
  if (counted) found.real = sums.count(typical, repeats, level);
  const bool none_missing = request.recall == 1 && domain.unobserved_count() == 0;
  const auto listed = static_cast<double>(length);
  found.no_better_than_chance =
      0 < listed && listed < repeats * pairs && !none_missing && !sums.clearly_beats(typical);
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
                       const monitor& run, const link_extras& extras) {
  shortlist edges;
  if (reads_edges(request))
    edges = shortlisted(values, pair_state::edge, request, request.spurious, extras, run);
  found_links found;
  if (wants_missing(request)) found = find_missing(values, request, extras, edges.counts, level, run);
  found.spurious = std::move(edges.links);
  found.spurious_at = std::move(edges.at_vertices);
  if (!is_triangular(values.graph.domain())) return found;
  for (auto* const links : {&found.missing, &found.spurious}) {
    for (scored_link& link : *links)
      if (request.vertex == link.pair.v) std::swap(link.pair.u, link.pair.v);
  }
  return found;
}

std::vector<ranked_link<>> bounded(const collector& held, std::span<const scored_link> links,
                                   std::optional<std::size_t> first) {
  std::vector<ranked_link<>> result;
  result.reserve(links.size());
  for (const auto& [pair, probability, chance] : links) result.push_back({pair.u, pair.v, probability, 0, 1});
  if (!held.holds(quantity::lower)) return result;
  for (std::size_t k = 0; k < result.size(); ++k) {
    ranked_link<>& link = result[k];
    const auto limit = [&](quantity which) -> double {
      return first ? held.values(which)[*first + k] : held.at(which, link.source, link.target);
    };
    link.lower = std::min(limit(quantity::lower), link.probability);
    link.upper = std::max(limit(quantity::upper), link.probability);
  }
  return result;
}

}  // namespace edgeprob::detail
