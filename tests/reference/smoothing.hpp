#pragma once

// Neighbourhood smoothing as its definitions read: O(n^4), and easy to check against the paper.

#include <edgeprob/simple_graph.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <limits>
#include <vector>

namespace edgeprob::reference {

using table = std::vector<std::vector<double>>;

inline constexpr std::size_t nobody = std::numeric_limits<std::size_t>::max();
inline constexpr int infinitely_far = std::numeric_limits<int>::max();

template <class Entry>
table tabulate(std::size_t n, const Entry& entry) {
  table values(n, std::vector<double>(n));
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j < n; ++j) values[i][j] = i == j ? 0 : entry(i, j);
  }
  return values;
}

inline table symmetrised(const table& sides) {
  return tabulate(sides.size(),
                  [&](std::size_t i, std::size_t j) { return (sides[i][j] + sides[j][i]) / 2; });
}

/// Equation (2.2), times n, on the graph without the edges of one vertex.
class distances_without {
 public:
  distances_without(const simple_graph& g, std::size_t left_out)
      : left_out_(left_out), two_hops_(g.vertex_count(), std::vector<int>(g.vertex_count())) {
    for (std::size_t middle = 0; middle < g.vertex_count(); ++middle) {
      for (const std::size_t i : g.neighbours(middle)) {
        for (const std::size_t k : g.neighbours(middle)) {
          two_hops_[i][k] += int{middle != left_out && i != left_out && k != left_out};
        }
      }
    }
  }

  /// Neither i nor the vertex left out can be a neighbour.
  std::vector<int> from(std::size_t i) const {
    const std::size_t n = two_hops_.size();
    std::vector<int> distances(n);
    for (std::size_t l = 0; l < n; ++l) {
      for (std::size_t k = 0; k < n; ++k) {
        if (k != i && k != l)
          distances[l] = std::max(distances[l], std::abs(two_hops_[i][k] - two_hops_[l][k]));
      }
      if (l == i || l == left_out_) distances[l] = infinitely_far;
    }
    return distances;
  }

 private:
  std::size_t left_out_;
  std::vector<std::vector<int>> two_hops_;
};

/// 1/h for each of the h nearest; those tied for last place share what is left.
inline std::vector<double> nearest_weights(const std::vector<int>& distances, int h) {
  std::vector<int> sorted = distances;
  std::nth_element(sorted.begin(), sorted.begin() + h - 1, sorted.end());
  const int last = sorted[h - 1];
  const auto nearer = std::count_if(distances.begin(), distances.end(), [&](int d) { return d < last; });
  const auto tied = std::count(distances.begin(), distances.end(), last);
  const double share = static_cast<double>(h - nearer) / static_cast<double>(tied);
  std::vector<double> weights(distances.size());
  for (std::size_t l = 0; l < weights.size(); ++l) {
    weights[l] = (distances[l] < last ? 1 : distances[l] == last ? share : 0) / h;
  }
  return weights;
}

/// The sum over l of weights[l]^power value(l).
template <class Value>
double weighted_sum(const std::vector<double>& weights, int power, const Value& value) {
  double sum = 0;
  for (std::size_t l = 0; l < weights.size(); ++l)
    sum += weights[l] > 0 ? std::pow(weights[l], power) * value(l) : 0;
  return sum;
}

/// One side of the estimate (2.4).
inline double one_sided(const simple_graph& g, const std::vector<int>& distances, std::size_t j, int h) {
  return weighted_sum(nearest_weights(distances, h), 1, [&](std::size_t l) { return g.has_edge(l, j); });
}

/// Every pair's distances, from which the estimate at any size follows.
class smoother {
 public:
  smoother(const simple_graph& g, bool leave_out) : g_(g), distances_(g.vertex_count()) {
    for (std::size_t j = 0; j < g.vertex_count(); ++j) {
      const distances_without without(g, leave_out ? j : nobody);
      for (std::size_t i = 0; i < g.vertex_count(); ++i) {
        distances_[i].push_back(leave_out || j == 0 ? without.from(i) : distances_[i].front());
      }
    }
  }

  std::vector<double> weights(std::size_t i, std::size_t j, int h) const {
    return nearest_weights(distances_[i][j], h);
  }

  table sides(int h) const {
    return tabulate(g_.vertex_count(),
                    [&](std::size_t i, std::size_t j) { return one_sided(g_, distances_[i][j], j, h); });
  }

  /// For each pair (i, j), the sum over l of w[l]^power moment(estimate[l, j]).
  template <class Moment>
  table moments(int h, int power, const Moment& moment) const {
    const table estimate = symmetrised(sides(h));
    return tabulate(g_.vertex_count(), [&](std::size_t i, std::size_t j) {
      // A sum of weights can miss 1 by a rounding error, which a square root would magnify.
      const auto value = [&](std::size_t l) { return moment(std::round(estimate[l][j] * 1e12) / 1e12); };
      return weighted_sum(weights(i, j, h), power, value);
    });
  }

 private:
  simple_graph g_;
  std::vector<std::vector<std::vector<int>>> distances_;
};

}  // namespace edgeprob::reference
