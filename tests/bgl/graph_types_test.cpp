#include "bgl/same_fit.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/adjacency_matrix.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/filtered_graph.hpp>
#include <boost/graph/subgraph.hpp>

#include <functional>
#include <tuple>

namespace edgeprob::testing {

using namespace boost;  // for the selectors

using plain_graph = adjacency_list<vecS, vecS, undirectedS>;

static_assert(estimator_for<loo_smoother, plain_graph> && estimator_for<stacked_estimator, plain_graph>);

BOOST_AUTO_TEST_SUITE(graph_types)

using undirected_types = std::tuple<plain_graph, adjacency_list<listS, listS, undirectedS>,
                                    adjacency_list<setS, setS, undirectedS>, adjacency_matrix<undirectedS>>;

BOOST_AUTO_TEST_CASE_TEMPLATE(undirected, Graph, undirected_types) {
  Graph g(order);
  add_arcs(g);
  check_fit(blended_smoother()(g));
}

BOOST_AUTO_TEST_CASE(directed) {
  adjacency_list<vecS, listS, bidirectionalS> g(order);
  add_arcs(g);
  check_fit(blended_smoother()(g, symmetrize));

  const auto list = arcs();
  const compressed_sparse_row_graph<directedS> rows(edges_are_unsorted_multi_pass, list.begin(), list.end(),
                                                    order);
  check_fit(blended_smoother()(rows, symmetrize));
}

BOOST_AUTO_TEST_CASE(a_filtered_graph_counts_only_what_it_shows) {
  plain_graph g(2 * order);
  for (const auto& [u, v] : arcs()) {
    add_edge(2 * u + 1, 2 * v + 1, g);
    add_edge(2 * u, 2 * v + 1, g);
  }
  const std::function<bool(std::size_t)> odd = [](std::size_t v) { return v % 2 == 1; };
  const filtered_graph shown(g, keep_all(), odd);
  const auto result = blended_smoother()(shown);
  check_fit(result);
  BOOST_CHECK_THROW(result(1, 2), std::out_of_range);
}

BOOST_AUTO_TEST_CASE(a_subgraph_has_its_own_vertices) {
  subgraph<adjacency_list<vecS, vecS, undirectedS, no_property, property<edge_index_t, int>>> root(order + 5);
  for (const auto& [u, v] : arcs()) add_edge(u + 5, v + 5, root);
  add_edge(0, 7, root);
  auto& part = root.create_subgraph();
  for (std::size_t v = 0; v < order; ++v) add_vertex(v + 5, part);
  check_fit(blended_smoother()(part));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace edgeprob::testing
