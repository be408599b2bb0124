#pragma once

// The features of one pair, straight from their definitions in docs/stacked.md, for a fully observed graph.

#include "estimators/features/walks.hpp"
#include "numerics/walk_sums.hpp"

#include <Eigen/LU>

#include <algorithm>
#include <cmath>
#include <complex>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace edgeprob::reference {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

class pair_features {
 public:
  pair_features(const simple_graph& graph, Index i, Index j) {
    const auto n = static_cast<Index>(graph.vertex_count());
    MatrixXd a = MatrixXd::Zero(n, n);
    for (Index u = 0; u < n; ++u)
      for (const Index v : graph.neighbours(u)) a(u, v) = 1;
    const bool directed = graph.domain().is_directed();
    a(i, j) = 0;
    if (!directed) a(j, i) = 0;

    add_end("first", a, i, j);
    add_end("second", a.transpose(), j, i);
    const MatrixXd folded = a.cwiseMax(a.transpose());
    values["common neighbours"] = folded.row(i).dot(folded.row(j));
    add_components(folded, i, j);
    add_walks("", folded, i, j, detail::walk_reach(directed ? graph.symmetrized() : graph));
    if (directed) add_arcs(graph, a, i, j);
  }

  std::map<std::string, double> values;

 private:
  void add_ends(const std::string& name, double first, double second) {
    values[name + " of the first end"] = first;
    values[name + " of the second end"] = second;
  }

  void add_end(const std::string& which, const MatrixXd& a, Index own, Index other) {
    const std::string of = " of the " + which + " end";
    const VectorXd degrees = a.rowwise().sum().cwiseMax(1), partners = a.colwise().sum().cwiseMax(1);
    values["degree" + of] = a.row(own).sum();
    values["degree of the neighbours" + of] = a.row(own).dot(partners.array().log().matrix()) / degrees[own];

    VectorXd cosines = (a * a.row(own).transpose()).array() / (degrees[own] * degrees).array().sqrt();
    cosines[own] = 0;
    std::vector sorted(cosines.begin(), cosines.end());
    std::ranges::sort(sorted, std::greater());
    const double nearest = std::max(sorted[0], 1e-9), cutoff = sorted.size() > 32 ? sorted[32] : 0;
    const auto weights = [&](double power) -> VectorXd {
      return ((cosines / nearest).array().pow(power) - std::pow(cutoff / nearest, power)).max(0);
    };
    values["wide peers" + of] = weights(3).dot(a.col(other)) / (weights(3).sum() + 0.01);
    values["narrow peers" + of] = weights(10).dot(a.col(other)) / (weights(10).sum() + 0.01);
    values["joined peers" + of] = std::pow(nearest, 3) * weights(3).dot(a.col(other));
    values["nearest peer" + of] = nearest;
  }

  void add_components(MatrixXd a, Index i, Index j) {
    a(i, j) = a(j, i) = 0;
    const auto reached = [&](Index from) {
      VectorXd found = VectorXd::Unit(a.rows(), from);
      for (Index step = 0; step < a.rows(); ++step) found = (found + a * found).cwiseMin(1);
      return found;
    };
    values["apart"] = 1 - reached(i)[j];
    values["smaller component"] = values["apart"] * std::min(reached(i).sum(), reached(j).sum());
  }

  /// The walks go through the graph without both ends.
  void add_walks(const std::string& prefix, MatrixXd a, Index i, Index j, const detail::walk_reach& reach) {
    a(i, j) = a(j, i) = 0;
    const VectorXd degrees = a.rowwise().sum().cwiseMax(1), from_i = a.col(i), from_j = a.col(j);
    for (const Index end : {i, j}) {
      a.row(end).setZero();
      a.col(end).setZero();
    }
    const MatrixXd one = degrees.cwiseInverse().asDiagonal(), two = one * a * one;
    values[prefix + "walks of two steps"] = from_i.dot(one * from_j);
    values[prefix + "walks of three steps"] = from_i.dot(two * from_j);
    add_ends(prefix + "returns in two steps", from_i.dot(one * from_i) / degrees[i],
             from_j.dot(one * from_j) / degrees[j]);
    add_ends(prefix + "returns in three steps", from_i.dot(two * from_i) / degrees[i],
             from_j.dot(two * from_j) / degrees[j]);

    const auto all_walks = [&](std::complex<double> ratio, const VectorXd& from, const VectorXd& to) {
      const Eigen::MatrixXcd matrix = detail::pole_of(ratio) * MatrixXd(degrees.asDiagonal()) - a;
      return from.dot(matrix.partialPivLu().solve(Eigen::VectorXcd(to)));
    };
    values[prefix + "near conductance"] = all_walks(reach.near, from_i, from_j).real();
    values[prefix + "far conductance"] = all_walks(reach.far, from_i, from_j).real();
    add_ends(prefix + "escape", from_i.sum() - all_walks(reach.far, from_i, from_i + from_j).real(),
             from_j.sum() - all_walks(reach.far, from_j, from_i + from_j).real());
    const std::complex<double> ridge = all_walks(reach.ridge, from_i, from_j);
    values[prefix + "odd ridge walks"] = ridge.real();
    values[prefix + "even ridge walks"] = ridge.imag();
  }

  void add_arcs(const simple_graph& graph, const MatrixXd& a, Index i, Index j) {
    const Index n = a.rows();
    const VectorXd out = a.rowwise().sum(), in = a.colwise().sum();
    const double back = a(j, i);
    values["reverse arc"] = back;
    add_ends("contrary arcs", in[i] - back, out[j] - back);
    add_ends("surplus of arcs", out[i] - in[i] + back, in[j] - out[j] + back);
    add_ends("mutual arcs", a.row(i).dot(a.col(i)), a.row(j).dot(a.col(j)));
    const VectorXd through = (out + in).cwiseMax(1).cwiseInverse();
    values["i > k > j"] = a.row(i).dot(through.cwiseProduct(a.col(j)));
    values["i < k < j"] = a.row(j).dot(through.cwiseProduct(a.col(i)));
    values["i > k < j"] = a.row(i).dot(through.cwiseProduct(a.row(j).transpose()));
    values["i < k > j"] = a.col(i).dot(through.cwiseProduct(a.col(j)));

    MatrixXd tails_and_heads = MatrixXd::Zero(2 * n, 2 * n);
    tails_and_heads.topRightCorner(n, n) = a;
    tails_and_heads.bottomLeftCorner(n, n) = a.transpose();
    simple_graph::builder both(pair_domain::bipartite(n, n));
    for (const auto [tail, head] : graph.edges()) both.add(tail, n + head);
    add_walks("alternating ", tails_and_heads, i, n + j, detail::walk_reach(std::move(both).build()));
  }
};

}  // namespace edgeprob::reference
