#include "graph/checks.hpp"

#include "support/message.hpp"

#include <edgeprob/errors.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace edgeprob::detail {

void refuse_pair(std::size_t u, std::size_t v, std::size_t vertices) {
  throw std::out_of_range(fmt::format("the pair ({}, {}) is outside a graph of {} vertices", u, v, vertices));
}

void require_vertex_limit(std::size_t vertices) {
  if (vertices <= max_vertices) return;
  throw limit_error(
      fmt::format("a graph may have at most {} vertices, but this has {}", max_vertices, vertices));
}

void require_dense_limit(std::size_t vertices, const message& job, const message& instead) {
  if (vertices <= max_dense_vertices) return;
  throw limit_error(say("{} takes at most {} vertices, but this graph has {}: use {}", job,
                        max_dense_vertices, vertices, instead));
}

void require_matrix_limit(const pair_domain& domain, const message& job, const message& instead) {
  if (domain.rows() * domain.columns() <= max_dense_vertices * max_dense_vertices) return;
  throw limit_error(say("{} may have at most {} x {} cells, but this would have {} x {}: use {}", job,
                        max_dense_vertices, max_dense_vertices, domain.rows(), domain.columns(), instead));
}

void require_fittable(const simple_graph& graph) {
  const pair_domain& domain = graph.domain();
  require_vertex_limit(graph.vertex_count());
  if (domain.is_bipartite() && std::min(domain.rows(), domain.columns()) < 2) {
    throw graph_error(
        fmt::format("a bipartite graph needs at least 2 vertices on each side, but this has {} and {}",
                    domain.rows(), domain.columns()));
  }
  if (graph.vertex_count() < 3)
    throw graph_error(
        fmt::format("a graph needs at least 3 vertices, but this has {}", graph.vertex_count()));
  if (graph.pair_count() == 0)
    throw graph_error("every pair is unobserved, so there is nothing to learn from");
}

simple_graph plain_form(const simple_graph& graph, std::string_view job, const message& instead) {
  if (graph.domain().unobserved_count() > 0)
    throw graph_error(say("{} has no form for unobserved pairs: use {}", job, instead));
  if (graph.domain().is_bipartite())
    throw graph_error(say("{} has no form for a bipartite network: use {}", job, instead));
  return graph.symmetrized();
}

}  // namespace edgeprob::detail
