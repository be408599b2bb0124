// One Lanczos sequence finds one copy of each eigenvalue. So sequences follow each other, each orthogonal to
// the pairs found so far, until one adds nothing whose further copies would be wanted.

#include "numerics/eigenpairs.hpp"

#include "numerics/lanczos.hpp"

#include <Eigen/Eigenvalues>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <vector>

namespace edgeprob::detail {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double threshold_resolution = 0.01;
constexpr Index max_steps = 6000;

/// A sequence may always be so long, which is mostly enough for rough pairs.
constexpr std::size_t basis_for(std::size_t pairs) { return 4 * pairs + 48; }

[[noreturn]] void no_convergence() { throw std::runtime_error("the eigensolver did not converge"); }

/// Which of some candidate eigenvalues are wanted.
struct selection {
  std::vector<Index> chosen;  ///< In order.
  double cutoff = -infinity;  ///< A further eigenvalue would be wanted if its key were above this.
  bool by_threshold = false;  ///< Whether the cutoff is the caller's threshold.
};

struct request : threshold_options {
  spectrum_order order = spectrum_order::modulus;

  /// Larger keys come first. Rounding must not decide between x and -x.
  double key(double value) const {
    if (order == spectrum_order::modulus) return value < 0 ? -value * (1 - 1e-12) : value;
    return order == spectrum_order::largest ? value : -value;
  }

  selection select(const VectorXd& values) const {
    selection result{.chosen = std::vector<Index>(values.size())};
    auto& chosen = result.chosen;
    std::iota(chosen.begin(), chosen.end(), 0);
    std::stable_sort(chosen.begin(), chosen.end(),
                     [&](Index a, Index b) { return key(values[a]) > key(values[b]); });
    const auto above = static_cast<std::size_t>(
        std::count_if(values.begin(), values.end(), [&](double value) { return key(value) > threshold; }));
    const std::size_t count = std::min(std::max(above + extra, least), most);
    if (count > chosen.size()) return result;
    chosen.resize(count);
    result.by_threshold = count == above && count < most;
    result.cutoff = result.by_threshold ? threshold : key(values[chosen.back()]);
    return result;
  }
};

eigenpairs keep(const eigenpairs& pairs, const std::vector<Index>& chosen) {
  return {pairs.values(chosen), pairs.vectors(Eigen::indexing::all, chosen)};
}

eigenpairs solve_dense(const symmetric_operator& matrix, const request& wanted) {
  const auto size = static_cast<Index>(matrix.size);
  MatrixXd entries(size, size);
  for (Index j = 0; j < size; ++j) {
    const VectorXd unit = VectorXd::Unit(size, j);
    matrix.multiply({unit.data(), matrix.size}, {entries.col(j).data(), matrix.size});
  }
  const Eigen::SelfAdjointEigenSolver<MatrixXd> solver(entries);
  if (solver.info() != Eigen::Success || !solver.eigenvalues().allFinite()) no_convergence();
  return keep({solver.eigenvalues(), solver.eigenvectors()}, wanted.select(solver.eigenvalues()).chosen);
}

/// In increasing order.
VectorXd ritz_values(const lanczos_sequence& sequence) {
  // Eigen's test for a negligible entry assumes a matrix of norm about 1.
  const double scale = sequence.norm() > 0 ? sequence.norm() : 1;
  Eigen::SelfAdjointEigenSolver<MatrixXd> solver;
  solver.computeFromTridiagonal(sequence.diagonal() / scale, sequence.subdiagonal() / scale,
                                Eigen::EigenvaluesOnly);
  if (solver.info() != Eigen::Success) no_convergence();
  return solver.eigenvalues() * scale;
}

/// What a restart keeps of the Ritz values: the chosen ones, and the next few at each end.
VectorXd outermost(const VectorXd& ritz, const std::vector<Index>& chosen) {
  const Index spare = (ritz.size() - std::ssize(chosen)) / 8;
  Index low = 0;
  while (std::ranges::count(chosen, low) > 0) ++low;
  VectorXd kept(std::ssize(chosen) + 2 * spare);
  kept << ritz.head(low + spare), ritz.tail(kept.size() - low - spare);
  return kept;
}

class iterative_solver {
 public:
  iterative_solver(const symmetric_operator& matrix, const request& wanted, const monitor& run)
      : matrix_(matrix), wanted_(wanted), run_(run), found_{{}, MatrixXd(matrix.size, 0)} {}

  eigenpairs solve() {
    while (found_.size() < matrix_.size && lowest_unseen_ < infinity) run_sequence();
    return keep(found_, wanted_.select(found_.values).chosen);
  }

 private:
  void run_sequence() {
    lanczos_sequence sequence(matrix_, found_.vectors, norm_, wanted_.tolerance, random_);
    const std::size_t affordable = matrix_.basis_bytes / (matrix_.size * sizeof(double));
    for (Index due = 8, taken = 0; taken <= max_steps;) {
      for (; sequence.steps() < due && !sequence.exhausted(); ++taken) {
        run_.check();
        sequence.step();
      }
      norm_ = sequence.norm();
      const VectorXd ritz = ritz_values(sequence);
      if (harvest(sequence, ritz)) return;
      const std::vector<Index> chosen = wanted_.select(ritz).chosen;
      const auto longest = static_cast<Index>(std::max(affordable, basis_for(chosen.size())));
      if (sequence.steps() >= longest) sequence.restart(outermost(ritz, chosen), run_);
      due = std::min(longest, sequence.steps() + std::max<Index>(6, sequence.steps() / 6));
    }
    no_convergence();
  }

  double allowed_error(double value) const {
    return std::max(wanted_.tolerance * std::abs(value), 1e-12 * norm_);
  }

  bool converged(const lanczos_sequence& sequence, double value) const {
    return sequence.residual(sequence.coordinates(VectorXd::Constant(1, value)), 0) <= allowed_error(value);
  }

  /// Whether no wanted eigenvalue is still to show at one end (+1 or -1) of the spectrum, where `next` is
  /// the outermost Ritz value that is not wanted.
  bool end_settled(const lanczos_sequence& sequence, const selection& choice, double end, double next) const {
    if (wanted_.order == (end > 0 ? spectrum_order::smallest : spectrum_order::largest)) return true;
    const double margin =
        choice.by_threshold ? threshold_resolution * choice.cutoff : allowed_error(choice.cutoff);
    return sequence.rules_out(end * std::max(choice.cutoff + margin, lowest_unseen_)) ||
           converged(sequence, next);
  }

  /// Adds the sequence's wanted pairs to those found, if it has all that it can give.
  bool harvest(const lanczos_sequence& sequence, const VectorXd& ritz) {
    const Index known = found_.values.size();
    VectorXd candidates(known + ritz.size());
    candidates << found_.values, ritz;
    const selection choice = wanted_.select(candidates);
    std::vector<Index> fresh;
    std::vector<bool> taken(ritz.size());
    for (const Index i : choice.chosen) {
      if (i < known) continue;
      fresh.push_back(i - known);
      taken[i - known] = true;
    }

    if (!sequence.exhausted()) {
      const Index low = std::find(taken.begin(), taken.end(), false) - taken.begin();
      const Index high = taken.rend() - std::find(taken.rbegin(), taken.rend(), false) - 1;
      if (low > high || (!fresh.empty() && !converged(sequence, ritz[fresh.back()]))) return false;
      if (!end_settled(sequence, choice, -1, ritz[low]) || !end_settled(sequence, choice, 1, ritz[high]))
        return false;
    }
    const VectorXd values = ritz(fresh);
    const MatrixXd coordinates = sequence.coordinates(values);
    for (Index j = 0; j < values.size(); ++j)
      if (sequence.residual(coordinates, j) > allowed_error(values[j])) return false;

    lowest_unseen_ = infinity;
    for (const double value : values)
      if (choice.by_threshold || wanted_.key(value) > choice.cutoff + allowed_error(value))
        lowest_unseen_ = std::min(lowest_unseen_, wanted_.key(value));
    if (fresh.empty()) return true;
    found_.values.conservativeResize(known + values.size());
    found_.values.tail(values.size()) = values;
    found_.vectors.conservativeResize(Eigen::NoChange, known + values.size());
    found_.vectors.rightCols(values.size()) = sequence.ritz_vectors(coordinates, run_);
    return true;
  }

  const symmetric_operator& matrix_;
  const request& wanted_;
  const monitor& run_;
  random_stream random_{0};
  eigenpairs found_;
  double norm_ = 0;
  double lowest_unseen_ = -infinity;  ///< The least key that a wanted pair not yet found can have.
};

eigenpairs solve(const symmetric_operator& matrix, const request& wanted, const monitor& run) {
  run.check();
  if (matrix.size == 0 || wanted.most == 0) return {{}, MatrixXd(matrix.size, 0)};
  const bool dense = matrix.size <= 24 || (matrix.size <= 400 && 3 * wanted.least >= matrix.size);
  eigenpairs pairs = dense ? solve_dense(matrix, wanted) : iterative_solver(matrix, wanted, run).solve();
  for (auto vector : pairs.vectors.colwise())
    if (-vector.minCoeff() > vector.maxCoeff()) vector = -vector;
  return pairs;
}

}  // namespace

eigenpairs leading_eigenpairs(const symmetric_operator& matrix, const leading_options& options,
                              const monitor& run) {
  const threshold_options exactly{
      .threshold = infinity, .least = options.count, .most = options.count, .tolerance = options.tolerance};
  return solve(matrix, {exactly, options.order}, run);
}

std::size_t eigenpairs_bytes(std::size_t size, std::size_t count) {
  const std::size_t column = size * sizeof(double);
  const std::size_t unbounded = std::min(size, 3 * basis_for(count)) * column;
  return std::min(unbounded, std::max(symmetric_operator().basis_bytes, basis_for(count) * column)) +
         (2 * count + 8) * column;
}

eigenpairs eigenpairs_above(const symmetric_operator& matrix, const threshold_options& options,
                            const monitor& run) {
  return solve(matrix, {options, spectrum_order::modulus}, run);
}

}  // namespace edgeprob::detail
