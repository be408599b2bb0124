#pragma once

#include <Eigen/Core>

#include <span>

namespace edgeprob::detail {

/// A panel's row for Eigen, whose sums are vectorised, in an order that depends only on their length.
inline Eigen::Map<Eigen::VectorXf> as_vector(std::span<float> row) {
  return {row.data(), static_cast<Eigen::Index>(row.size())};
}

}  // namespace edgeprob::detail
