#pragma once

// A fit sees as many vertices without edges as the network's degrees lead one to expect.
//
// A list of all proteins, say, may hold many more. They would cost time, and make every other pair look
// unlikely. So all of them share what the fit gives the expected few.
//
// A list of edges holds none. Every pair with an end that has no other edge is then joined, and a vertex's
// only edge would vouch for itself. So the fit is given those that the list could not name.

#include "estimators/surface.hpp"

#include <memory>
#include <optional>
#include <vector>

namespace edgeprob::detail {

class isolated_vertices {
 public:
  /// Nothing if the graph has about as many as expected. Those with features are all kept, since those may
  /// place them.
  static std::optional<isolated_vertices> unexpected_in(const simple_graph& graph);

  /// The graph with the expected number.
  const simple_graph& core() const noexcept { return core_; }

  /// A surface of the core as one of the whole graph. Its values are in proportion to this power of a
  /// probability.
  std::shared_ptr<const surface> extended(std::shared_ptr<const surface> of_core, int power,
                                          const monitor& run) const;

 private:
  class extension;

  /// The vertices of the core that stand for a side's isolated ones, and their share of that number.
  struct stand_ins {
    index_range vertices;
    float share;
  };

  isolated_vertices(std::vector<vertex_id> places, simple_graph core, stand_ins rows, stand_ins columns);

  std::vector<vertex_id> places_;  ///< Of each vertex in the core, or `isolated`.
  simple_graph core_;
  stand_ins rows_;
  stand_ins columns_;
};

}  // namespace edgeprob::detail
