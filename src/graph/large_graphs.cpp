#include "graph/large_graphs.hpp"

namespace edgeprob::detail {
namespace {

/// Whole rows go 16 at a time, so they win once a vertex has 16 paths of two steps to each other.
bool wastes_rows(std::size_t vertices, std::size_t entries) {
  constexpr std::size_t most_small = 8000;
  if (vertices <= most_small) return false;
  const std::size_t degree = entries / vertices;
  return vertices > max_dense_vertices || degree * degree < 16 * vertices;
}

}  // namespace

bool has_too_many_pairs(const simple_graph& graph) {
  return wastes_rows(graph.vertex_count(), graph.lists().size());
}

bool is_large(const simple_graph& graph) {
  std::size_t joined = 0;
  for (std::size_t v = 0; v < graph.vertex_count(); ++v)
    joined += static_cast<std::size_t>(total_degree(graph, v) > 0);
  return wastes_rows(joined, graph.lists().size());
}

}  // namespace edgeprob::detail
