// The estimators of theta and tau against their definitions.

#include "blocks/block_state.hpp"
#include "functionals/class_matching.hpp"
#include "functionals/k_class.hpp"
#include "functionals/theta_law.hpp"
#include "reference/functionals.hpp"
#include "support/normal.hpp"

#include <edgeprob/errors.hpp>
#include <edgeprob/sampling.hpp>
#include <edgeprob/tau.hpp>
#include <edgeprob/theta.hpp>

#include <boost/test/unit_test.hpp>

using namespace edgeprob;

namespace {

simple_graph drawn(const graphon& model, std::size_t n, std::uint64_t seed) {
  return sample_graph(model, n, {.seed = seed}).graph;
}

theta_estimate point(const simple_graph& graph, std::optional<double> a0,
                     theta_method how = theta_method::spectral) {
  return estimate_theta(graph, {.a0 = a0, .method = how, .interval = theta_interval::none});
}

}  // namespace

BOOST_AUTO_TEST_SUITE(estimators)

BOOST_AUTO_TEST_CASE(both_searches_find_the_best_of_all_splits) {
  for (std::uint64_t seed = 0; seed < 48; ++seed) {
    const double a0 = std::array{0.5, 0.25, 0.9, 0.5}[seed / 12];
    const simple_graph graph =
        drawn(two_class_model(0.1 * (static_cast<int>(seed % 3) - 1), a0), 3 + seed % 11, seed);
    const double expected = reference::paper_theta(graph, a0);
    for (const theta_method how : {theta_method::exact, theta_method::tabu}) {
      const theta_estimate fit = point(graph, a0, how);
      BOOST_CHECK_SMALL(fit.estimate - expected, 1e-12);
      BOOST_CHECK_SMALL(reference::z_of(graph, a0, fit.labels) / graph.pair_count() - expected, 1e-12);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_papers_method_is_exact_up_to_24_vertices) {
  for (const std::size_t n : {24, 25}) {
    const simple_graph graph = drawn(two_class_model(0.05), n, n);
    const theta_estimate fit = point(graph, 0.5, theta_method::paper);
    BOOST_TEST(name_of(fit.method) == (n == 24 ? "exact" : "tabu"));
    BOOST_TEST(fit.estimate ==
               point(graph, 0.5, n == 24 ? theta_method::tabu : theta_method::exact).estimate);
  }
  BOOST_CHECK_THROW(point(drawn(two_class_model(0), 33, 0), 0.5, theta_method::exact), limit_error);
}

BOOST_AUTO_TEST_CASE(no_single_flip_improves_a_large_tabu_split) {
  const simple_graph graph = drawn(two_class_model(0.01, 0.2), 150, 1);
  std::vector<int> labels = point(graph, 0.2, theta_method::tabu).labels;
  const double found = std::abs(reference::z_of(graph, 0.2, labels));
  for (int& label : labels) {
    label = 1 - label;
    BOOST_TEST(std::abs(reference::z_of(graph, 0.2, labels)) <= found + 1e-9);
    label = 1 - label;
  }
}

BOOST_AUTO_TEST_CASE(the_spectral_estimate_is_that_of_the_stored_matrix) {
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    const int n = std::array{5, 14, 40, 90}[seed % 4];
    const double a0 = seed < 12 ? 0.5 : 0.25;
    const simple_graph graph =
        drawn(two_class_model(std::array{0.0, 0.2, -0.25}[seed % 3], a0, 0.6), n, seed);
    const double eigenvalue = reference::extreme_eigenvalue(reference::centred_matrix(graph, a0));
    const theta_estimate known = point(graph, a0);
    BOOST_CHECK_SMALL(known.eigenvalue - eigenvalue, 1e-9);
    BOOST_CHECK_SMALL(known.estimate - reference::spectral_theta(eigenvalue, n, a0), 1e-9);

    if (graph.edge_count() == 0) continue;
    Eigen::MatrixXd y = reference::centred_matrix(graph, graph.density());
    y.rowwise() -= y.colwise().mean().eval();
    y.colwise() -= y.rowwise().mean().eval();
    const double expected = reference::spectral_theta(reference::extreme_eigenvalue(y), n, graph.density());
    BOOST_CHECK_SMALL(point(graph, {}).estimate - expected, 1e-9);
  }
}

BOOST_AUTO_TEST_CASE(a_few_questions_place_the_signed_extreme) {
  for (const double highest : {0.5, 2.0, 2.0001, 30.0}) {
    for (const double lowest : {-0.5, -2.0, -2.0002, -30.0}) {
      const auto passes = [&](int side, double x) { return (side > 0 ? highest : -lowest) >= x; };
      for (const double bound : {-40.0, -2.0001, -1.0, -0.1, 0.1, 1.0, 2.00005, 40.0}) {
        BOOST_TEST(detail::extreme_reaches(bound, passes) ==
                   ((highest >= -lowest ? highest : lowest) >= bound));
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(the_k_class_search_finds_the_best_of_all_labellings) {
  const block_matrix base = {{0.5, 0.1}, {0.1, 0.85}};
  for (std::uint64_t seed = 0; seed < 9; ++seed) {
    const simple_graph graph =
        drawn(k_class_model(base, std::array{0.0, 0.35, -0.2}[seed % 3]), 6 + seed / 2, seed);
    const theta_estimate fit = estimate_theta(
        graph, {.matrix = base, .method = theta_method::paper, .interval = theta_interval::none});
    BOOST_CHECK_SMALL(fit.loss.value() - reference::least_k_class_loss(graph, base), 1e-9);
    const simple_graph of_the_two = detail::induced_subgraph(graph, detail::members_of_the_two(fit.labels));
    BOOST_CHECK_SMALL(fit.estimate - reference::paper_theta(of_the_two, 0.5), 1e-12);
  }
}

BOOST_AUTO_TEST_CASE(shuffled_classes_are_matched_to_their_rows) {
  detail::random_stream random(5);
  for (const int k : {4, 11}) {
    block_matrix matrix(k, std::vector<double>(k));
    for (int a = 0; a < k; ++a) {
      for (int b = 0; b <= a; ++b) matrix[a][b] = matrix[b][a] = random.uniform();
    }
    std::vector<std::size_t> rows(k);
    std::iota(rows.begin(), rows.end(), 0);
    random.shuffle(rows);
    std::vector<int> found;
    std::vector<int> truth;
    for (int v = 0; v < 20 * k; ++v) {
      found.push_back(v % k);
      truth.push_back(static_cast<int>(rows[v % k]));
    }
    const block_graphon model(matrix);
    const simple_graph graph =
        sample_graph(model, truth.size(), {.positions = model.positions_of(truth)}).graph;
    const detail::block_terms terms(graph, block_kind::plain);
    detail::block_state state(terms);
    state.relabel(found, rows.size());
    BOOST_TEST(detail::match_classes(state.counts(), matrix, random) == rows);
  }
}

BOOST_AUTO_TEST_CASE(tau_is_that_of_the_stored_matrix) {
  std::uint64_t seed = 0;
  for (const std::string_view name : {"block", "rank-one", "flat", "ring", "spiky"}) {
    for (const std::size_t n : {14, 120}) {
      const simple_graph graph = drawn(graphon_named(name), n, ++seed);
      const double level = seed % 3 == 0 ? 0.8 : 0.95;
      const int hidden = static_cast<int>(seed % 4) + 1;
      const auto expected = reference::tau_with_limits(graph, detail::two_sided_z(level), hidden);
      const tau_estimate usual = estimate_tau(graph, {.level = level});
      const tau_estimate close = estimate_tau(graph, {.level = level, .hidden = hidden});
      for (const tau_estimate& fit : {usual, close}) {
        BOOST_CHECK_SMALL(fit.estimate - expected[0], 1e-6);
        BOOST_CHECK_SMALL(fit.lower - expected[1], 1e-6);
      }
      BOOST_CHECK_SMALL(close.upper - std::min(usual.upper, close.more_hidden ? 1 : expected[2]), 1e-5);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_degrees_show_tau_under_the_noise_edge) {
  const auto sloped = [](double u, double v) { return 0.4 + 0.05 * (u + v); };
  const tau_estimate fit = estimate_tau(drawn(sloped, 400, 1));
  BOOST_TEST(fit.components == 0U);
  BOOST_CHECK_SMALL(fit.estimate - 0.05 / std::sqrt(6), 0.007);
  BOOST_TEST(fit.lower > 0);
}

BOOST_AUTO_TEST_CASE(a_repeated_eigenvalue_counts_as_often_as_it_occurs) {
  std::vector<vertex_pair> cliques;
  for (vertex_id v = 0; v < 200; ++v) {
    for (vertex_id u = v / 20 * 20; u < v; ++u) cliques.push_back({u, v});
  }
  const tau_estimate fit = estimate_tau({200, cliques});
  BOOST_TEST(fit.components == 9U);
  BOOST_CHECK_SMALL(fit.estimate - 0.3, 0.015);
}

BOOST_AUTO_TEST_SUITE_END()
