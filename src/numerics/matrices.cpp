#include "numerics/matrices.hpp"

#include "numerics/float_products.hpp"
#include "support/memory.hpp"

namespace edgeprob::detail {
namespace {

/// Runs kernel(right, width, out), with zero columns added for as long as the kernel needs them.
template <class Kernel>
float_matrix in_whole_vectors(const float_matrix& right, Index rows, const Kernel& kernel) {
  const std::size_t width = round_up(right.cols(), product_lanes);
  float_matrix out(rows, width);
  if (out.cols() == right.cols()) {
    kernel(right.data(), width, out.data());
    return out;
  }
  float_matrix padded = float_matrix::Zero(right.rows(), out.cols());
  padded.leftCols(right.cols()) = right;
  kernel(padded.data(), width, out.data());
  return out.leftCols(right.cols());
}

float_matrix multiply(const float* left, Index rows, Index row_step, Index column_step,
                      const float_matrix& right) {
  const auto size = [](Index i) { return static_cast<std::size_t>(i); };
  const strided_floats view{left, size(rows), size(right.rows()), size(row_step), size(column_step)};
  return in_whole_vectors(right, rows, [&](const float* in, std::size_t width, float* out) {
    multiply_floats(view, in, width, out);
  });
}

}  // namespace

float_matrix product(const Eigen::Ref<const float_matrix>& left, const float_matrix& right) {
  return multiply(left.data(), left.rows(), left.outerStride(), 1, right);
}

float_matrix cross_product(const float_matrix& left, const float_matrix& right) {
  return multiply(left.data(), left.cols(), 1, left.cols(), right);
}

float_row column_sums(const Eigen::Ref<const float_matrix>& values) {
  float_row sums = float_row::Zero(values.cols());
  for (const auto row : values.rowwise()) sums += row;
  return sums;
}

float_column list_sizes(const neighbour_lists& lists) {
  return float_column::NullaryExpr(static_cast<Index>(lists.vertex_count()),
                                   [&](Index v) { return static_cast<float>(lists[v].size()); });
}

float_matrix neighbour_sums(const neighbour_lists& lists, index_range vertices, const float_matrix& x) {
  return in_whole_vectors(x, x.rows(), [&](const float* in, std::size_t width, float* out) {
    std::fill(out, out + vertices.first * width, 0.0F);
    std::fill(out + vertices.last * width, out + lists.vertex_count() * width, 0.0F);
    sum_over_neighbours(lists, vertices, in, width, out);
  });
}

float_matrix observed_sums(const graph_side& side, const float_matrix& x) {
  const float_row all = column_sums(rows_of(x, side.partners));
  if (side.graph.domain().is_plain()) return (-x).rowwise() + all;
  float_matrix sums = -neighbour_sums(side.unobserved(), side.vertices, x);
  rows_of(sums, side.vertices).rowwise() += all;
  if (!side.graph.domain().is_bipartite()) sums -= x;
  return sums;
}

float_matrix unit_rows(float_matrix points) {
  // Rows that are zero but for rounding stay short.
  const float least = 1e-5F * points.abs().maxCoeff() + 1e-20F;
  for (auto point : points.rowwise()) point /= std::max(point.matrix().norm(), least);
  return points;
}

}  // namespace edgeprob::detail
