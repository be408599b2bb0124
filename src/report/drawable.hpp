#pragma once

#include "graph/checks.hpp"

namespace edgeprob::detail {

/// The graph as a report or a picture shows it: see plain_form(). Throws limit_error for a large one.
inline simple_graph drawable(const simple_graph& graph, std::string_view job = "a picture") {
  const message instead = "estimate or links, which give tables";
  require_dense_limit(graph.vertex_count(), std::string(job), instead);
  return plain_form(graph, job, instead);
}

}  // namespace edgeprob::detail
