#pragma once

// What a labelling of the vertices says about the edges.

#include <edgeprob/options.hpp>
#include <edgeprob/simple_graph.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace edgeprob::detail {

/// The counts of each class and each block. Labels are 0..classes-1, or negative for a vertex without edges
/// that is in no class.
struct block_counts {
  block_counts() = default;

  /// O(n + m).
  block_counts(const simple_graph& graph, std::span<const int> labels, std::size_t classes);

  std::size_t classes() const noexcept { return sizes.size(); }

  /// e_ab. An edge within a class counts once.
  std::int64_t edges(std::size_t a, std::size_t b) const noexcept { return edge_matrix[a * classes() + b]; }

  /// N_ab.
  std::int64_t pairs(std::size_t a, std::size_t b) const noexcept {
    return a == b ? sizes[a] * (sizes[a] - 1) / 2 : sizes[a] * sizes[b];
  }

  std::vector<std::int64_t> sizes;
  std::vector<std::int64_t> degree_sums;
  std::vector<std::int64_t> edge_matrix;  ///< Symmetric, by rows.
};

/// The fitted probability of a pair: min(1, weights[u] weights[v] rates[labels[u]][labels[v]]).
struct block_probabilities {
  /// `counts` are those of `vertex_labels`.
  block_probabilities(const simple_graph& graph, block_kind model, std::span<const int> vertex_labels,
                      const block_counts& counts);

  double operator()(std::size_t u, std::size_t v) const noexcept {
    return std::min(1.0, weights[u] * weights[v] * rates[labels[u] * classes + labels[v]]);
  }

  std::size_t classes;
  std::vector<std::uint32_t> labels;  ///< A vertex in no class has label 0 and weight 0.
  std::vector<double> weights;
  std::vector<double> rates;
};

}  // namespace edgeprob::detail
