// Each MISUSE_* macro turns on one call that must not compile. Without any, the file is right.

#include <edgeprob/edge_probabilities.hpp>

#include <boost/graph/adjacency_matrix.hpp>

using undirected = boost::adjacency_matrix<boost::undirectedS>;
using directed = boost::adjacency_matrix<boost::directedS>;

void calls(const undirected& g, const directed& arrows) {
  const edgeprob::loo_smoother smoother;
  const boost::dummy_property_map unwanted;
  const auto fit = smoother(g);
  smoother(arrows, edgeprob::symmetrize);
  edgeprob::edge_probabilities(arrows, edgeprob::symmetrize, unwanted, unwanted, unwanted);
#if defined(MISUSE_DIRECTED)
  edgeprob::edge_probabilities(arrows, unwanted, unwanted, unwanted);
#elif defined(MISUSE_TEMPORARY)
  smoother(undirected(5), edgeprob::edges_only);
#elif defined(MISUSE_READ_ONLY_MAP)
  edgeprob::edge_probabilities(g, fit.lower_map(), unwanted, unwanted);
#elif defined(MISUSE_NOT_A_GRAPH)
  const std::vector<int> numbers;
  smoother(numbers);
#endif
}
