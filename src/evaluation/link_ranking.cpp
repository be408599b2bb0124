#include "evaluation/link_ranking.hpp"

#include "evaluation/candidates.hpp"
#include "evaluation/link_chances.hpp"
#include "graph/edge_numbers.hpp"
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

// Which pairs there are to rank, and their values.

const collector* collector_of(const link_values& values) {
  const auto* const held = std::get_if<const collector*>(&values.source);
  return held != nullptr ? *held : nullptr;
}

/// Null unless only some pairs have values.
const pair_index* list_of(const link_values& values) {
  return collector_of(values) != nullptr ? collector_of(values)->listed() : nullptr;
}

/// The cells in a state, row by row. Absent ones must be those of a list or of a vertex.
std::vector<vertex_pair> cells_in(const link_values& values, pair_state state, std::optional<vertex_id> of) {
  const simple_graph& graph = values.graph;
  const pair_domain& domain = graph.domain();
  std::vector<vertex_pair> cells;
  if (list_of(values) == nullptr && !of) {
    const neighbour_lists& lists = state == pair_state::edge ? graph.lists() : domain.unobserved();
    for (vertex_id i = 0; i < domain.rows(); ++i) {
      for (const vertex_id j : lists[i])
        if (j < i || !is_triangular(domain)) cells.push_back({i, j});
    }
    return cells;
  }
  const auto take = [&](vertex_pair pair) {
    if ((!of || of == pair.u || of == pair.v) && graph.state(pair.u, pair.v) == state)
      cells.push_back(cell_of(domain, pair));
  };
  if (list_of(values) != nullptr) {
    std::ranges::for_each(list_of(values)->pairs(), take);
  } else {
    for (vertex_id v = 0; v < graph.vertex_count(); ++v) {
      take({*of, v});
      if (domain.is_directed()) take({v, *of});
    }
  }
  std::ranges::sort(cells, {}, [](vertex_pair cell) { return std::pair(cell.u, cell.v); });
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  return cells;
}

std::vector<float> values_of(const link_values& values, std::span<const vertex_pair> cells, pair_state state,
                             const monitor& run) {
  const auto each = [&](const auto& value_of) {
    std::vector<float> found(cells.size());
    std::ranges::transform(cells, found.begin(), value_of);
    return found;
  };
  if (state == pair_state::edge && !values.edges.empty()) {
    const edge_numbers numbers(values.graph);
    return each([&](vertex_pair cell) { return values.edges[numbers.of(cell)]; });
  }
  if (const collector* const held = collector_of(values))
    return each([&](vertex_pair cell) { return held->at(quantity::probability, cell.u, cell.v); });
  return values_at(*std::get<const surface*>(values.source), values.graph, cells, run);
}

buffer<float> values_of(const link_values& values, const pair_block& panel) {
  const collector* const held = collector_of(values);
  if (held == nullptr) return std::get<const surface*>(values.source)->evaluate(panel);
  buffer<float> found(panel.size());
  const float* const matrix = held->values(quantity::probability).data();
  for (std::size_t i = panel.rows().first; i < panel.rows().last; ++i) {
    const std::span<float> row = panel.row(found.data(), i);
    std::copy_n(matrix + i * values.graph.domain().columns(), row.size(), row.begin());
  }
  return found;
}

using batch_function = std::function<void(std::span<scored_link>)>;

/// Calls visit(batch) in parallel, for batches that hold each cell once, in canonical form and with its
/// value.
void visit_cells(const link_values& values, std::span<const vertex_pair> cells, pair_state state,
                 const monitor& run, const batch_function& visit) {
  const std::vector<float> found = values_of(values, cells, state, run);
  run.for_ranges("ranking", cells.size(), std::size_t{1} << 16U, [&](index_range range) {
    std::vector<scored_link> batch;
    batch.reserve(range.size());
    for (std::size_t k = range.first; k < range.last; ++k)
      batch.push_back({values.graph.domain().canonical(cells[k]), found[k]});
    visit(batch);
  });
}

/// The same for the candidates, a part at a time. Each part spreads the hubs' neighbourhoods again, so they
/// are few.
void visit_candidates(const link_values& values, const monitor& run, const batch_function& visit) {
  const simple_graph& graph = values.graph;
  const neighbour_lists all =
      candidate_cells(graph, *std::get<const surface*>(values.source), *values.candidates, run);
  const std::size_t part = 8 * (graph.vertex_count() + graph.edge_count());
  std::vector<vertex_pair> cells;
  for (vertex_id i = 0; i < all.vertex_count(); ++i) {
    for (const vertex_id j : all[i]) cells.push_back({i, j});
    if (cells.size() < part && i + 1 < all.vertex_count()) continue;
    visit_cells(values, cells, pair_state::absent, run, visit);
    cells.clear();
  }
}

/// The same for the pairs in a state, overall or `of` one vertex. Nothing else knows where they come from.
void visit_pairs(const link_values& values, pair_state state, std::optional<vertex_id> of, const monitor& run,
                 const batch_function& visit) {
  if (state != pair_state::absent || of || list_of(values) != nullptr)
    return visit_cells(values, cells_in(values, state, of), state, run, visit);
  if (values.candidates) return visit_candidates(values, run, visit);

  const pair_domain& domain = values.graph.domain();
  for_each_panel(domain, run, "ranking", [&](const pair_block& panel) {
    const buffer<float> found = values_of(values, panel);
    const buffer<pair_state> states = panel.states(values.graph);
    std::vector<scored_link> batch;
    batch.reserve(panel.size());
    panel.for_each([&](std::size_t at, std::size_t i, std::size_t j) {
      if (states[at] == state)
        batch.push_back(
            {domain.canonical({static_cast<vertex_id>(i), static_cast<vertex_id>(j)}), found[at]});
    });
    visit(batch);
  });
}

/// Of the edges in each bin, as many as would be candidates if they were missing. A sample of them gives the
/// share.
score_counts within_reach(const link_values& values, score_counts edges, const monitor& run) {
  constexpr std::size_t sample_size = 30'000;
  const std::vector<vertex_pair> all = cells_in(values, pair_state::edge, {});
  std::vector<vertex_pair> sample;
  for (std::size_t k = 0; k < all.size(); k += divide_up(all.size(), sample_size)) sample.push_back(all[k]);
  const std::vector<float> scores = values_of(values, sample, pair_state::edge, run);
  const auto reached = would_be_candidates(values.graph, *std::get<const surface*>(values.source),
                                           *values.candidates, sample, run);

  std::vector<scored_pairs> bins(score_bins::count);
  for (std::size_t bin = 0; bin < bins.size(); ++bin) bins[bin].score = static_cast<double>(bin);
  for (std::size_t k = 0; k < sample.size(); ++k) {
    bins[score_bins::of(scores[k])].pairs += static_cast<double>(reached[k].has_value());
    bins[score_bins::of(scores[k])].edges += static_cast<double>(reached[k].value_or(false));
  }
  if (std::ranges::all_of(bins, [](const scored_pairs& bin) { return bin.pairs == 0; })) return edges;
  const std::vector<float> shares = isotonic_fit(bins, 200);
  double rest = 0.5;  // Rounding errors are carried on.
  for (std::size_t bin = 0; bin < bins.size(); ++bin) {
    rest += shares[bin] * static_cast<double>(edges[bin]);
    edges[bin] = static_cast<std::size_t>(rest);
    rest -= static_cast<double>(edges[bin]);
  }
  return edges;
}

// Choosing among them.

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
