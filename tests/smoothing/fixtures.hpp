#pragma once

#include "reference/smoothing.hpp"
#include "support/random.hpp"

#include <edgeprob/estimates.hpp>

#include <hwy/targets.h>
#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

namespace edgeprob::testing {

/// Joins each pair u > v with probability chance(u, v).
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

/// Runs `test` once on each SIMD target of this machine.
template <class Test>
void on_every_target(const Test& test) {
  struct restore {
    ~restore() { hwy::SetSupportedTargetsForTest(0); }
  } const at_exit;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    BOOST_TEST_CONTEXT(hwy::TargetName(target)) { test(); }
  }
}

/// NaN counts as infinitely far off.
inline double largest_difference(const estimates& fit, quantity which, const reference::table& expected) {
  double largest = 0;
  const std::span<const float> values = fit.values(which);
  for (std::size_t e = 0; e < values.size(); ++e) {
    const double gap = std::abs(values[e] - expected[e / expected.size()][e % expected.size()]);
    largest = std::max(largest, std::isnan(gap) ? INFINITY : gap);
  }
  return largest;
}

inline bool identical(const estimates& a, const estimates& b, quantity which = quantity::probability) {
  return std::ranges::equal(a.values(which), b.values(which));
}

inline estimates loo_at(const simple_graph& g, int h) {
  return estimate(g, method::loo, {.neighbours = h, .interval = interval_kind::none});
}

}  // namespace edgeprob::testing
