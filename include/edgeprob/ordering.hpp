#pragma once

// An order of the vertices in which a matrix shows the graph's structure. See docs/report.md.

#include <edgeprob/block_structure.hpp>
#include <edgeprob/fit.hpp>

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace edgeprob {

/// The positions first..first+size-1 of an order, which hold one class.
struct class_run {
  int label;
  std::size_t first;
  std::size_t size;
};

template <class Vertex = vertex_id>
struct vertex_order {
  std::vector<Vertex> vertices;    ///< The vertex at each position. A first side comes first.
  std::vector<class_run> classes;  ///< By position. Similar classes are adjacent, and no_class ends a side.
};

/// Orders by class, and each class along the direction in which its members' links differ most.
/// Throws std::invalid_argument unless each vertex has a label under block_class_limit, or no_class.
vertex_order<> order_vertices(const simple_graph& graph, std::span<const int> labels);

/// The same with the classes of fit_block_model(), and its exceptions.
vertex_order<> order_vertices(const simple_graph& graph, const block_model_options& settings = {});

/// The same in the descriptors of a fit's graph.
template <listed_graph Graph>
vertex_order<vertex_of<Graph>> order_vertices(const fit<Graph>& fitted,
                                              const block_model_options& settings = {}) {
  vertex_order<> indexed = order_vertices(fitted.indexed().graph(), settings);
  vertex_order<vertex_of<Graph>> order{{}, std::move(indexed.classes)};
  for (const vertex_id v : indexed.vertices) order.vertices.push_back(fitted.numbering().vertex(v));
  return order;
}

}  // namespace edgeprob
