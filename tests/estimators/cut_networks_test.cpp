// A rule by which a network was cut down must not vouch for the edges that it requires.

#include "estimators/stacked/isolated_vertices.hpp"
#include "estimators/stacked/required_edges.hpp"
#include "graph/large_graphs.hpp"
#include "shaped_graphs.hpp"

#include <edgeprob/estimates.hpp>

#include <boost/test/unit_test.hpp>

#include <algorithm>

using namespace edgeprob;
using namespace edgeprob::detail;
using namespace edgeprob::testing;

namespace {

/// Without the vertices of fewer than k edges, again and again.
simple_graph core_of(const simple_graph& graph, std::size_t k) {
  std::vector<vertex_id> places;
  vertex_id kept = 0, rows = 0;
  for (vertex_id v = 0; v < graph.vertex_count(); ++v) {
    places.push_back(kept);
    kept += static_cast<vertex_id>(total_degree(graph, v) >= k);
    if (v < graph.domain().rows()) rows = kept;
  }
  if (kept == graph.vertex_count()) return graph;
  std::vector<vertex_pair> edges;
  for (const auto [u, v] : graph.edges())
    if (std::min(total_degree(graph, u), total_degree(graph, v)) >= k)
      edges.push_back({places[u], places[v]});
  const pair_domain domain = graph.domain().is_bipartite()  ? pair_domain::bipartite(rows, kept - rows)
                             : graph.domain().is_directed() ? pair_domain::directed(kept)
                                                            : pair_domain::undirected(kept);
  return core_of({domain, edges}, k);
}

/// Of the edges whose lesser end has that degree.
double mean_probability(const simple_graph& graph, std::size_t degree) {
  const estimates fit = estimate(graph, method::stacked, {.interval = interval_kind::none}, edges_only);
  double sum = 0, count = 0;
  for (const auto [u, v] : graph.edges()) {
    if (std::min(total_degree(graph, u), total_degree(graph, v)) != degree) continue;
    sum += fit(u, v).probability;
    ++count;
  }
  BOOST_TEST_REQUIRE(count > 10);
  return sum / count;
}

/// No pair has a probability above a twentieth.
std::vector<shaped_graph> sparse_graphs(double degree) {
  auto all = graphs_of_every_shape(400, [degree](std::size_t u, std::size_t v, bool undirected) {
    return degree / 400 * (u % 2 == 0 ? 1.5 : 0.5) * (v % 2 == 0 ? 1.5 : 0.5) * (undirected ? 1 : 0.8);
  });
  std::erase_if(all, [](const shaped_graph& each) { return each.graph.domain().unobserved_count() > 0; });
  return all;
}

}  // namespace

BOOST_AUTO_TEST_CASE(the_least_degree_does_not_vouch_for_its_edges) {
  for (const std::size_t k : {1, 3}) {
    for (const shaped_graph& example : sparse_graphs(k == 1 ? 3 : 8))
      BOOST_TEST(mean_probability(core_of(example.graph, k), k) < 0.06, example.name << ", k = " << k);
  }
}

BOOST_AUTO_TEST_CASE(an_added_vertex_has_the_features_of_one_with_a_single_edge) {
  for (const shaped_graph& example : sparse_graphs(3)) {
    const simple_graph listed = core_of(example.graph, 1);
    vertex_feature degrees{"degree"};
    for (vertex_id v = 0; v < listed.vertex_count(); ++v)
      degrees.entries.push_back({v, static_cast<double>(total_degree(listed, v))});
    const simple_graph core =
        isolated_vertices::unexpected_in(listed.with_features({degrees})).value().core();
    BOOST_TEST(core.vertex_count() > listed.vertex_count());
    BOOST_TEST_REQUIRE(core.features()[0].entries.size() == core.vertex_count());
    for (const auto& [v, value] : core.features()[0].entries)
      BOOST_TEST(value == static_cast<double>(std::max<std::size_t>(total_degree(core, v), 1)));
    BOOST_TEST(!isolated_vertices::unexpected_in(example.graph.with_features({{"none"}})));
  }
}

BOOST_AUTO_TEST_CASE(an_added_vertex_has_its_unobserved_pairs_too) {
  const std::vector<vertex_pair> edges = {{0, 2}, {0, 3}, {0, 4}, {0, 5}, {0, 6}, {1, 6}},
                                 untested = {{1, 2}, {1, 4}};
  const simple_graph web(pair_domain::bipartite(2, 5).with_unobserved(untested), edges);
  const pair_domain domain = isolated_vertices::unexpected_in(web).value().core().domain();
  BOOST_TEST(std::ranges::equal(domain.unobserved()[1], std::vector<vertex_id>{2, 4, 7, 9}));
}

BOOST_AUTO_TEST_CASE(a_bridge_is_required_only_in_a_connected_graph) {
  std::vector<vertex_pair> edges = {{0, 1}, {1, 2}, {0, 2}, {2, 3}, {3, 4}, {3, 5}, {4, 5}, {5, 6}};
  const neighbour_lists required = stacking::required_edges({9, edges});
  BOOST_TEST((required.size() == 1 && required.contains(3, 2)));
  edges.push_back({7, 8});
  BOOST_TEST(stacking::required_edges({9, edges}).size() == 0U);
}

BOOST_AUTO_TEST_CASE(a_rule_that_requires_every_edge_is_left_alone) {
  std::vector<vertex_pair> ring, star;
  for (vertex_id v = 1; v < 30; ++v) star.push_back({0, v});
  BOOST_TEST(!isolated_vertices::unexpected_in({30, star}));
  for (vertex_id v = 0; v < 30; ++v) ring.push_back({v, (v + 1) % 30});
  BOOST_TEST(stacking::required_edges({30, ring}).size() == 0U);
}
