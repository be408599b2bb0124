#pragma once

#include "estimators/features/vertex_likeness.hpp"

#include <memory>

namespace edgeprob::detail::stacking {

/// What the vertices' features say of a vertex without edges. The learner knows such vertices only from the
/// edges of those that have one, and the models not at all. So where those are few, its likest vertices
/// decide.
class newcomers {
 public:
  newcomers(const simple_graph& graph, std::shared_ptr<const vertex_likeness> likeness);

  /// Changes the values of the pairs that have such an end.
  void revise(const pair_block& block, float_row& values) const;

  const vertex_likeness& likeness() const noexcept { return *likeness_; }

 private:
  std::shared_ptr<const vertex_likeness> likeness_;
  float_column say_;    ///< The share of its pairs' values that its likest vertices get; 0 if it has edges.
  float_column rates_;  ///< How active it is beside them, given that it has shown no edge.
  bool any_ = false;
};

}  // namespace edgeprob::detail::stacking
