#pragma once

#include "numerics/eigenpairs.hpp"
#include "support/random.hpp"

#include <vector>

namespace edgeprob::detail {

/// The Lanczos recurrence M V = V T + beta v e', from a random vector orthogonal to some known eigenvectors.
/// V is orthogonalised again only when Simon's (1984) estimate says that rounding has spoilt it, so that most
/// steps cost one product and O(n) more.
class lanczos_sequence {
 public:
  /// `norm` is a lower bound on the norm of the matrix. The matrix and `known` must outlive the sequence.
  lanczos_sequence(const symmetric_operator& matrix, const Eigen::MatrixXd& known, double norm,
                   double tolerance, random_stream& random);

  void step();

  /// Shrinks V to the span of the Ritz vectors of some values, from which the recurrence goes on: the thick
  /// restart of Wu & Simon (2000). Every later step orthogonalises, since Simon's estimate no longer holds.
  void restart(const Eigen::VectorXd& values, const monitor& run);

  Eigen::Index steps() const noexcept { return static_cast<Eigen::Index>(alpha_.size()); }
  double norm() const noexcept { return norm_; }

  /// Whether V spans an invariant subspace, so that no step can follow.
  bool exhausted() const noexcept { return !beta_.empty() && beta_.back() == 0; }

  Eigen::Map<const Eigen::VectorXd> diagonal() const { return {alpha_.data(), steps()}; }
  Eigen::Map<const Eigen::VectorXd> subdiagonal() const { return {beta_.data(), steps() - 1}; }

  /// The eigenvectors of T for some of its eigenvalues.
  Eigen::MatrixXd coordinates(const Eigen::VectorXd& values) const;

  /// |M y - value y| for the Ritz vector y with the given column of coordinates.
  double residual(const Eigen::MatrixXd& coordinates, Eigen::Index column) const;

  Eigen::MatrixXd ritz_vectors(const Eigen::MatrixXd& coordinates, const monitor& run) const;

  /// Whether an eigenvalue at x would have shown by now, but for a chance of 1e-4. After a restart there is
  /// no such bound.
  bool rules_out(double x) const;

 private:
  bool orthogonality_lost(double beta);

  const symmetric_operator& matrix_;
  const Eigen::MatrixXd& known_;
  double norm_;
  double allowed_overlap_;
  Eigen::MatrixXd basis_;
  Eigen::VectorXd next_;
  std::vector<double> alpha_;
  std::vector<double> beta_;
  std::vector<double> overlaps_{1};  ///< Estimated products of the newest vector with each so far.
  std::vector<double> previous_overlaps_;
  bool repair_next_ = false;
  bool restarted_ = false;
};

}  // namespace edgeprob::detail
