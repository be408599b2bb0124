#pragma once

// What stacking learns from: a sample of the observed pairs, with their features.

#include "estimators/features/link_features.hpp"
#include "graph/pair_folds.hpp"

#include <vector>

namespace edgeprob::detail::stacking {

/// The pairs of the first few folds, one fold after another: their edges but for required_edges(), and a
/// sample of their absent pairs.
struct evidence {
  evidence(const simple_graph& graph, const pair_folds& folds, const link_features& described,
           std::uint64_t seed, const monitor& run);

  /// How many of the folds it takes.
  static std::size_t fold_count(const simple_graph& graph, const pair_folds& folds);

  /// At most how many pairs it holds, about.
  static std::size_t expected_size(const simple_graph& graph);

  /// How many pairs of the graph each of some pairs stands for.
  Eigen::ArrayXd weights(index_range pairs) const;

  pair_domain domain;
  std::vector<index_range> folds;
  std::vector<vertex_pair> cells;
  float_column labels;    ///< 1 for an edge.
  float_column chances;   ///< That the pair would be in the sample if it were absent, over that of an edge.
  float_matrix features;  ///< A row for each pair.
};

}  // namespace edgeprob::detail::stacking
