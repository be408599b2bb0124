#pragma once

// Theta and tau by their definitions: every labelling, and every eigenvalue of a stored matrix.

#include <edgeprob/graphons.hpp>
#include <edgeprob/simple_graph.hpp>

#include <Eigen/Eigenvalues>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <vector>

namespace edgeprob::reference {

inline Eigen::MatrixXd centred_matrix(const simple_graph& graph, double a) {
  const auto n = static_cast<Eigen::Index>(graph.vertex_count());
  return Eigen::MatrixXd::NullaryExpr(
      n, n, [&](Eigen::Index i, Eigen::Index j) { return i == j ? 0 : (graph.has_edge(i, j) ? 1 : 0) - a; });
}

/// Castillo & Orbanz (9), for labels 0 and 1.
inline double z_of(const simple_graph& graph, double a0, const std::vector<int>& labels) {
  double z = 0;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j)
      z += (labels[i] == labels[j] ? 1 : -1) * ((graph.has_edge(i, j) ? 1 : 0) - a0);
  }
  return z;
}

/// Counts in the given base, and returns false on coming back to zero.
inline bool next_labelling(std::vector<int>& labels, int classes) {
  for (int& label : labels) {
    if (++label < classes) return true;
    label = 0;
  }
  return false;
}

/// Their (10).
inline double paper_theta(const simple_graph& graph, double a0) {
  std::vector<int> labels(graph.vertex_count());
  double highest = z_of(graph, a0, labels);
  double lowest = highest;
  while (next_labelling(labels, 2)) {
    const double z = z_of(graph, a0, labels);
    highest = std::max(highest, z);
    lowest = std::min(lowest, z);
  }
  return (highest >= -lowest - 1e-9 ? highest : lowest) / static_cast<double>(graph.pair_count());
}

/// The least of their (17), over theta and the labellings whose classes all have two vertices or more.
inline double least_k_class_loss(const simple_graph& graph, const block_matrix& base) {
  const int k = static_cast<int>(base.size()) + 1;
  const double limit = std::min(base[0][0], 1 - base[0][0]);
  std::vector<int> labels(graph.vertex_count());
  double least = std::numeric_limits<double>::infinity();
  while (next_labelling(labels, k)) {
    bool allowed = true;
    for (int a = 0; a < k; ++a) allowed = allowed && std::count(labels.begin(), labels.end(), a) >= 2;
    if (!allowed) continue;
    // The loss is squares - 2 theta z + theta^2 pairs.
    double squares = 0;
    double z = 0;
    double pairs = 0;
    for (std::size_t i = 0; i < labels.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const double gap =
            (graph.has_edge(i, j) ? 1 : 0) - base[std::max(0, labels[i] - 1)][std::max(0, labels[j] - 1)];
        squares += gap * gap;
        if (labels[i] > 1 || labels[j] > 1) continue;
        z += labels[i] == labels[j] ? gap : -gap;
        ++pairs;
      }
    }
    const double theta = std::clamp(z / pairs, -limit, limit);
    least = std::min(least, squares - 2 * theta * z + theta * theta * pairs);
  }
  return least;
}

/// The eigenvalue of largest modulus; the positive one in a tie.
inline double extreme_eigenvalue(const Eigen::MatrixXd& matrix) {
  const Eigen::VectorXd values = Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>(matrix).eigenvalues();
  return values.maxCoeff() >= -values.minCoeff() - 1e-9 ? values.maxCoeff() : values.minCoeff();
}

inline double spectral_theta(double eigenvalue, double n, double a0) {
  const double v = a0 * (1 - a0);
  const double t = std::abs(eigenvalue);
  if (t <= 2 * std::sqrt(v * (n + (1 - 6 * v) / v))) return 0;
  const double size = (t + std::sqrt(std::max(0.0, t * t - 4 * v * (n - 2)))) / (2 * (n - 2));
  return std::copysign(std::min({a0, 1 - a0, size}), eigenvalue);
}

/// The estimate of tau, and its lower and upper limits at the normal quantile z.
inline std::array<double, 3> tau_with_limits(const simple_graph& graph, double z, int hidden) {
  const auto n = static_cast<double>(graph.vertex_count());
  const Eigen::MatrixXd y = centred_matrix(graph, graph.density());
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(y);
  const Eigen::VectorXd sizes = solver.eigenvalues().cwiseAbs();
  std::vector<int> order(graph.vertex_count());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](int a, int b) { return sizes[a] > sizes[b]; });

  double edge = 0;
  for (std::size_t v = 0; v < graph.vertex_count(); ++v) {
    const auto d = static_cast<double>(graph.degree(v));
    edge = std::max(edge, 2 * std::sqrt(d * (1 - d / (n - 1))));
  }
  const auto seen = static_cast<int>((sizes.array() > edge).count());
  Eigen::MatrixXd residual = y;
  for (int j = 0; j < seen; ++j) {
    const Eigen::VectorXd u = solver.eigenvectors().col(order[j]);
    residual -= solver.eigenvalues()[order[j]] * u * u.transpose();
  }
  residual.diagonal().setZero();
  const Eigen::VectorXd noise = n / std::max(n - 2 * seen, 1.0) * residual.rowwise().squaredNorm();

  // Tau and its standard error from the first pairs, each moved by some standard errors.
  const auto from = [&](int count, double moved, double least) {
    Eigen::ArrayXd g = Eigen::ArrayXd::Zero(y.rows());
    for (int j = 0; j < std::min<int>(count, static_cast<int>(n)); ++j) {
      const Eigen::VectorXd weights = solver.eigenvectors().col(order[j]).cwiseAbs2();
      const double s = noise.dot(weights);
      const double x = sizes[order[j]] + moved * std::sqrt(2 * s / (n - 1));
      if (x > least)
        g += n * std::pow((x + std::sqrt(std::max(0.0, x * x - 4 * s))) / 2 / (n - 1), 2) * weights.array();
    }
    const double tau = std::sqrt(g.mean());
    return std::array{tau, tau > 0 ? std::sqrt((g - g.mean()).square().mean() / n) / tau : 0};
  };
  const auto middle = from(seen, 0, edge);
  const auto high = from(seen + hidden, z, 0);
  return {middle[0], std::max(0.0, from(seen, -z, edge)[0] - z * middle[1]),
          std::min(0.5, high[0] + z * high[1])};
}

}  // namespace edgeprob::reference
