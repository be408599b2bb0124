#include "numerics/lanczos.hpp"

#include "support/memory.hpp"

#include <Eigen/Eigenvalues>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace edgeprob::detail {
namespace {

using Eigen::Index;

constexpr double epsilon = std::numeric_limits<double>::epsilon();

/// Gram-Schmidt, twice if the first pass cancelled most of the vector.
void project_out(const Eigen::Ref<const Eigen::MatrixXd>& basis, Eigen::VectorXd& x) {
  if (basis.cols() == 0) return;
  for (int pass = 0; pass < 2; ++pass) {
    const Eigen::VectorXd parts = basis.transpose() * x;
    x.noalias() -= basis * parts;
    if (parts.squaredNorm() <= x.squaredNorm()) return;
  }
}

/// Overwrites x with (T - shift)^-1 x by elimination with row exchanges. Pivots are kept above `tiny`.
void solve_shifted(std::span<const double> diagonal, std::span<const double> beside, double shift,
                   double tiny, Eigen::VectorXd& x) {
  const Index size = x.size();
  Eigen::Matrix3Xd upper(3, size);
  Eigen::Vector3d row(diagonal[0] - shift, beside[0], 0);
  for (Index i = 0; i + 1 < size; ++i) {
    Eigen::Vector3d below(beside[i], diagonal[i + 1] - shift, beside[i + 1]);
    if (std::abs(below[0]) > std::abs(row[0])) {
      row.swap(below);
      std::swap(x[i], x[i + 1]);
    }
    const double factor = below[0] == 0 ? 0 : below[0] / row[0];
    upper.col(i) = row;
    row = Eigen::Vector3d(below[1] - factor * row[1], below[2] - factor * row[2], 0);
    x[i + 1] -= factor * x[i];
  }
  upper.col(size - 1) = row;
  double after = 0;
  double after_next = 0;
  for (Index i = size - 1; i >= 0; --i) {
    const double pivot = std::copysign(std::max(std::abs(upper(0, i)), tiny), upper(0, i));
    x[i] = (x[i] - upper(1, i) * after - upper(2, i) * after_next) / pivot;
    after_next = std::exchange(after, x[i]);
  }
}

Eigen::VectorXd random_vector(Index size, random_stream& random) {
  Eigen::VectorXd x(size);
  for (double& entry : x) entry = random.uniform() - 0.5;
  return x;
}

/// Sets the first columns of `out`, which may be the basis, to combinations of the basis's first columns.
void combine(const Eigen::MatrixXd& basis, const Eigen::MatrixXd& coordinates, const monitor& run,
             Eigen::MatrixXd& out) {
  run.quiet().for_ranges("eigenvectors", static_cast<std::size_t>(basis.rows()), 512, [&](index_range rows) {
    const auto first = static_cast<Index>(rows.first);
    const auto count = static_cast<Index>(rows.size());
    out.block(first, 0, count, coordinates.cols()) =
        basis.block(first, 0, count, coordinates.rows()) * coordinates;
  });
}

}  // namespace

lanczos_sequence::lanczos_sequence(const symmetric_operator& matrix, const Eigen::MatrixXd& known,
                                   double norm, double tolerance, random_stream& random)
    : matrix_(matrix),
      known_(known),
      norm_(norm),
      allowed_overlap_(std::clamp(tolerance / 100, 1e-13, 1e-8)),
      basis_(known.rows(), 0),
      next_(random_vector(known.rows(), random)) {
  project_out(known_, next_);
  next_.normalize();
}

void lanczos_sequence::step() {
  const Index j = steps();
  const Index room = basis_.rows() - known_.cols();
  if (j == basis_.cols()) {
    const Index columns = std::min(room, j + std::max<Index>(64, j / 2));
    const std::size_t bytes = matrix_.size * static_cast<std::size_t>(columns - j) * sizeof(double);
    if (bytes > (std::size_t{1} << 25U)) require_memory(bytes, "the eigensolver");
    basis_.conservativeResize(Eigen::NoChange, columns);
  }
  basis_.col(j) = next_;
  matrix_.multiply({basis_.col(j).data(), matrix_.size}, {next_.data(), matrix_.size});
  norm_ = std::max(norm_, next_.norm());
  if (j > 0) next_ -= beta_.back() * basis_.col(j - 1);
  alpha_.push_back(basis_.col(j).dot(next_));
  if (!std::isfinite(alpha_.back()))
    throw std::runtime_error("the eigensolver met a number that is not finite");
  next_ -= alpha_.back() * basis_.col(j);
  project_out(known_, next_);

  const double negligible = 1e-13 * norm_;
  double beta = next_.norm();
  if (beta > negligible && (restarted_ || orthogonality_lost(beta))) {
    project_out(basis_.leftCols(j + 1), next_);
    if (next_.norm() < beta / 2) project_out(known_, next_);
    beta = next_.norm();
  }
  beta_.push_back(beta <= negligible || j + 1 == room ? 0 : beta);
  if (!exhausted()) next_ /= beta;
}

// On the next vector and the Ritz vectors, M is an arrowhead. Householder's reduction leaves the first of
// those alone, and turns the others into a chain that leads away from it.
void lanczos_sequence::restart(const Eigen::VectorXd& values, const monitor& run) {
  const Index kept = values.size();
  const Eigen::MatrixXd ritz = coordinates(values);
  Eigen::MatrixXd arrowhead = Eigen::MatrixXd::Zero(kept + 1, kept + 1);
  arrowhead.diagonal().tail(kept) = values;
  arrowhead.col(0).tail(kept) = beta_.back() * ritz.bottomRows<1>().transpose();
  const Eigen::Tridiagonalization<Eigen::MatrixXd> chain(arrowhead);
  const Eigen::MatrixXd turn = chain.matrixQ();
  const Eigen::MatrixXd backwards = turn.bottomRightCorner(kept, kept).rowwise().reverse();
  combine(basis_, ritz * backwards, run, basis_);
  alpha_.resize(kept);
  beta_.resize(kept);
  Eigen::VectorXd::Map(alpha_.data(), kept) = chain.diagonal().tail(kept).reverse();
  Eigen::VectorXd::Map(beta_.data(), kept) = chain.subDiagonal().reverse();
  restarted_ = true;
}

bool lanczos_sequence::orthogonality_lost(double beta) {
  const std::size_t j = alpha_.size() - 1;
  const double rounding = epsilon * std::sqrt(static_cast<double>(matrix_.size));
  std::vector<double> overlaps(j + 2, rounding * norm_ / beta);
  for (std::size_t i = 0; i < j; ++i) {
    const double sum = beta_[i] * overlaps_[i + 1] + (alpha_[i] - alpha_[j]) * overlaps_[i] +
                       (i > 0 ? beta_[i - 1] * overlaps_[i - 1] : 0) - beta_[j - 1] * previous_overlaps_[i];
    overlaps[i] = (sum + std::copysign(rounding * norm_, sum)) / beta;
  }
  const auto too_large = [&](double overlap) { return std::abs(overlap) > allowed_overlap_; };
  const bool lost = repair_next_ || std::any_of(overlaps.begin(), overlaps.end() - 1, too_large);
  // The recurrence has two terms, so two vectors in a row need repair.
  repair_next_ = lost && !repair_next_;
  if (lost) std::fill(overlaps.begin(), overlaps.end(), rounding);
  overlaps.back() = 1;
  previous_overlaps_ = std::exchange(overlaps_, std::move(overlaps));
  return lost;
}

// Inverse iteration costs O(steps) for a vector, where a full decomposition of T costs O(steps^3).
Eigen::MatrixXd lanczos_sequence::coordinates(const Eigen::VectorXd& values) const {
  if (steps() == 1) return Eigen::MatrixXd::Ones(1, values.size());
  Eigen::MatrixXd vectors(steps(), values.size());
  random_stream random(0);
  for (Index j = 0; j < values.size(); ++j) {
    Eigen::VectorXd x = random_vector(steps(), random);
    for (int round = 0; round < 2; ++round) {
      solve_shifted(alpha_, beta_, values[j], epsilon * norm_, x);
      for (Index i = 0; i < j; ++i)
        if (std::abs(values[i] - values[j]) < 1e-5 * norm_) x -= vectors.col(i).dot(x) * vectors.col(i);
      x.normalize();
    }
    vectors.col(j) = x;
  }
  return vectors;
}

double lanczos_sequence::residual(const Eigen::MatrixXd& coordinates, Index column) const {
  return std::abs(beta_.back() * coordinates(steps() - 1, column));
}

Eigen::MatrixXd lanczos_sequence::ritz_vectors(const Eigen::MatrixXd& coordinates, const monitor& run) const {
  Eigen::MatrixXd vectors(basis_.rows(), coordinates.cols());
  combine(basis_, coordinates, run, vectors);
  return vectors;
}

// Vector j of V is p_j(M) times the first, for orthonormal polynomials p_j. So the first vector's squared
// component along an eigenvector with eigenvalue x is at most 1 / sum p_j(x)^2; that of a random vector is
// about chi-square / n.
bool lanczos_sequence::rules_out(double x) const {
  if (exhausted() || restarted_) return exhausted();
  const double enough = 1e8 * static_cast<double>(matrix_.size);
  double before = 0;
  double p = 1;
  double sum = 1;
  for (std::size_t j = 0; j < alpha_.size() && sum < enough; ++j) {
    before = std::exchange(p, ((x - alpha_[j]) * p - (j > 0 ? beta_[j - 1] * before : 0)) / beta_[j]);
    sum += p * p;
  }
  return sum >= enough;
}

}  // namespace edgeprob::detail
