// The algorithms are instantiated with types that offer only what the concepts promise. Nothing here runs.

#include <edgeprob/block_model.hpp>
#include <edgeprob/compare.hpp>
#include <edgeprob/edge_probabilities.hpp>
#include <edgeprob/graphon_grid.hpp>
#include <edgeprob/report.hpp>
#include <edgeprob/tau.hpp>
#include <edgeprob/theta.hpp>

#include <boost/concept_archetype.hpp>
#include <boost/graph/graph_archetypes.hpp>
#include <boost/graph/graph_concepts.hpp>

namespace archetypes {

/// What BGL asks of a descriptor: it has no hash and no order.
using vertex = boost::default_constructible_archetype<
    boost::sgi_assignable_archetype<boost::equality_comparable_archetype<>>>;

/// BGL has no archetype of an EdgeListGraph, so this adds that concept to the one of a VertexListGraph.
template <class Directed>
struct graph : boost::vertex_list_graph_archetype<vertex, Directed, boost::allow_parallel_edge_tag> {
  struct traversal_category : boost::vertex_list_graph_tag, boost::edge_list_graph_tag {};
  using edge_iterator = boost::input_iterator_archetype<typename graph::edge_descriptor>;

  friend std::pair<edge_iterator, edge_iterator> edges(const graph& /*g*/) { return {}; }
  friend unsigned num_edges(const graph& /*g*/) { return 0; }
  friend vertex source(const typename graph::edge_descriptor& /*e*/, const graph& /*g*/) { return {}; }
  friend vertex target(const typename graph::edge_descriptor& /*e*/, const graph& /*g*/) { return {}; }
};

template <class Value>
using readable = boost::readable_property_map_archetype<vertex, Value>;

template <class Graph>
struct indexed : Graph {
  friend readable<int> get(boost::vertex_index_t /*tag*/, const indexed& /*g*/) { return {}; }
};

struct estimator {
  template <class Graph, class... How>
  auto operator()(const Graph& /*g*/, const How&... /*how*/) const {
    return [](const vertex& /*u*/, const vertex& /*v*/) { return 0.5; };
  }
};

template <class Graph, class... How>
void call_everything(const Graph& g, const How&... how) {
  using namespace edgeprob;
  BOOST_CONCEPT_ASSERT((boost::VertexListGraphConcept<Graph>));
  BOOST_CONCEPT_ASSERT((boost::EdgeListGraphConcept<Graph>));

  const boost::writable_property_map_archetype<edge_of<Graph>, double> written;
  edge_probabilities(g, how..., written);
  edge_probabilities(g, how..., written, estimator());
  edge_probabilities(g, how..., written, written, written, {.level = 0.9});
  edge_probabilities(g, how..., written, written, written, loo_smoother());

  const stacked_estimator stacked;
  stacked(g, how..., edges_only).spurious_links(1, vertex());
  stacked(g, how..., ranked_pairs{.missing = 1}).missing_links(1);
  stacked(g, how...).links({.each = 1});
  const auto fitted = stacked(g, how..., std::vector<std::pair<vertex, vertex>>());
  using edge_map = decltype(fitted.probability_map());
  using vertex_map = decltype(fitted.neighbours_map());
  BOOST_CONCEPT_ASSERT((boost::ReadablePropertyMapConcept<edge_map, edge_of<Graph>>));
  BOOST_CONCEPT_ASSERT((boost::ReadablePropertyMapConcept<vertex_map, vertex>));
  get(fitted.probability_map(), edge_of<Graph>());
  grid_graphon(fitted, order_vertices(fitted));

  block_classes(g, how..., boost::writable_property_map_archetype<vertex, int>());
  block_model()(g, how...).membership_map();
  theta_estimator()(g, how...).label_map();
  tau_estimator()(g, how...);
  method_comparer()(g, how...);
  method_comparer()(g, how..., named_estimator{"own", estimator()}, named_estimator{"built in", stacked});
  html_report(g, how..., readable<std::string>());
}

void instantiate(const indexed<graph<boost::undirected_tag>>& with_own_index,
                 const graph<boost::directed_tag>& without) {
  using namespace edgeprob;
  call_everything(with_own_index);
  call_everything(without, with_index(readable<unsigned>()) | with_sides(readable<bool>()) |
                               with_unobserved(std::vector<std::pair<vertex, vertex>>()));
}

}  // namespace archetypes
