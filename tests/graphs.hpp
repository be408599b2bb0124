#pragma once

// Seeded graphs for every suite.

#include "support/random.hpp"

#include <edgeprob/simple_graph.hpp>

#include <cmath>
#include <string>
#include <vector>

namespace edgeprob::testing {

/// Joins each pair u > v with probability chance(u, v), which may be a bool.
template <class Chance>
simple_graph graph_where(std::size_t n, const Chance& chance, std::uint64_t seed = 1) {
  detail::random_stream random(seed, n);
  simple_graph::builder builder(n);
  for (std::size_t u = 0; u < n; ++u) {
    for (std::size_t v = 0; v < u; ++v) {
      if (random.uniform() < static_cast<double>(chance(u, v))) builder.add(u, v);
    }
  }
  return std::move(builder).build();
}

inline simple_graph uniform_graph(std::size_t n, double density, std::uint64_t seed = 1) {
  return graph_where(
      n, [&](auto, auto) { return density; }, seed);
}

inline simple_graph graded_graph(std::size_t n, std::uint64_t seed = 1) {
  return graph_where(
      n, [&](double u, double v) { return (u + v) / 2 / static_cast<double>(n); }, seed);
}

/// Sparse, with degrees that fall like a power and a few dense spots.
inline simple_graph graph_with_hubs(std::size_t n, std::uint64_t seed = 1) {
  const auto chance = [&](std::size_t u, std::size_t v) {
    return u / 9 == v / 9 ? 0.3 : 4 / std::pow(static_cast<double>((n - u) * (n - v)), 0.62);
  };
  return graph_where(n, chance, seed);
}

/// Vertex v is in class v % classes, and `isolated` more vertices follow.
inline simple_graph planted(std::size_t n, std::size_t classes, double within, double between,
                            std::uint64_t seed = 0, std::size_t isolated = 0) {
  detail::random_stream random(seed);
  simple_graph::builder builder(n + isolated);
  for (std::size_t u = 0; u < n; ++u)
    for (std::size_t v = 0; v < u; ++v)
      if (random.uniform() < ((u - v) % classes == 0 ? within : between)) builder.add(u, v);
  return std::move(builder).build();
}

struct named_graph {
  std::string name;
  simple_graph graph;
};

inline std::vector<named_graph> graphs_of_every_kind(std::size_t n) {
  return {{"dense", uniform_graph(n, 0.5)},
          {"graded", graded_graph(n)},
          {"sparse", uniform_graph(n, 3.0 / static_cast<double>(n))},
          {"hubs", graph_with_hubs(n)},
          {"nearly complete", uniform_graph(n, 0.97)},
          {"empty", uniform_graph(n, 0)},
          {"complete", uniform_graph(n, 1)},
          {"star", graph_where(n, [](auto, auto v) { return v == 0; })},
          {"two stars", graph_where(n, [](auto u, auto v) { return v < 2 && u % 5 != 0; })},
          {"path", graph_where(n, [](auto u, auto v) { return u == v + 1; })},
          {"cliques", graph_where(n, [](auto u, auto v) { return u % 3 == v % 3; })},
          {"bipartite", graph_where(n, [](auto u, auto v) { return (u % 3 == 0) != (v % 3 == 0); })},
          {"circulant", graph_where(n, [&](auto u, auto v) { return (u - v) * (n - u + v) % 7 < 3; })}};
}

}  // namespace edgeprob::testing
