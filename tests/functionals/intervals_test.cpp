// The intervals of theta and tau, and what becomes of graphs and options that do not fit.

#include "functionals/theta_inversion.hpp"
#include "functionals/theta_law.hpp"
#include "simulation/example_matrices.hpp"

#include <edgeprob/errors.hpp>
#include <edgeprob/sampling.hpp>
#include <edgeprob/tau.hpp>
#include <edgeprob/theta.hpp>

#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

using namespace edgeprob;

namespace {

simple_graph drawn(const graphon& model, std::size_t n, std::uint64_t seed = 0) {
  return sample_graph(model, n, {.seed = seed}).graph;
}

simple_graph constant(double p, std::size_t n) { return drawn(block_graphon(block_matrix{{p}}), n); }

void check_withheld(const theta_estimate& fit, theta_warning reason) {
  BOOST_TEST_REQUIRE(std::count(fit.warnings.begin(), fit.warnings.end(), reason) == 1, name_of(reason));
  BOOST_TEST((!fit.lower && !fit.upper));
  BOOST_TEST(fit.notes.back().find("block model") != std::string::npos);
}

double share_reaching(const detail::theta_law& law, std::size_t replicates, double theta, double bound) {
  double count = 0;
  for (std::size_t r = 0; r < replicates; ++r) count += law.reaches(r, theta, bound) ? 1 : 0;
  return count / static_cast<double>(replicates);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(intervals)

BOOST_AUTO_TEST_CASE(the_bootstrap_rejects_a_true_theta_as_often_as_it_says) {
  constexpr int graphs = 400;
  for (const auto& [a0, balance] : {std::pair{0.5, 0.5}, {0.2, 0.8}}) {
    double rejected = 0;
    for (std::uint64_t seed = 0; seed < graphs; ++seed) {
      const simple_graph graph = drawn(two_class_model(0.12, a0, balance), 16, seed);
      const theta_options settings{
          .a0 = a0, .balance = balance, .level = 0.8, .replicates = 19, .seed = seed};
      rejected += detail::rejects(theta_p_value(graph, 0.12, settings), 0.8) ? 1 : 0;
    }
    BOOST_CHECK_SMALL(rejected / graphs - 0.2, 0.06);
  }
}

BOOST_AUTO_TEST_CASE(the_surrogate_has_the_law_of_whole_graphs) {
  const detail::two_class_design design{101, 0.5, 0.5};
  const detail::theta_law whole = detail::bootstrap_law(design, 1, {});
  const detail::theta_law small = detail::surrogate_law(design, 10'000, 1, {});
  for (const auto& [theta, bound] : {std::pair{0.05, 9.95}, {0.1, 12.4}}) {
    BOOST_CHECK_SMALL(share_reaching(whole, 2500, theta, bound) - share_reaching(small, 10'000, theta, bound),
                      0.035);
  }
}

BOOST_AUTO_TEST_CASE(large_bootstrap_graphs_have_their_eigenvalue_where_theory_puts_it) {
  for (const double a0 : {0.08, 0.7, 0.92}) {
    const detail::two_class_design design{350, a0, 0.5};
    const double theta = 3 * std::sqrt(design.variance() / 350);
    const double centre = 349 * theta + (design.variance() - theta * theta) / theta;
    const double share = share_reaching(detail::bootstrap_law(design, 2, {}), 80, theta, centre);
    BOOST_CHECK_SMALL(share - 0.5, 0.17);
  }
}

BOOST_AUTO_TEST_CASE(the_interval_is_what_the_test_accepts) {
  for (const auto& [n, theta] : {std::pair{20, 0.3}, {30, 0.0}, {150, -0.1}, {150, 0.01}, {120, 0.4999}}) {
    const simple_graph graph = drawn(two_class_model(theta), n, 3);
    const theta_options settings{.a0 = 0.5, .seed = 9};
    const theta_estimate fit = estimate_theta(graph, settings);
    const double lower = fit.lower.value();
    const double upper = fit.upper.value();
    BOOST_TEST(name_of(fit.interval) == (n > 100 ? "surrogate" : "bootstrap"));
    BOOST_TEST((lower <= theta && theta <= upper));
    BOOST_TEST(fit.detectable.value() == (std::abs(theta) >= 0.1));
    BOOST_TEST(fit.p_value.value() == theta_p_value(graph, 0, settings));
    BOOST_TEST(detail::rejects(theta_p_value(graph, lower, settings), 0.95));
    BOOST_TEST((upper == 0.5 || detail::rejects(theta_p_value(graph, upper, settings), 0.95)));
    BOOST_TEST(!detail::rejects(theta_p_value(graph, std::midpoint(lower, upper), settings), 0.95));

    const theta_estimate narrow = estimate_theta(graph, {.a0 = 0.5, .level = 0.5, .seed = 9});
    BOOST_TEST((lower < narrow.lower.value() && narrow.upper.value() <= upper));
  }
}

BOOST_AUTO_TEST_CASE(results_do_not_depend_on_the_threads) {
  const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 4);
  const block_matrix base = detail::five_class_base();
  for (const theta_options& settings :
       {theta_options{.matrix = base, .method = theta_method::tabu}, theta_options{.a0 = 0.5}}) {
    const auto run = [&] {
      const theta_estimate fit = estimate_theta(
          drawn(settings.a0 ? two_class_model(0.05) : k_class_model(base, 0.2), 130), settings);
      return std::tuple(fit.estimate, fit.lower.value(), fit.upper.value(), fit.p_value.value(), fit.labels);
    };
    BOOST_TEST((tbb::task_arena(1).execute(run) == tbb::task_arena(4).execute(run)));
  }
}

BOOST_AUTO_TEST_CASE(a_k_class_interval_is_conditional) {
  const block_graphon model = k_class_model(detail::five_class_base(), -0.2);
  const graphon_sample sample = sample_graph(model, 400);
  const theta_estimate fit = estimate_theta(sample.graph, {.matrix = detail::five_class_base()});
  BOOST_TEST(fit.conditional);
  BOOST_TEST((fit.lower.value() < -0.2 && -0.2 < fit.upper.value() && *fit.upper - *fit.lower < 0.02));
  for (std::size_t v = 0; v < 400; ++v) {
    BOOST_TEST(std::max(1, fit.labels[v]) == std::max<int>(1, model.class_at(sample.positions[v])));
  }
}

BOOST_AUTO_TEST_CASE(a_graph_that_does_not_fit_gets_a_reason_and_no_interval) {
  const simple_graph ring = drawn(graphon_named("ring"), 200);
  check_withheld(estimate_theta(ring, {.a0 = ring.density()}), theta_warning::misfit);
  check_withheld(estimate_theta(constant(0.2, 80), {.a0 = 0.5}), theta_warning::one_class);
  check_withheld(estimate_theta(constant(0.315, 300), {.a0 = 0.3}), theta_warning::wrong_density);

  const theta_estimate unknown = estimate_theta(drawn(two_class_model(0.2), 120));
  check_withheld(unknown, theta_warning::unknown_a0);
  BOOST_TEST(unknown.detectable.value());

  const block_matrix base = detail::five_class_base();
  check_withheld(estimate_theta(constant(0.5, 150), {.matrix = base}), theta_warning::wrong_matrix);
  const block_matrix alike = {{0.5, 0.5}, {0.5, 0.5}};
  const theta_estimate lost = estimate_theta(constant(0.5, 60), {.matrix = alike});
  check_withheld(lost, theta_warning::uncertain_members);
  BOOST_TEST(name_of(lost.warnings.front()) == "inseparable");
}

BOOST_AUTO_TEST_CASE(unequal_classes_fit_only_with_their_balance) {
  const simple_graph graph = drawn(two_class_model(0.08, 0.1, 0.8), 200);
  BOOST_TEST(!estimate_theta(graph, {.a0 = 0.1}).lower);
  BOOST_TEST(estimate_theta(graph, {.a0 = 0.1, .balance = 0.8, .replicates = 39}).lower.value() > 0.07);
}

BOOST_AUTO_TEST_CASE(triangles_betray_classes_that_no_eigenvalue_shows) {
  std::vector<vertex_pair> cliques;
  for (vertex_id v = 0; v < 120; ++v) {
    for (vertex_id u = v / 4 * 4; u < v; ++u) cliques.push_back({u, v});
  }
  const simple_graph graph(120, cliques);
  const theta_estimate fit = estimate_theta(graph, {.a0 = graph.density()});
  BOOST_TEST(fit.eigenvalue < fit.noise_edge);
  check_withheld(fit, theta_warning::misfit);
}

BOOST_AUTO_TEST_CASE(tau_falls_back_on_the_limit_of_every_graphon) {
  // One hub lifts the noise edge above eight clear classes.
  const auto with_hub = [](double u, double v) {
    if (std::min(u, v) == 0) return 0.5;
    return std::floor(8 * u) == std::floor(8 * v) ? 0.3 : 0.005;
  };
  std::vector<double> positions(400);
  for (std::size_t v = 0; v < positions.size(); ++v) positions[v] = static_cast<double>(v) / 400;
  const simple_graph graph = sample_graph(with_hub, 400, {.positions = positions}).graph;
  const tau_estimate fit = estimate_tau(graph, {.hidden = 2});
  BOOST_TEST(fit.more_hidden);
  BOOST_TEST(fit.upper == estimate_tau(graph).upper);
  BOOST_TEST(fit.notes.front().find("block model") != std::string::npos);
  BOOST_TEST(!estimate_tau(graph, {.hidden = 12}).more_hidden);
}

BOOST_AUTO_TEST_CASE(taus_usual_upper_limit_holds_for_what_the_graph_cannot_show) {
  // A pattern of zeros and ones that is too fine to see has the largest tau of its density.
  const auto fine = [](double u, double v) { return std::fmod(1e6 * u * v, 1) < 0.1 ? 1.0 : 0.0; };
  const tau_estimate fit = estimate_tau(sample_graph(fine, 500).graph);
  BOOST_TEST(!fit.hidden);
  BOOST_TEST((fit.estimate < 0.03 && 0.3 < fit.upper && fit.upper < 0.33));

  // One sample of 200 in seven has none of these hubs.
  const block_graphon rare_hubs({{1, 1}, {1, 0}}, {0.01, 0.99});
  const double upper = estimate_tau(constant(0, 200)).upper;
  BOOST_TEST((rare_hubs.tau() < upper && upper < 0.2));
}

BOOST_AUTO_TEST_CASE(degenerate_graphs_give_finite_numbers) {
  for (const std::size_t n : {3, 4, 30}) {
    std::vector<vertex_pair> star;
    for (vertex_id v = 1; v < n; ++v) star.push_back({0, v});
    for (const simple_graph& graph :
         {constant(0, n), constant(1, n), simple_graph(n, star), simple_graph(n, {star.data(), 1})}) {
      for (const std::optional<double> a0 : {std::optional<double>(), {0.5}, {1e-9}, {0.999}}) {
        const theta_estimate fit = estimate_theta(graph, {.a0 = a0, .replicates = 39});
        BOOST_TEST(std::abs(fit.estimate) <= 0.5);
        BOOST_TEST(fit.lower.value_or(0) <= fit.upper.value_or(0));
        BOOST_TEST(fit.labels.size() == n);
      }
      if (n > 4) BOOST_TEST(std::isfinite(estimate_theta(graph, {.matrix = {{0.5, 0}, {0, 1}}}).estimate));
      for (const std::optional<int> hidden : {std::optional<int>(), {0}, {200}}) {
        const tau_estimate tau = estimate_tau(graph, {.hidden = hidden});
        BOOST_TEST(
            (0 <= tau.lower && tau.lower <= tau.estimate && tau.estimate <= tau.upper && tau.upper <= 0.5));
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(arcs_are_folded_with_a_note_and_other_networks_refused) {
  const auto sample = [](const sampling_options& settings) {
    return sample_graph(two_class_model(0.2, 0.3), 60, settings).graph;
  };
  const simple_graph arcs = sample({.shape = network_shape::directed});
  const theta_options settings{.a0 = 0.5, .replicates = 39};
  BOOST_TEST(estimate_theta(arcs, settings).estimate ==
             estimate_theta(arcs.symmetrized(), settings).estimate);
  BOOST_TEST(theta_p_value(arcs, 0.25, settings) == theta_p_value(arcs.symmetrized(), 0.25, settings));
  BOOST_TEST(estimate_tau(arcs).upper == estimate_tau(arcs.symmetrized()).upper);
  BOOST_TEST(estimate_theta(arcs, settings).notes.front().starts_with("Directions were ignored"));
  BOOST_TEST(estimate_tau(arcs).notes.front().starts_with("Directions were ignored"));
  for (const simple_graph& graph :
       {sample({.shape = network_shape::bipartite}), sample({.unobserved_share = 0.1})}) {
    BOOST_CHECK_THROW(estimate_theta(graph, settings), graph_error);
    BOOST_CHECK_THROW(theta_p_value(graph, 0, settings), graph_error);
    BOOST_CHECK_THROW(estimate_tau(graph), graph_error);
  }
}

BOOST_AUTO_TEST_CASE(wrong_options_are_refused_by_name) {
  const simple_graph graph = constant(0.5, 9);
  const std::pair<theta_options, std::string_view> wrong[] = {
      {{.a0 = 1.0}, "a0"},
      {{.a0 = std::nan("")}, "a0"},
      {{.balance = 0}, "balance"},
      {{.level = 1}, "level"},
      {{.level = 1 - 1e-9}, "replicates"},
      {{.replicates = 38}, "39.."},
      {{.method = theta_method::paper}, "needs a0"},
      {{.a0 = 0.5, .interval = theta_interval::surrogate}, "use interval = bootstrap"},
      {{.a0 = 0.5, .matrix = {{0.5}}}, "not both"},
      {{.matrix = {{0.5, 0.1}, {0.4, 0.5}}}, "symmetric"},
      {{.matrix = {{0.5, 1.1}, {1.1, 0.5}}}, "[0, 1]"},
      {{.matrix = {{0.5, 0.1}, {0.1}}}, "rows of one length"},
      {{.matrix = {{0.5, 0.1}}}, "square"},
      {{.matrix = detail::five_class_base()}, "too many classes"}};
  for (const auto& each : wrong) {
    BOOST_CHECK_EXCEPTION(estimate_theta(graph, each.first), std::invalid_argument,
                          [&](const std::exception& error) {
                            return std::string_view(error.what()).find(each.second) != std::string_view::npos;
                          });
  }
  BOOST_CHECK_THROW(theta_p_value(graph, 0.3, {.a0 = 0.2}), std::invalid_argument);
  BOOST_CHECK_THROW(theta_p_value(graph, 0, {}), std::invalid_argument);
  BOOST_CHECK_THROW(estimate_tau(graph, {.hidden = -1}), std::invalid_argument);
  BOOST_CHECK_THROW(estimate_theta(constant(1, 2)), graph_error);
  BOOST_CHECK_THROW(estimate_tau(constant(1, 2)), graph_error);
}

BOOST_AUTO_TEST_CASE(a_stop_request_ends_the_bisection) {
  std::stop_source source;
  const auto stop_at_first_limit = [&](const progress& now) {
    if (now.stage == "lower limit") source.request_stop();
  };
  const simple_graph graph = constant(0.5, 30);
  BOOST_CHECK_THROW(
      estimate_theta(graph, {.a0 = 0.5, .stop = source.get_token(), .on_progress = stop_at_first_limit}),
      cancelled);
  BOOST_CHECK_THROW(estimate_tau(graph, {.stop = source.get_token()}), cancelled);
}

BOOST_AUTO_TEST_SUITE_END()
