#pragma once

// One small network, built into any graph type and compared with the compiled core's fit of it.

#include <edgeprob/edge_probabilities.hpp>

#include <boost/test/unit_test.hpp>

#include <utility>
#include <vector>

namespace edgeprob::testing {

inline constexpr std::size_t order = 24;

struct link {
  double p = -1;
  double lower = -1;
  double upper = -1;
};

inline std::vector<std::pair<std::size_t, std::size_t>> arcs() {
  std::vector<std::pair<std::size_t, std::size_t>> all;
  for (std::size_t u = 0; u < order; ++u) {
    for (std::size_t v = 0; v < order; ++v) {
      const bool listed_this_way = (u < v) == ((u + v) % 2 == 0);
      if (u != v && listed_this_way && (u * u + v * v + u * v) % 7 < (u % 2 == v % 2 ? 5U : 1U))
        all.emplace_back(u, v);
    }
  }
  return all;
}

template <method Method = method::blended>
const estimates& expected() {
  static const estimates values = [] {
    simple_graph::builder builder(order);
    for (const auto& [u, v] : arcs()) builder.add(u, v);
    return estimate(std::move(builder).build(), Method);
  }();
  return values;
}

template <class Graph>
std::vector<vertex_of<Graph>> vertices_of(const Graph& g) {
  const auto [first, last] = vertices(g);
  return {first, last};
}

/// Joins the first `order` vertices, whichever way the graph orders them.
template <class Graph>
void add_arcs(Graph& g) {
  const auto all = vertices_of(g);
  for (const auto& [u, v] : arcs()) add_edge(all[u], all[v], g);
}

template <class Graph>
void check_fit(const fit<Graph>& result) {
  const auto all = vertices_of(result.graph());
  BOOST_REQUIRE_EQUAL(all.size(), order);
  const auto upper = result.by_pair(quantity::upper);
  for (std::size_t u = 0; u < order; ++u) {
    for (std::size_t v = 0; v < u; ++v) {
      BOOST_REQUIRE_EQUAL(result(all[u], all[v]).probability, expected()(u, v).probability);
      BOOST_REQUIRE_EQUAL(get(upper, {all[v], all[u]}), expected()(u, v).upper);
    }
  }
  const auto lower = result.lower_map();
  for (const auto& e : boost::make_iterator_range(edges(result.graph()))) {
    BOOST_REQUIRE_EQUAL(get(lower, e), result(source(e, result.graph()), target(e, result.graph())).lower);
  }
  BOOST_TEST(get(result.neighbours_map(), all[3]) == expected().summary().tuning->neighbours);
}

}  // namespace edgeprob::testing
