#pragma once

#include "graph/checks.hpp"

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <vector>

namespace edgeprob::detail {

/// A network as theta and tau take it, since both are defined for undirected and fully observed ones alone.
struct plain_input {
  static constexpr const char* instead = "blocks, which fits a block model to any network";

  /// Throws graph_error for a bipartite network or unobserved pairs, and limit_error for a large one.
  plain_input(std::string_view functional, const simple_graph& given)
      : graph(plain_form(given, functional, instead)) {
    require_fittable(graph);
    require_dense_limit(graph.vertex_count(), std::string(functional), instead);
    if (!given.domain().is_directed()) return;
    notes.push_back(
        fmt::format("Directions were ignored, since {} has no form for them: a pair is an edge if an arc "
                    "joins it either way.",
                    functional));
  }

  simple_graph graph;
  std::vector<std::string> notes;  ///< The first of a result's.
};

}  // namespace edgeprob::detail
