#pragma once

// The degree product and the calibrated interval, as docs/blended.md and docs/intervals.md state them.

#include <Eigen/Core>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace edgeprob::reference {

inline Eigen::MatrixXd degree_product(const Eigen::MatrixXd& a) {
  const Eigen::VectorXd d = a.rowwise().sum();
  const double total = d.sum();
  return Eigen::MatrixXd::NullaryExpr(a.rows(), a.cols(), [&](Eigen::Index i, Eigen::Index j) {
    const double product = (d[i] - a(i, j) + 0.5) * (d[j] - a(i, j) + 0.5) / (total - 2 * a(i, j) + 1);
    return i == j ? 0 : std::min(1.0, product);
  });
}

struct interval_matrices {
  Eigen::MatrixXd lower;
  Eigen::MatrixXd upper;
  Eigen::MatrixXd standard_error;
};

/// Before it is stretched to hold an estimate. The blend b and the pilot r have zero diagonals.
inline interval_matrices calibrated(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b,
                                    const Eigen::MatrixXd& r, double level, double z) {
  const auto n = static_cast<double>(a.rows());
  const Eigen::ArrayXXd squares = (r - b).array().square();
  const Eigen::ArrayXXd middle = (r + b) / 2;
  const Eigen::ArrayXXd variances = middle * (1 - middle);
  const Eigen::ArrayXXd strata = (16 * (1 + middle.sqrt() - (1 - middle).sqrt())).floor().min(31);
  std::array<double, 32> disagreements{};
  for (std::size_t s = 0; s < 32; ++s) {
    const auto within = strata == static_cast<double>(s);
    disagreements[s] = within.select(squares, 0).sum() / within.select(variances, 0).sum();
  }
  const double degree = a.sum() / n;
  const auto move = [](double p, double step) {
    const double angle = std::asin(std::sqrt(p)) + std::atan(step + std::pow(step, 3) / 3);
    return std::pow(std::sin(std::clamp(angle, 0.0, std::numbers::pi / 2)), 2);
  };

  interval_matrices out{0 * a, 0 * a, 0 * a};
  for (Eigen::Index i = 0; i < a.rows(); ++i) {
    for (Eigen::Index j = 0; j < a.rows(); ++j) {
      if (i == j) continue;
      const double unseen = std::sqrt(b(i, j) * (1 - b(i, j))) * (1 - degree / (n - 1)) / (degree + 1);
      const double rho =
          std::max(3 / n, 1.2 * disagreements[static_cast<std::size_t>(strata(i, j))] + 3.2 * unseen);
      const double c = ((2 * b(i, j) + r(i, j)) / 3 + 1.5 * rho * a(i, j)) / (1 + 1.5 * rho);
      const auto limited = [&](double alpha) { return 1 / (1 / rho + alpha / c); };
      const double reach = 1 + z * z / 4;
      out.lower(i, j) = move(c, -(reach + std::max(0.0, 1 - 2 * c)) * std::sqrt(rho) / 2);
      out.upper(i, j) =
          move(c, (reach * std::sqrt(limited(1 - level)) + std::max(0.0, 2 * c - 1) * std::sqrt(rho)) / 2);
      out.standard_error(i, j) = std::sqrt(limited(0.05) * c * (1 - c));
    }
  }
  return out;
}

}  // namespace edgeprob::reference
