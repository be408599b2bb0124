#pragma once

// Rules on graphs that many algorithms share.

#include <edgeprob/message.hpp>
#include <edgeprob/simple_graph.hpp>

#include <cstddef>
#include <string_view>

namespace edgeprob::detail {

[[noreturn]] void refuse_pair(std::size_t u, std::size_t v, std::size_t vertices);

/// Throws std::out_of_range unless both are below the count.
inline void require_pair(std::size_t u, std::size_t v, std::size_t vertices) {
  if (u >= vertices || v >= vertices) refuse_pair(u, v, vertices);
}

/// Throws limit_error beyond max_vertices.
void require_vertex_limit(std::size_t vertices);

/// Throws limit_error beyond max_dense_vertices, for a `job` that visits every pair, saying to use `instead`.
void require_dense_limit(std::size_t vertices, const message& job, const message& instead);

/// The same beyond max_dense_vertices^2 cells, for a `job` that holds a matrix of all pairs.
void require_matrix_limit(const pair_domain& domain, const message& job, const message& instead);

/// Throws graph_error under 3 vertices, under 2 on a side or with no observed pair, and limit_error beyond
/// max_vertices.
void require_fittable(const simple_graph& graph);

/// The graph for a `job` that has a form for plain networks only: itself, or folded if it is directed. Throws
/// graph_error for a bipartite one or unobserved pairs, saying to use `instead`.
simple_graph plain_form(const simple_graph& graph, std::string_view job, const message& instead);

}  // namespace edgeprob::detail
