#pragma once

// Thin matrices in single precision. A vertex is a row.

#include "graph/graph_side.hpp"

#include <Eigen/Core>

namespace edgeprob::detail {

using Eigen::Index;

/// Operators act entry by entry; matrix products are the functions below.
using float_matrix = Eigen::Array<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using float_column = Eigen::Array<float, Eigen::Dynamic, 1>;
using float_row = Eigen::Array<float, 1, Eigen::Dynamic>;

template <class Matrix>
auto rows_of(Matrix& values, index_range rows) {
  return values.middleRows(static_cast<Index>(rows.first), static_cast<Index>(rows.size()));
}

float_matrix product(const Eigen::Ref<const float_matrix>& left, const float_matrix& right);

/// left' * right.
float_matrix cross_product(const float_matrix& left, const float_matrix& right);

float_row column_sums(const Eigen::Ref<const float_matrix>& values);

float_column list_sizes(const neighbour_lists& lists);

/// For each of `vertices`, the sum of the rows of x that its list names. The other rows are 0.
float_matrix neighbour_sums(const neighbour_lists& lists, index_range vertices, const float_matrix& x);

/// The same over the partners with which each vertex of a side was observed, as an edge or as absent.
float_matrix observed_sums(const graph_side& side, const float_matrix& x);

/// Scales each row that is not zero to length 1.
float_matrix unit_rows(float_matrix points);

}  // namespace edgeprob::detail
