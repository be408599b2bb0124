#pragma once

// A list of all proteins, say, may hold many more vertices without edges than the network's degrees explain.
// They would cost time, and make every other pair look unlikely. So a fit sees only as many as are to be
// expected, and all share what it gives those.

#include "estimators/surface.hpp"

#include <memory>
#include <optional>
#include <vector>

namespace edgeprob::detail {

class isolated_vertices {
 public:
  /// Nothing if the graph has no surplus of them, or if its vertices have features, which may place them.
  static std::optional<isolated_vertices> surplus_of(const simple_graph& graph);

  /// The graph without the surplus.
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
