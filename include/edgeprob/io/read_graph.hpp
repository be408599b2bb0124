#pragma once

// Stored networks as graphs of the Boost Graph Library.

#include <edgeprob/io/network.hpp>

#include <boost/graph/graph_traits.hpp>
#include <boost/property_map/property_map.hpp>

#include <type_traits>
#include <vector>

namespace edgeprob {

/// Adds a network's vertices and edges to a mutable graph, and puts each vertex's name in `name`, which may
/// be a dummy_property_map. Returns the new vertices, in the network's order.
template <class Graph, class NameMap>
auto copy_network(const network& net, Graph& graph, NameMap name) {
  using traits = boost::graph_traits<Graph>;
  static_assert(std::is_convertible_v<typename traits::directed_category, boost::undirected_tag>,
                "a stored network is folded to an undirected graph, so it needs an undirected type");
  std::vector<typename traits::vertex_descriptor> vertices;
  vertices.reserve(net.names.size());
  for (const std::string& text : net.names) put(name, vertices.emplace_back(add_vertex(graph)), text);
  for (std::size_t u = 0; u < vertices.size(); ++u) {
    for (const std::size_t v : net.graph.neighbours(u)) {
      if (u < v) add_edge(vertices[u], vertices[v], graph);
    }
  }
  return vertices;
}

/// Reads a file into a mutable undirected graph, which is unchanged if the file is refused.
/// Returns what was folded.
template <class Graph, class NameMap>
file_folding read_graph(const std::filesystem::path& path, Graph& graph, NameMap name,
                        read_options options = {}) {
  options.keep_document = false;
  const network net = read_network(path, options);
  copy_network(net, graph, name);
  return net.folded;
}

}  // namespace edgeprob
