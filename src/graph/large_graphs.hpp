#pragma once

// A small graph is worked on in whole rows, which cost its size each. On a large one, all work stays near the
// pairs that it is for. See docs/large-networks.md.

#include <edgeprob/simple_graph.hpp>

#include <algorithm>
#include <cstddef>

namespace edgeprob::detail {

/// With the arcs that reach it.
inline std::size_t total_degree(const simple_graph& graph, std::size_t v) {
  return graph.degree(v) + (graph.domain().is_directed() ? graph.lists_into()[v].size() : 0);
}

// These four take O(n).

/// Of the vertices that have edges.
std::size_t joined_count(const simple_graph& graph);

/// A vertex with more edges is a hub. Paths through it would cost the square of its degree, and say little.
std::size_t hub_degree(const simple_graph& graph);

/// Whether whole rows would be mostly wasted: on many vertices of few edges each, or on the leaves of hubs.
bool is_large(const simple_graph& graph);

/// Whether that is so with the isolated vertices, which a fit leaves out and a ranking does not.
bool has_too_many_pairs(const simple_graph& graph);

/// A vertex with no more edges is light.
inline constexpr std::size_t light_degree = 32;

/// The end of a cell whose neighbourhood is spread out once for all of its cells, so that each costs only the
/// degree of its other end. It is the row, unless the column has more edges and is not light.
inline std::size_t anchor_of(const simple_graph& graph, std::size_t i, std::size_t j) {
  return total_degree(graph, j) > std::max(total_degree(graph, i), light_degree) ? j : i;
}

}  // namespace edgeprob::detail
