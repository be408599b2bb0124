// What takes the place of all pairs on a large graph.

#include "estimators/stacked/stacked.hpp"
#include "evaluation/candidates.hpp"
#include "graph/large_graphs.hpp"
#include "graph/pair_batches.hpp"
#include "graphs.hpp"
#include "shaped_graphs.hpp"

#include <edgeprob/estimates.hpp>

#include <tbb/task_arena.h>
#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <atomic>
#include <numeric>

using namespace edgeprob;
using namespace edgeprob::detail;
using namespace edgeprob::testing;

namespace {

const options no_interval{.interval = interval_kind::none};

/// Groups of 30 that hold most of the edges, in no order.
std::vector<vertex_pair> grouped_edges(std::size_t n, std::size_t count) {
  random_stream random(1);
  std::vector<vertex_id> names(n);
  std::iota(names.begin(), names.end(), 0);
  random.shuffle(names);
  std::vector<vertex_pair> edges;
  while (edges.size() < count) {
    const std::size_t u = random.below(n),
                      v = random.uniform() < 0.9 ? u / 30 * 30 + random.below(30) : random.below(n);
    edges.push_back({names[u], names[v]});
  }
  return simple_graph(n, edges).edges();
}

simple_graph star(vertex_id leaves) {
  std::vector<vertex_pair> spokes;
  for (vertex_id v = 1; v <= leaves; ++v) spokes.push_back({0, v});
  return {leaves + std::size_t{1}, spokes};
}

/// The same with `gap` isolated vertices after each of its own.
simple_graph spaced(const simple_graph& graph, vertex_id gap) {
  const pair_domain& own = graph.domain();
  const std::size_t step = gap + 1;
  const auto moved = [&](const neighbour_lists& lists) {
    std::vector<vertex_pair> pairs;
    for (vertex_id u = 0; u < own.rows(); ++u)
      for (const vertex_id v : lists[u]) pairs.push_back({u * (gap + 1), v * (gap + 1)});
    return pairs;
  };
  const pair_domain domain = own.is_bipartite()
                                 ? pair_domain::bipartite(step * own.rows(), step * own.columns())
                             : own.is_directed() ? pair_domain::directed(step * own.rows())
                                                 : pair_domain::undirected(step * own.rows());
  return {domain.with_unobserved(moved(own.unobserved())), moved(graph.lists())};
}

}  // namespace

BOOST_AUTO_TEST_SUITE(large_graphs)

BOOST_AUTO_TEST_CASE(a_lone_vertex_of_high_degree_is_a_hub_and_the_rows_of_a_wide_table_are_not) {
  BOOST_TEST(hub_degree(star(3000)) < 3000U);
  BOOST_TEST(is_large(star(3000)));
  const simple_graph table =
      graph_where(3000, [](std::size_t u, std::size_t v) { return v < 10 && u >= 10 ? 0.5 : 0; });
  BOOST_TEST(hub_degree(table) > table.degree(0));
  BOOST_TEST(!is_large(table));
  BOOST_TEST(!is_large(spaced(table, 3)));
  BOOST_TEST(has_too_many_pairs(spaced(table, 3)));
}

BOOST_AUTO_TEST_CASE(batches_hold_each_possible_pair_of_a_list_once) {
  std::vector<simple_graph> graphs = {star(3000), spaced(uniform_graph(40, 0.3), 2)};
  for (const shaped_graph& example : rings_of_every_shape(40)) graphs.push_back(example.graph);
  for (const simple_graph& graph : graphs) {
    random_stream random(2);
    std::vector<vertex_pair> pairs(5000);
    for (auto& [u, v] : pairs) u = random.below(graph.vertex_count()), v = random.below(graph.vertex_count());
    std::vector<std::atomic<int>> met(pairs.size());
    for_each_batch(graph, pairs, {}, "", [&](const pair_batch& batch) {
      std::vector<vertex_pair> cells(batch.block.size());
      batch.block.for_each([&](std::size_t at, vertex_id i, vertex_id j) { cells[at] = {i, j}; });
      batch.for_each([&](std::size_t place, std::size_t at) {
        met[place] += cells[at] == cell_of(graph.domain(), pairs[place]) ? 1 : 2;
      });
    });
    for (std::size_t k = 0; k < pairs.size(); ++k)
      BOOST_TEST_REQUIRE(met[k] == static_cast<int>(graph.domain().is_possible(pairs[k].u, pairs[k].v)));
  }
}

BOOST_AUTO_TEST_CASE(candidates_are_absent_and_hold_the_likeliest_pairs) {
  const auto chance = [](std::size_t u, std::size_t v, bool /*undirected*/) {
    return (u % 60 == v % 60 ? 0.2 : 0.0005) * (u % 7 == 0 ? 2 : 1) * (v % 7 == 0 ? 2 : 1);
  };
  for (const shaped_graph& example : graphs_of_every_shape(1500, chance)) {
    const simple_graph& graph = example.graph;
    if (graph.domain().unobserved_count() > 0 && !graph.domain().is_bipartite()) continue;
    const auto fit = fit_stacked(graph, 1).estimate;
    const neighbour_lists cells = candidate_search(graph, *fit, 5, true).cells({});
    BOOST_TEST(cells.size() < graph.pair_count() * (graph.domain().is_bipartite() ? 3 : 2) / 4);

    std::vector<vertex_pair> absent;
    std::vector<std::size_t> of_each(graph.vertex_count());
    std::size_t listed = 0;
    for_each_pair(graph.domain(), [&](vertex_id u, vertex_id v) {
      if (graph.state(u, v) != pair_state::absent) return;
      absent.push_back(cell_of(graph.domain(), {u, v}));
      if (!cells.contains(absent.back().u, absent.back().v)) return;
      ++listed, ++of_each[u], of_each[v] += static_cast<std::size_t>(!graph.domain().is_directed());
    });
    BOOST_TEST(listed == cells.size());
    BOOST_TEST(std::ranges::min(of_each) >= 5U);

    const std::vector<float> values = values_at(*fit, graph, absent, {});
    std::vector<std::size_t> order(absent.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, std::greater(), [&](std::size_t k) { return values[k]; });
    BOOST_TEST(std::count_if(order.begin(), order.begin() + 200,
                             [&](std::size_t k) { return cells.contains(absent[k].u, absent[k].v); }) >= 196,
               example.name);
  }
}

BOOST_AUTO_TEST_CASE(isolated_vertices_leave_the_other_pairs_as_they_were) {
  for (const shaped_graph& example : rings_of_every_shape(60)) {
    const simple_graph few = spaced(example.graph, 1), many = spaced(example.graph, 2000);
    const estimates alone = estimate(example.graph, method::stacked, no_interval, edges_only),
                    whole = estimate(few, method::stacked, no_interval),
                    listed = estimate(many, method::stacked, no_interval, edges_only);
    double sum = 0, sum_alone = 0;
    for (const auto [u, v] : example.graph.edges()) {
      BOOST_TEST_REQUIRE(whole(2 * u, 2 * v).probability == listed(2001 * u, 2001 * v).probability);
      sum += whole(2 * u, 2 * v).probability;
      sum_alone += alone(u, v).probability;
    }
    BOOST_TEST(std::abs(sum / sum_alone - 1) < 0.1, example.name);
    BOOST_TEST(whole(1, 118).probability > 0);
    BOOST_TEST(whole(1, 119).probability < whole(1, 118).probability);
    BOOST_TEST(whole(1, 118).probability < 0.01);
  }
}

BOOST_AUTO_TEST_CASE(a_large_graph_gives_links_whose_count_holds_on_any_number_of_threads) {
  constexpr std::size_t n = 9000;
  std::vector<vertex_pair> edges = grouped_edges(n, 36'000);
  const simple_graph whole(n, edges);
  random_stream random(3);
  std::erase_if(edges, [&](vertex_pair /*edge*/) { return random.uniform() < 0.2; });
  const simple_graph seen(n, edges);
  BOOST_TEST_REQUIRE(is_large(seen));

  const ranked_pairs request{.missing = 6000, .recall = 0.8};
  const auto ranking = [&](int threads) {
    return tbb::task_arena(threads).execute(
        [&] { return estimate(seen, method::stacked, no_interval, request).links(request); });
  };
  const link_ranking<> found = ranking(2);
  const auto real = static_cast<std::size_t>(std::ranges::count_if(
      found.missing, [&](const ranked_link<>& link) { return whole.has_edge(link.source, link.target); }));
  BOOST_TEST(real > 250U);
  BOOST_TEST(found.real.value().lower <= real);
  BOOST_TEST(real <= found.real.value().upper);
  BOOST_TEST(found.chances == ranking(1).chances);
}

BOOST_AUTO_TEST_SUITE_END()
