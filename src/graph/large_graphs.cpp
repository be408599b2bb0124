#include "graph/large_graphs.hpp"

namespace edgeprob::detail {

bool is_large(const simple_graph& graph) {
  constexpr std::size_t most_small = 8000;
  std::size_t active = 0;
  for (std::size_t v = 0; v < graph.vertex_count(); ++v)
    active += static_cast<std::size_t>(graph.degree(v) + graph.lists_into()[v].size() > 0);
  if (active <= most_small) return false;

  // Whole rows go 16 at a time, so they win once a vertex has 16 paths of two steps to each other.
  const std::size_t degree = graph.lists().size() / active;
  return active > max_dense_vertices || degree * degree < 16 * active;
}

}  // namespace edgeprob::detail
