// The main job, as a user of the installed library writes it.

#include <edgeprob/edgeprob.hpp>
#include <edgeprob/io.hpp>

#include <boost/graph/adjacency_list.hpp>

#include <cstdio>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const edgeprob::network net = edgeprob::read_network(argv[1]);
  boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS> g(net.names.size());
  for (std::size_t u = 0; u < net.names.size(); ++u) {
    for (const std::size_t v : net.graph.neighbours(u)) add_edge(u, v, g);
  }
  const auto [probability, lower, upper] = edgeprob::stacked_estimator()(g)(0, 1);
  std::printf("%.5f %.5f %.5f\n", probability, lower, upper);
}
