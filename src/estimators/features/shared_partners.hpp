#pragma once

// Paths of two steps.

#include "estimators/features/feature_group.hpp"
#include "neighbourhoods/common_neighbours.hpp"

#include <optional>

namespace edgeprob::detail {

/// For a cell (i, j), the total weight of the partners that i has on one side and j on the other. Where only
/// some partners were observed with both, it is scaled up to all of them.
class shared_partners {
 public:
  shared_partners(const graph_side& of_rows, const graph_side& of_columns, const float_column& weights);

  /// Each partner counts as 1.
  shared_partners(const graph_side& of_rows, const graph_side& of_columns);

  /// Each counts as one over its degree: resource allocation (Zhou, Lu & Zhang 2009).
  static shared_partners resource_allocation(const graph_side& of_rows, const graph_side& of_columns);

  /// No value reaches it, if every pair was observed.
  float bound() const noexcept { return joined_.bound(); }

  buffer<float> evaluate(const pair_block& block) const;

  /// The two factors of evaluate(): what was observed, and the scale.
  buffer<float> observed(const pair_block& block) const { return joined_.evaluate(block); }
  buffer<float> scales(const pair_block& block) const;

 private:
  graph_side of_rows_;
  graph_side of_columns_;
  common_neighbours joined_;
  std::optional<common_neighbours> unobserved_;
};

feature_group path_feature(feature described, shared_partners paths);

}  // namespace edgeprob::detail
