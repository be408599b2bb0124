#pragma once

// The block models' score, straight from its definition.

#include <edgeprob/options.hpp>
#include <edgeprob/simple_graph.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace edgeprob::reference {

/// Labels are 0..k-1. Vertices with a negative label are left out of the graph.
inline double block_score(const simple_graph& graph, const std::vector<int>& labels, block_kind model) {
  const auto G = [](double x) {
    return std::lgamma(x);
  };  // NOLINT(concurrency-mt-unsafe): one thread calls it
  const auto log_beta = [&](double x, double y) { return G(x) + G(y) - G(x + y); };
  const bool plain = model == block_kind::plain;
  const int k = *std::max_element(labels.begin(), labels.end()) + 1;

  double n = 0;
  double score = 0;
  std::vector<double> size(k);
  std::vector<double> degree_sum(k);
  std::vector<std::vector<double>> edges(k, std::vector<double>(k));
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (labels[i] < 0) continue;
    const auto degree = static_cast<double>(graph.degree(i));
    ++n;
    ++size[labels[i]];
    degree_sum[labels[i]] += degree;
    if (!plain) score += G(degree + 1);
    for (std::size_t j = 0; j < i; ++j)
      if (graph.has_edge(i, j)) ++edges[std::min(labels[i], labels[j])][std::max(labels[i], labels[j])];
  }
  const double rho = static_cast<double>(graph.edge_count()) / (n * (n - 1) / 2);
  const double u = std::max(1.0, rho / (1 - rho));
  const double w = std::max(1.0, (1 - rho) / rho);

  score += G(k) + G(k + 1) - G(n + k);
  for (int a = 0; a < k; ++a) {
    score += G(size[a] + 1);
    if (!plain) score += degree_sum[a] * std::log(size[a]) + G(size[a]) - G(size[a] + degree_sum[a]);
    for (int b = a; b < k; ++b) {
      const double e = edges[a][b];
      const double pairs = a == b ? size[a] * (size[a] - (plain ? 1 : 0)) / 2 : size[a] * size[b];
      score += plain ? log_beta(e + u, pairs - e + w) - log_beta(u, w)
                     : G(e + 1) + e * std::log(rho) - (e + 1) * std::log(1 + rho * pairs);
    }
  }
  return score;
}

}  // namespace edgeprob::reference
