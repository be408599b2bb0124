#pragma once

// The degree product and the calibrated interval, as docs/blended.md and docs/intervals.md state them.

#include "estimators/latent/latent_types.hpp"
#include "intervals/calibrated.hpp"

#include <Eigen/Core>

#include <algorithm>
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

/// The posterior mean of P to the power 1 or 2, in a plain graph.
inline Eigen::ArrayXXd posterior_moment(const detail::type_posterior& model, int power) {
  const Eigen::MatrixXd q = model.types.cast<double>();
  Eigen::VectorXd activity = model.of_rows.mean.cast<double>();
  Eigen::MatrixXd table = model.rates.cast<double>();
  if (power == 2) {
    Eigen::MatrixXd confusion = q.transpose() * activity.asDiagonal() * q;
    for (auto row : confusion.rowwise()) row /= row.sum() + 1e-9;
    const Eigen::MatrixXd blur = confusion * table * confusion.transpose() - table;
    table = table.cwiseAbs2() + model.rate_variances.matrix().cast<double>() + blur.cwiseAbs2();
    activity = activity.cwiseAbs2() + model.of_rows.variance.matrix().cast<double>();
  }
  return (activity.asDiagonal() * q * table * q.transpose() * activity.asDiagonal()).array().min(1);
}

/// The models' weight in the estimate, and means over them by weight.
struct model_moments {
  double weight;

  Eigen::ArrayXXd mean;
  Eigen::ArrayXXd squared_mean;
  Eigen::ArrayXXd mean_square;
  double squared_weights = 0;  ///< Their sum, over all the predictors.
};

struct interval_matrices {
  Eigen::MatrixXd lower;
  Eigen::MatrixXd upper;
  Eigen::MatrixXd standard_error;
};

/// Around the estimate x of a plain graph with few edges.
inline interval_matrices calibrated(const Eigen::MatrixXd& a, const Eigen::ArrayXXd& x,
                                    const model_moments& m, const detail::calibration& k, double z) {
  const auto n = static_cast<double>(a.rows());
  const double edges = a.sum() / 2, pairs = n * (n - 1) / 2, density = edges / pairs;
  const double margin = std::max(0.5 / (pairs + 2), 0.01 * density * (1 - density));
  const auto on_edges = [&](const Eigen::ArrayXXd& values) { return (a.array() * values).sum() / 2; };
  const double explained = std::clamp((on_edges(x) / (edges + 1) - density) / (1 - density), 0.0, 0.99);
  const Eigen::ArrayXXd middle = (x + m.mean) / 2;
  const double doubt =
      on_edges(m.mean_square - 2 * m.mean * x + x.square()) / (on_edges(middle * (1 - middle)) + margin);
  const double rough =
      (k.unmodelled_roughness * std::pow(1 - m.weight, 2) + k.doubtful_roughness * m.weight * doubt) *
      std::sqrt(explained / (1 - explained)) /
      std::pow(a.sum() / n * (1 - a.sum() / n / n) + 1, k.degree_power);
  const Eigen::ArrayXXd of_models = detail::posterior_share * (m.mean_square - m.squared_mean).max(0) +
                                    k.between * (m.squared_mean - m.mean.square()) +
                                    k.disagreement * (x - m.mean).square();
  const auto move = [&](double p, double side, double step) {
    const double angle = std::asin(std::sqrt(p)) + side * std::atan(step + std::pow(step, 3) / 3);
    const double end = std::pow(std::sin(std::clamp(angle, 0.0, std::numbers::pi / 2)), 2);
    const double released = std::clamp((end - margin) / (1 - 2 * margin), 0.0, 1.0);
    return side < 0 ? std::min(end, released) : std::max(end, released);
  };

  interval_matrices out{0 * a, 0 * a, 0 * a};
  for (Eigen::Index i = 0; i < a.rows(); ++i) {
    for (Eigen::Index j = 0; j < a.rows(); ++j) {
      const double b = std::clamp(x(i, j) + k.pull * m.weight * (m.mean(i, j) - x(i, j)), margin, 1 - margin);
      const double roughness = rough * std::pow(b * (1 - b), 0.25);
      const double before = m.weight * of_models(i, j) / (b * (1 - b)) +
                            k.indecision * std::pow(1 - m.squared_weights, 4) / n +
                            k.floor / ((a.sum() + n) * std::sqrt(1 + n * explained)) +
                            roughness / (1 + k.saturation * roughness);
      const double c = (b + before * a(i, j)) / (1 + before), u = c * (1 - c);
      const double rho = before / (1 + before), bulk = 1 / (1 / rho + k.sparse_limit / u);
      const double step = (k.reach * z + k.tails * z * z * z) * std::sqrt(bulk) / 2;
      const double lean = k.skew * bulk * (1 - 2 * c) / std::sqrt(u + bulk / 4);
      out.lower(i, j) = std::min(x(i, j), move(c, -1, std::max(0.0, step + lean)));
      out.upper(i, j) = std::max(x(i, j), move(c, 1, std::max(0.0, step - lean)));
      out.standard_error(i, j) = std::sqrt(rho * u + std::pow(x(i, j) - c, 2));
    }
  }
  return out;
}

}  // namespace edgeprob::reference
