#pragma once

// The project's one eigensolver: a few extreme eigenpairs of a symmetric operator.

#include "support/monitor.hpp"

#include <Eigen/Core>

#include <cstddef>
#include <functional>
#include <limits>
#include <span>

namespace edgeprob::detail {

/// A symmetric matrix M, known by its products: multiply(x, y) sets y = M x.
struct symmetric_operator {
  std::size_t size = 0;
  std::function<void(std::span<const double>, std::span<double>)> multiply;

  /// Beyond so many bytes, the solver restarts to keep its basis to a few times the pairs wanted.
  std::size_t basis_bytes = std::size_t{1} << 28U;
};

/// Which eigenvalues come first.
enum class spectrum_order { modulus, largest, smallest };

/// In the order asked for; of two values with the same modulus the positive one comes first. Column j of
/// `vectors` belongs to values[j]; the columns are orthonormal, and the largest entry of each is positive.
struct eigenpairs {
  Eigen::VectorXd values;
  Eigen::MatrixXd vectors;

  std::size_t size() const noexcept { return static_cast<std::size_t>(values.size()); }
};

// Both functions count a repeated eigenvalue as often as it occurs, give the same bits on every call, and
// throw std::runtime_error if they do not converge. A pair has converged when |M v - value v| is at most
// about tolerance |value|; the error of the value is then of the order of the tolerance squared.

struct leading_options {
  std::size_t count = 1;  ///< No more than the operator's size are returned.
  spectrum_order order = spectrum_order::modulus;
  double tolerance = 1e-8;
};

eigenpairs leading_eigenpairs(const symmetric_operator& matrix, const leading_options& options,
                              const monitor& run = {});

struct threshold_options {
  double threshold = 0;
  std::size_t extra = 0;  ///< How many of the next pairs to add. These converge slowly in a noise bulk.
  std::size_t least = 0;  ///< The number of pairs is clamped to least..most.
  std::size_t most = std::numeric_limits<std::size_t>::max();
  double tolerance = 1e-6;
};

/// The pairs whose modulus exceeds the threshold, by decreasing modulus. The rest of the spectrum is bounded,
/// not computed, so an eigenvalue less than 1% above the threshold can be missed if a bulk ends just as near.
eigenpairs eigenpairs_above(const symmetric_operator& matrix, const threshold_options& options,
                            const monitor& run = {});

/// The peak bytes of either, for so many pairs at a tolerance of about 0.01.
std::size_t eigenpairs_bytes(std::size_t size, std::size_t count);

}  // namespace edgeprob::detail
