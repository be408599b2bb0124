#include "estimators/low_rank/low_rank.hpp"

#include <Eigen/Cholesky>

#include <algorithm>
#include <cmath>

namespace edgeprob::detail {
namespace {

/// A large graph can have thousands of components above the noise, and close together.
constexpr spectrum_options of_large_graphs{.most = 32, .tolerance = 1e-2};

}  // namespace

buffer<float> low_rank_surface::evaluate(const pair_block& block) const {
  buffer<float> values(block.size());
  matrix_.fill(block, values.data());
  for (float& value : values) value = std::min(1.0F, std::max(0.0F, value));
  return values;
}

factored fit_usvt(const simple_graph& graph, std::optional<double> threshold, const monitor& run) {
  const auto ones = static_cast<double>(graph.edge_count() * (is_triangular(graph.domain()) ? 2 : 1));
  const auto root_mean = [&](std::size_t lines) { return std::sqrt(ones / static_cast<double>(lines)); };
  const double usual = 1.005 * (root_mean(graph.domain().rows()) + root_mean(graph.domain().columns()));
  // Rounding must not drop a value that equals the threshold, nor a threshold of 0 keep a null space.
  const double least = std::max(threshold.value_or(usual) * (1 - 1e-9), 1e-5);
  const spectrum kept(graph, {.regularised = false, .threshold = least, .tolerance = 1e-7}, run);
  return kept.rebuilt(kept.values);
}

factored fit_spectral(const simple_graph& graph, const monitor& run) {
  const spectrum kept(graph, graph.vertex_count() > max_dense_vertices ? of_large_graphs : spectrum_options(),
                      run);
  return kept.rebuilt(kept.values);
}

std::size_t spectral_memory_needed(const simple_graph& graph) {
  return graph.vertex_count() > max_dense_vertices ? spectrum::bytes(graph, of_large_graphs.most) : 0;
}

// With right' right = C C', the rows of left C are as far apart as those of left right'.
float_matrix row_points(const factored& matrix) {
  const Eigen::MatrixXd right = matrix.right.cast<double>();
  const Eigen::MatrixXd factor = Eigen::MatrixXd(right.transpose() * right).llt().matrixL();
  return product(matrix.left, factor.cast<float>());
}

}  // namespace edgeprob::detail
