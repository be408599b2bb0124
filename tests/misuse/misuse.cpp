// Each MISUSE_* macro turns on one call that must not compile. Without any, the file is right.

#include <edgeprob/block_model.hpp>
#include <edgeprob/edge_probabilities.hpp>

#include <boost/graph/adjacency_matrix.hpp>

using undirected = boost::adjacency_matrix<boost::undirectedS>;

/// Its descriptors have no hash, and it has no index.
struct opaque_graph {
  struct vertex_descriptor {
    bool operator==(const vertex_descriptor&) const = default;
  };
  using edge_descriptor = int;
  using directed_category = boost::undirected_tag;
  using edge_parallel_category = boost::allow_parallel_edge_tag;
  using traversal_category = boost::edge_list_graph_tag;

  friend std::pair<vertex_descriptor*, vertex_descriptor*> vertices(const opaque_graph& /*g*/) { return {}; }
  friend std::pair<int*, int*> edges(const opaque_graph& /*g*/) { return {}; }
  friend vertex_descriptor source(int /*e*/, const opaque_graph& /*g*/) { return {}; }
  friend vertex_descriptor target(int /*e*/, const opaque_graph& /*g*/) { return {}; }
};

void calls(const undirected& g, const opaque_graph& opaque, double* by_vertex) {
  using namespace edgeprob;
  const loo_smoother smoother;
  const boost::dummy_property_map unwanted;
  const auto coin = [](const undirected& /*g*/) { return [](std::size_t, std::size_t) { return 0.5; }; };
  const auto fit = smoother(g, with_sides(by_vertex));
  smoother(opaque, with_index(boost::static_property_map<int>(0)));
  edge_probabilities(g, unwanted, coin);
#if defined(MISUSE_TEMPORARY)
  smoother(undirected(5), edges_only);
#elif defined(MISUSE_NOT_A_GRAPH)
  const std::vector<int> numbers;
  smoother(numbers);
#elif defined(MISUSE_READ_ONLY_MAP)
  edge_probabilities(g, fit.lower_map(), unwanted, unwanted);
#elif defined(MISUSE_VERTEX_MAP)
  edge_probabilities(g, boost::make_iterator_property_map(by_vertex, get(boost::vertex_index, g)));
#elif defined(MISUSE_NO_INDEX)
  smoother(opaque);
#elif defined(MISUSE_FRACTIONAL_INDEX)
  smoother(g, with_index(by_vertex));
#elif defined(MISUSE_SIDES_OF_EDGES)
  smoother(g, with_sides(fit.lower_map()));
#elif defined(MISUSE_UNOBSERVED_VERTICES)
  smoother(g, with_unobserved(std::vector<std::size_t>()));
#elif defined(MISUSE_FEATURES_OF_EDGES)
  stacked_estimator()(g, with_features(by_vertex, fit.lower_map()));
#elif defined(MISUSE_FEATURES_UNREAD)
  block_model()(g, with_features(by_vertex));
#elif defined(MISUSE_TWO_SHAPES)
  smoother(g, symmetrize | with_sides(by_vertex));
#elif defined(MISUSE_NO_DIRECTIONS)
  smoother(g, keep_directions);
#elif defined(MISUSE_NO_PREDICTOR)
  edge_probabilities(g, unwanted, [](const undirected& /*g*/) { return 0.5; });
#elif defined(MISUSE_INTERPRETATION_IGNORED)
  edge_probabilities(g, with_sides(by_vertex), unwanted, coin);
#endif
}
