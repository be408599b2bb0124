#include "estimators/stacked/required_edges.hpp"

#include "graph/graph_side.hpp"
#include "graph/large_graphs.hpp"
#include "graph/pair_block.hpp"
#include "graph/search_forest.hpp"

#include <map>
#include <utility>

namespace edgeprob::detail::stacking {
namespace {

/// The k of a side that is a k-core, and else 0.
std::size_t least_allowed_degree(const simple_graph& graph, index_range side) {
  const pair_domain& domain = graph.domain();
  std::map<std::size_t, std::size_t> counts;
  for (std::size_t v = side.first; v < side.last; ++v)
    if (domain.unobserved()[v].size() < domain.partner_count(v)) ++counts[total_degree(graph, v)];
  std::size_t least = 0, below = 0;
  for (const auto& [degree, count] : counts) {
    if (is_cut_off(count, below)) least = degree;
    below += count;
  }
  return least;
}

}  // namespace

neighbour_lists required_edges(const simple_graph& graph) {
  const pair_domain& domain = graph.domain();
  const std::size_t of_rows = least_allowed_degree(graph, row_side(graph).vertices),
                    of_columns = least_allowed_degree(graph, row_side(graph).partners);
  const search_forest forest(domain.is_directed() ? graph.symmetrized() : graph);
  const bool connected = forest.is_connected();
  neighbour_lists::builder required(graph.vertex_count());
  std::size_t count = 0;
  for (std::size_t i = 0; i < domain.rows(); ++i) {
    for (const vertex_id j : edges_in_row(graph, i)) {
      const bool joins_parts =
          connected && forest.smaller_side(i, j) > 1 && !(domain.is_directed() && graph.has_edge(j, i));
      if (!joins_parts && total_degree(graph, i) > of_rows && total_degree(graph, j) > of_columns) continue;
      required.add(i, j);
      ++count;
    }
  }
  if (are_the_structure(count, graph)) required = neighbour_lists::builder(graph.vertex_count());
  return std::move(required).build(false);
}

}  // namespace edgeprob::detail::stacking
