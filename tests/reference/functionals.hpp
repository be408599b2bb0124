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

/// The share of the paths of length two that are present, less that of the pairs of disjoint edges.
inline double variance_of_degrees(const simple_graph& graph) {
  const auto n = static_cast<double>(graph.vertex_count());
  double paths = 0;
  double disjoint = 0;
  for (vertex_id a = 0; a < graph.vertex_count(); ++a) {
    for (const vertex_id b : graph.neighbours(a)) {
      for (vertex_id c = 0; c < graph.vertex_count(); ++c) {
        for (const vertex_id d : graph.neighbours(c)) {
          paths += c == a && d != b ? 1 : 0;
          disjoint += c != a && c != b && d != a && d != b ? 1 : 0;
        }
      }
    }
  }
  return (paths - disjoint / (n - 3)) / (n * (n - 1) * (n - 2));
}

/// How the variance of a matrix's entries changes under the empirical likelihood's weights at z.
inline double tilted_change(const Eigen::MatrixXd& matrix, double z) {
  const auto n = static_cast<double>(matrix.rows());
  const Eigen::ArrayXd rows = matrix.rowwise().squaredNorm();
  const Eigen::ArrayXd gaps = z * (rows - rows.mean());
  Eigen::VectorXd weights;
  double t = 0;
  for (int bit = 1; bit < 50; ++bit) {
    weights = 1 / (1 - (t + std::ldexp(1, -bit)) * gaps / gaps.maxCoeff());
    weights /= weights.sum();
    if (-2 * (n * weights.array()).log().sum() < z * z) t += std::ldexp(1, -bit);
  }
  const double tilted =
      weights.dot(matrix.cwiseAbs2() * weights) - std::pow(weights.dot(matrix * weights), 2);
  return tilted - (matrix.array() - matrix.mean()).square().mean();
}

/// The estimate of tau, its lower limit at the normal quantile z, and its upper limit if `hidden` holds.
inline std::array<double, 3> tau_with_limits(const simple_graph& graph, double z, int hidden) {
  const auto n = static_cast<double>(graph.vertex_count());
  const Eigen::MatrixXd y = centred_matrix(graph, graph.density());
  const Eigen::MatrixXd by_degrees = y.rowwise().mean().replicate(1, y.cols()).rowwise() + y.colwise().mean();
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(y - by_degrees);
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
  Eigen::MatrixXd residual = y - by_degrees;
  for (int j = 0; j < seen; ++j) {
    const Eigen::VectorXd u = solver.eigenvectors().col(order[j]);
    residual -= solver.eigenvalues()[order[j]] * u * u.transpose();
  }
  residual.diagonal().setZero();
  const Eigen::VectorXd noise = n / std::max(n - 2 * seen, 1.0) * residual.rowwise().squaredNorm();

  const auto limit = [&](int count, double at) {
    Eigen::MatrixXd fitted = Eigen::MatrixXd::Zero(y.rows(), y.cols());
    const double v = graph.density() * (1 - graph.density());
    double by_edges = std::abs(at) * v * std::sqrt(8 / n) / (n - 2) + 4 / std::pow(n, 3);
    for (int j = 0; j < count; ++j) {
      const Eigen::VectorXd u = solver.eigenvectors().col(order[j]);
      const double s = noise.dot(u.cwiseAbs2());
      const auto debiased = [s](double x) { return (x + std::sqrt(std::max(0.0, x * x - 4 * s))) / 2; };
      const double moved = sizes[order[j]] + at * std::sqrt(2 * s / (n - 1));
      if (at < 0 && moved <= edge) continue;
      const double size = debiased(j < seen ? sizes[order[j]] : moved);
      fitted += std::copysign(size, solver.eigenvalues()[order[j]]) * u * u.transpose();
      by_edges = std::hypot(by_edges, (std::pow(debiased(moved), 2) - size * size) / (n * n));
    }
    const double square = 2 * variance_of_degrees(graph) +
                          (fitted.squaredNorm() + fitted.diagonal().squaredNorm()) / ((n - 1) * (n - 2));
    const double room = at == 0 ? 0 : std::max(by_edges, std::abs(tilted_change(by_degrees + fitted, at)));
    return std::sqrt(std::max(0.0, square + std::copysign(room, at)));
  };
  return {limit(seen, 0), limit(seen, -z), limit(seen + hidden, z)};
}

}  // namespace edgeprob::reference
