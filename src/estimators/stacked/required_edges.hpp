#pragma once

#include <edgeprob/simple_graph.hpp>

namespace edgeprob::detail::stacking {

/// Whether vertices under some degree seem to have been left out: several have it, and hardly any fall short,
/// as a vertex with only a loop does in a list of edges.
inline bool is_cut_off(std::size_t at_degree, std::size_t under_it) { return at_degree >= 4 + 20 * under_it; }

/// Many networks are cut down to their largest component, or to a k-core. An edge without which the network
/// would break that rule is like no absent pair, so as an example it would only teach the rule, and then
/// vouch for itself. This gives the cells of those edges; none if they are nearly all, as in a lattice, where
/// the rule is the structure. For a vertex's only edge, see isolated_vertices.
neighbour_lists required_edges(const simple_graph& graph);

}  // namespace edgeprob::detail::stacking
