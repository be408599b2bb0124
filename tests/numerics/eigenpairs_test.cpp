#include "numerics/eigenpairs.hpp"

#include "graphs.hpp"
#include "numerics/adjacency_product.hpp"
#include "support/random.hpp"

#include <edgeprob/errors.hpp>

#include <tbb/task_arena.h>
#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <string>

using namespace edgeprob;
using namespace edgeprob::detail;
using namespace edgeprob::testing;

namespace {

struct known_spectrum {
  simple_graph graph;
  std::vector<double> values;
};

std::vector<double> repeated(std::initializer_list<std::pair<double, std::size_t>> runs) {
  std::vector<double> values;
  for (const auto& run : runs) values.insert(values.end(), run.second, run.first);
  return values;
}

/// Asking for every pair of a small graph takes the dense solver.
known_spectrum solved_densely(const simple_graph& graph) {
  const adjacency_product product(graph);
  const std::size_t n = graph.vertex_count();
  const auto all = leading_eigenpairs({n, std::cref(product)}, {.count = n});
  return {graph, {all.values.begin(), all.values.end()}};
}

std::map<std::string, known_spectrum> examples() {
  constexpr std::size_t n = 120;
  std::vector<double> ring;
  for (std::size_t j = 0; j < n; ++j) ring.push_back(2 * std::cos(2 * std::numbers::pi * j / n));
  const simple_graph part = planted(40, 2, 0.5, 0.1);
  const auto copies = [&](auto u, auto v) { return u / 40 == v / 40 && part.has_edge(u % 40, v % 40); };
  const double spoke = std::sqrt(n - 1);
  return {
      {"empty", {graph_where(n, [](auto, auto) { return false; }), repeated({{0, n}})}},
      {"complete", {graph_where(n, [](auto, auto) { return true; }), repeated({{n - 1, 1}, {-1, n - 1}})}},
      {"star",
       {graph_where(n, [](auto, auto v) { return v == 0; }),
        repeated({{spoke, 1}, {-spoke, 1}, {0, n - 2}})}},
      {"cliques",
       {graph_where(n, [](auto u, auto v) { return u / 10 == v / 10; }), repeated({{9, 12}, {-1, 108}})}},
      {"ring", {graph_where(n, [](auto u, auto v) { return u - v == 1 || u - v == n - 1; }), ring}},
      {"copies", solved_densely(graph_where(n, copies))},
      {"sparse", solved_densely(planted(200, 1, 0.008, 0))},
      {"assortative", solved_densely(planted(200, 4, 0.6, 0.1))},
      {"bipartite", solved_densely(planted(150, 2, 0, 0.2))},
      {"tiny", solved_densely(planted(9, 1, 0.5, 0))}};
}

template <class Key>
void check_pairs(const known_spectrum& example, const eigenpairs& pairs, std::size_t count, Key key) {
  std::vector<double> keys(example.values.size());
  std::transform(example.values.begin(), example.values.end(), keys.begin(), key);
  std::sort(keys.rbegin(), keys.rend());
  BOOST_REQUIRE_EQUAL(pairs.size(), std::min(count, keys.size()));
  const adjacency_product product(example.graph);
  Eigen::VectorXd image(keys.size());
  for (Eigen::Index j = 0; j < pairs.values.size(); ++j) {
    BOOST_CHECK_SMALL(key(pairs.values[j]) - keys[j], 1e-9);
    product({pairs.vectors.col(j).data(), keys.size()}, {image.data(), keys.size()});
    BOOST_CHECK_SMALL((image - pairs.values[j] * pairs.vectors.col(j)).norm(), 1e-6);
    for (Eigen::Index i = 0; i <= j; ++i)
      BOOST_CHECK_SMALL(pairs.vectors.col(i).dot(pairs.vectors.col(j)) - (i == j ? 1 : 0), 1e-8);
  }
}

double modulus(double value) { return std::abs(value); }

}  // namespace

BOOST_AUTO_TEST_CASE(every_form_agrees_with_the_known_spectrum) {
  for (const auto& entry : examples()) {
    const known_spectrum& example = entry.second;
    const adjacency_product product(example.graph);
    const symmetric_operator matrix{example.values.size(), std::cref(product)};
    for (const std::size_t count : {1, 2, 7, 20}) {
      BOOST_TEST_CONTEXT(entry.first << ", " << count << " pairs") {
        check_pairs(example, leading_eigenpairs(matrix, {count}), count, modulus);
        check_pairs(example, leading_eigenpairs(matrix, {count, spectrum_order::largest}), count,
                    std::identity());
        check_pairs(example, leading_eigenpairs(matrix, {count, spectrum_order::smallest}), count,
                    std::negate());
      }
    }
    for (const double threshold : {0.6, 1.9, 4.5, 14.0, 500.0}) {
      BOOST_TEST_CONTEXT(entry.first << ", above " << threshold) {
        const auto above = static_cast<std::size_t>(std::count_if(
            example.values.begin(), example.values.end(), [&](double x) { return modulus(x) > threshold; }));
        for (const std::size_t extra : {0, 2}) {
          const auto pairs =
              eigenpairs_above(matrix, {.threshold = threshold, .extra = extra, .tolerance = 1e-8});
          check_pairs(example, pairs, above + extra, modulus);
        }
        check_pairs(example, eigenpairs_above(matrix, {threshold, 0, 1, 5, 1e-8}),
                    std::clamp<std::size_t>(above, 1, 5), modulus);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_short_basis_gives_the_same_pairs) {
  std::map<std::string, known_spectrum> hard = examples();
  hard.emplace("noise", solved_densely(planted(400, 1, 0.03, 0)));
  for (const auto& entry : hard) {
    const known_spectrum& example = entry.second;
    const adjacency_product product(example.graph);
    const symmetric_operator matrix{
        .size = example.values.size(), .multiply = std::cref(product), .basis_bytes = 0};
    for (const std::size_t count : {1, 2, 7}) {
      BOOST_TEST_CONTEXT(entry.first << ", " << count << " pairs") {
        check_pairs(example, leading_eigenpairs(matrix, {count}), count, modulus);
        check_pairs(example, leading_eigenpairs(matrix, {count, spectrum_order::smallest}), count,
                    std::negate());
        const auto above = std::ranges::count_if(example.values, [](double x) { return modulus(x) > 6.7; });
        check_pairs(example, eigenpairs_above(matrix, {.threshold = 6.7, .extra = count, .tolerance = 1e-8}),
                    above + count, modulus);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(the_positive_value_wins_a_tie) {
  const adjacency_product product(planted(150, 2, 0, 0.2));
  BOOST_TEST(leading_eigenpairs({150, std::cref(product)}, {}).values[0] > 0);
}

BOOST_AUTO_TEST_CASE(the_bulk_is_bounded_in_few_products) {
  const adjacency_product product(planted(1500, 3, 0.6, 0.4));
  int products = 0;
  const symmetric_operator counted{1500, [&](auto x, auto y) {
                                     ++products;
                                     product(x, y);
                                   }};
  BOOST_TEST(eigenpairs_above(counted, {.threshold = 1 + 2.01 * std::sqrt(1500 * 0.24)}).size() == 3U);
  BOOST_TEST(products < 110);
}

BOOST_AUTO_TEST_CASE(failures_are_errors) {
  for (const std::size_t size : {5, 100}) {
    const symmetric_operator broken{size, [](auto, auto y) { std::fill(y.begin(), y.end(), NAN); }};
    BOOST_CHECK_THROW(leading_eigenpairs(broken, {}), std::runtime_error);
  }
  std::stop_source source;
  const adjacency_product product(planted(100, 1, 0.5, 0));
  const symmetric_operator stopping{100, [&](auto x, auto y) {
                                      source.request_stop();
                                      product(x, y);
                                    }};
  BOOST_CHECK_THROW(leading_eigenpairs(stopping, {}, monitor(source.get_token(), {})), cancelled);
}

BOOST_AUTO_TEST_CASE(the_product_is_the_literal_sum_on_any_number_of_threads) {
  for (const std::size_t n : {3, 130, 1601}) {
    for (const double density : {0.1, 0.7}) {
      const simple_graph graph = planted(n, 1, density, 0);
      random_stream random(1);
      std::vector<double> x(n);
      for (double& entry : x) entry = random.uniform() - 0.5;
      const adjacency_product product(graph);
      std::vector<double> y(n);
      std::vector<double> serial(n);
      product(x, y);
      tbb::task_arena(1).execute([&] { product(x, serial); });
      BOOST_TEST(y == serial);
      for (std::size_t u = 0; u < n; ++u) {
        double sum = 0;
        for (std::size_t v = 0; v < n; ++v) sum += graph.has_edge(u, v) ? x[v] : 0;
        BOOST_CHECK_SMALL(y[u] - sum, 1e-11);
      }
    }
  }
}
