#include "graph/large_graphs.hpp"

#include <functional>
#include <vector>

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

// Where many vertices of high degree share most of the edges, as the rows of a wide table do, their paths are
// all that there is. So they are no hubs for as long as they can be afforded.
std::size_t hub_degree(const simple_graph& graph) {
  constexpr std::size_t least = 1000, most_afforded = 5000, many = 4;
  std::vector<std::size_t> high;
  for (std::size_t v = 0; v < graph.vertex_count(); ++v)
    if (2 * total_degree(graph, v) > least) high.push_back(total_degree(graph, v));
  std::ranges::sort(high, std::greater());
  const std::size_t usual = std::max(least, 10 * graph.lists().size() / graph.vertex_count());
  for (std::size_t k = 0, edges = 0; k < high.size(); ++k) {
    edges += high[k];
    if (k + 1 >= many && 2 * edges >= graph.edge_count())
      return std::max(usual, std::min(2 * high[k], most_afforded));
  }
  return usual;
}

std::size_t joined_count(const simple_graph& graph) {
  std::size_t joined = 0;
  for (std::size_t v = 0; v < graph.vertex_count(); ++v)
    joined += static_cast<std::size_t>(total_degree(graph, v) > 0);
  return joined;
}

bool is_large(const simple_graph& graph) {
  std::size_t at_hubs = 0;
  for (std::size_t v = 0, hub = hub_degree(graph); v < graph.vertex_count(); ++v)
    if (total_degree(graph, v) > hub) at_hubs += total_degree(graph, v);
  return wastes_rows(joined_count(graph), graph.lists().size()) || 2 * at_hubs > graph.edge_count();
}

bool has_too_many_pairs(const simple_graph& graph) {
  return wastes_rows(graph.vertex_count(), graph.lists().size()) || is_large(graph);
}

}  // namespace edgeprob::detail
