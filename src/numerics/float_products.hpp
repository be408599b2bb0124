#pragma once

// Products of thin single-precision matrices, on the widest vectors that the machine has.

#include "support/monitor.hpp"

#include <edgeprob/neighbour_lists.hpp>

#include <cstddef>
#include <span>

namespace edgeprob::detail {

/// The width of a right-hand side and of a result is a multiple of this.
inline constexpr std::size_t product_lanes = 16;

/// Entry (i, k) is data[i * row_step + k * column_step], so a transpose needs no copy.
struct strided_floats {
  const float* data;
  std::size_t rows;
  std::size_t columns;
  std::size_t row_step;
  std::size_t column_step;
};

/// Sets out = left * right. The last two have `width` columns and lie by rows.
void multiply_floats(const strided_floats& left, const float* right, std::size_t width, float* out);

/// Sets each of `rows` of `out` to the sum of the rows of x that its list names.
void sum_over_neighbours(const neighbour_lists& lists, index_range rows, const float* x, std::size_t width,
                         float* out);

/// A running sum of rows, and the weight of the next term.
struct weighted_sum {
  float weight;
  float* rows;
};

/// One step of a three-term recurrence on rows of product_lanes. Each of `rows` of y becomes scales[v] times
/// the sum of the rows of x that its list names, less what it was, and is then added to the sums. All are
/// aligned.
void recur_over_neighbours(const neighbour_lists& lists, index_range rows, const float* scales,
                           const float* x, float* y, std::span<const weighted_sum> sums);

}  // namespace edgeprob::detail
