#pragma once

#include <edgeprob/simple_graph.hpp>

namespace edgeprob::detail::stacking {

/// Whether vertices under some degree seem to have been left out: several have it, and hardly any fall short,
/// as a vertex with only a loop does in a list of edges.
inline bool is_cut_off(std::size_t at_degree, std::size_t under_it) { return at_degree >= 4 + 20 * under_it; }

/// Whether a rule requires nearly all the edges, as in a star or a ring. It is then left to the learner.
inline bool are_the_structure(std::size_t required, const simple_graph& graph) {
  return 5 * required > 4 * graph.edge_count();
}

/// Many networks are cut down to their largest component, or to a k-core. An edge without which the network
/// would break that rule is like no absent pair, so as an example it would only teach the rule, and then
/// vouch for itself. This gives the cells of those edges. For a vertex's only edge, see isolated_vertices.
neighbour_lists required_edges(const simple_graph& graph);

}  // namespace edgeprob::detail::stacking
