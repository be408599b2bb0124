#pragma once

// For each of many sparse unit vectors, the others with which it has the highest cosines.

#include "support/monitor.hpp"

#include <Eigen/SparseCore>

#include <cstdint>
#include <functional>
#include <span>

namespace edgeprob::detail {

/// A point in each row. It must be compressed.
using sparse_rows = Eigen::SparseMatrix<float, Eigen::RowMajor>;

struct like_point {
  std::uint32_t point;
  float likeness;
};

struct likest_options {
  std::size_t count = 1;
  std::size_t most_exact = 30'000;  ///< Up to so many distinct points, each is compared with all.
};

/// Calls take(point, others) for each of `rows`, from many threads, with the `count` likest others among
/// those rows, in order. Those whose cosine is not positive are left out. Beyond `most_exact` the time is
/// nearly linear and some may be missed, but the result is still the same on any number of threads.
void find_likest(const sparse_rows& points, index_range rows, const likest_options& settings,
                 const monitor& run,
                 const std::function<void(std::size_t, std::span<const like_point>)>& take);

}  // namespace edgeprob::detail
