// The blended estimate and the calibrated interval.

#include "estimators/blended/blended.hpp"
#include "estimators/blended/closure.hpp"
#include "estimators/smoothing/smoother.hpp"
#include "estimators/stacked/candidates.hpp"
#include "estimators/surfaces.hpp"
#include "reference/calibrated.hpp"
#include "reference/pilots.hpp"
#include "support/normal.hpp"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <numeric>

using namespace edgeprob;
using namespace edgeprob::testing;
using Eigen::MatrixXd;

namespace {

const options no_interval{.interval = interval_kind::none};
constexpr method methods[] = {method::blended,  method::loo,     method::classical, method::usvt,
                              method::spectral, method::refined, method::stacked,   method::blocks};

MatrixXd truth_of(const graphon_sample& sample) {
  const auto n = static_cast<Eigen::Index>(sample.graph.vertex_count());
  return Eigen::Map<const Eigen::MatrixXf>(sample.truth_matrix().data(), n, n).cast<double>();
}

/// Off the diagonal.
template <class Values>
double mean_of(const Values& values) {
  const MatrixXd all = values.template cast<double>();
  return (all.sum() - all.trace()) / static_cast<double>(all.size() - all.rows());
}

/// The chance that an edge scores higher than a pair that is none, ties counting half.
double auc(const estimates& fit) {
  std::vector<double> edges, others;
  for (std::size_t i = 0; i < fit.graph().vertex_count(); ++i)
    for (std::size_t j = 0; j < i; ++j)
      (fit.graph().has_edge(i, j) ? edges : others).push_back(fit(i, j).probability);
  std::sort(others.begin(), others.end());
  double wins = 0;
  for (const double score : edges) {
    const auto tied = std::equal_range(others.begin(), others.end(), score);
    wins += static_cast<double>((tied.first - others.begin()) + (tied.second - others.begin())) / 2;
  }
  return wins / static_cast<double>(edges.size() * others.size());
}

/// Many small groups of very different rates, which no smoother can resolve.
double rough(double u, double v) {
  const double shared = std::floor(14 * u) == std::floor(14 * v) ? 0.5 : 0.02;
  return std::min(
      0.99, shared * std::exp(1.2 * std::sin(400 * u) + 1.2 * std::sin(400 * v) + std::sin(900 * u * v)));
}

reference::model_moments moments_of(const simple_graph& graph, std::span<const stacking_weight> weights) {
  const auto n = static_cast<Eigen::Index>(graph.vertex_count());
  const Eigen::ArrayXXd none = MatrixXd::Zero(n, n);
  reference::model_moments sums{0, none, none, none};
  const auto models = detail::stacking::fit_posteriors(graph, weights, options().seed, {});
  for (const stacking_weight& part : weights) sums.squared_weights += part.weight * part.weight;
  for (const auto& model : models) sums.weight += model.weight;
  for (const auto& [posterior, weight] : models) {
    const Eigen::ArrayXXd mean = reference::posterior_moment(posterior, 1);

    sums.mean += weight / sums.weight * mean;
    sums.squared_mean += weight / sums.weight * mean.square();
    sums.mean_square += weight / sums.weight * reference::posterior_moment(posterior, 2);
  }
  return sums;
}

/// How the intervals of a fit of all pairs do against the truth.
struct coverage {
  coverage(const estimates& fit, const graphon_sample& sample) {
    const Eigen::ArrayXXd truth = truth_of(sample), a = reference::adjacency_of(sample.graph);
    const Eigen::ArrayXXd lower = matrix_of(fit, quantity::lower), upper = matrix_of(fit, quantity::upper);
    const Eigen::ArrayXXd holds = (lower <= truth && truth <= upper).cast<double>();
    of_pairs = mean_of(holds);
    of_edges = (holds * a).sum() / a.sum();
    width = mean_of(upper - lower);
    error = std::sqrt(mean_of((matrix_of(fit).array() - truth).square()));
    standard_error = std::sqrt(mean_of(matrix_of(fit, quantity::standard_error).array().square()));
  }

  double of_pairs, of_edges, width, error, standard_error;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(blended)

BOOST_AUTO_TEST_CASE(the_weights_are_those_of_least_squares) {
  for (const char* model : {"smooth", "power-law", "communities", "ring", "flat"}) {
    BOOST_TEST_INFO_SCOPE(model);
    const std::size_t n = 90;
    const simple_graph graph = drawn(model, n).graph;
    const auto by_smoothing = detail::smoother(graph, no_interval).leave_one_out();
    const auto by_closure = std::make_shared<detail::closure_surface>(graph);
    const MatrixXd a = reference::adjacency_of(graph), degrees = reference::degree_product(a);
    const MatrixXd smoothed = matrix_of(*by_smoothing, n), closure = matrix_of(*by_closure, n);
    const auto risk = [&](double x, double y) {
      return ((1 - x - y) * smoothed + x * closure + y * degrees - a).squaredNorm();
    };

    const auto weights = detail::blended_surface(graph, by_smoothing, 10, by_closure).weights();
    BOOST_TEST(std::min({weights.smoothed, weights.closure, weights.degrees}) >= 0);
    BOOST_TEST(std::abs(weights.smoothed + weights.closure + weights.degrees - 1) < 1e-9);
    double least = risk(0, 0);
    for (int x = 0; x <= 20; ++x)
      for (int y = 0; x + y <= 20; ++y) least = std::min(least, risk(x / 20.0, y / 20.0));
    BOOST_TEST(risk(weights.closure, weights.degrees) <= least + 1e-3);

    BOOST_TEST(largest_gap(matrix_of(detail::degree_product(graph), n), degrees) < 1e-6);
  }
}

BOOST_AUTO_TEST_CASE(it_is_more_accurate_than_leave_one_out) {
  const std::pair<const char*, double> limits[] = {
      {"block", 0.7}, {"power-law", 0.9}, {"flat", 0.3}, {"wiggly", 1.05}, {"communities", 1}};
  for (const auto& limit : limits) {
    BOOST_TEST_INFO_SCOPE(limit.first);
    const graphon_sample sample = drawn(limit.first, 250);
    const auto error = [&](method how) {
      return (matrix_of(estimate(sample.graph, how, no_interval)) - truth_of(sample)).squaredNorm();
    };
    BOOST_TEST(error(method::blended) < limit.second * error(method::loo));
  }
}

BOOST_AUTO_TEST_CASE(it_cannot_predict_pure_noise) {
  double honest = 0, leaky = 0;
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    const simple_graph graph = drawn("flat", 130, seed).graph;
    honest += auc(estimate(graph, method::blended, no_interval)) / 8;
    leaky += auc(estimate(graph, method::spectral, no_interval)) / 8;
  }
  BOOST_TEST(std::abs(honest - 0.5) < 0.015);
  BOOST_TEST(leaky > 0.54);  // So the test can tell.
}

// The weights and the calibration are fitted to all the pairs, so a pair moves its estimate a very little.
BOOST_AUTO_TEST_CASE(flipping_a_pair_does_not_move_its_estimate_towards_it) {
  const std::size_t n = 150;
  const simple_graph graph = drawn("ring", n).graph;
  const options fixed{.neighbours = 8, .interval = interval_kind::none};
  const estimates before = estimate(graph, method::blended, fixed);
  double pull = 0;
  for (std::size_t k = 0; k < 20; ++k) {
    const std::size_t i = n - 1 - k, j = k % 2 == 0 ? graph.neighbours(i)[0] : k;
    const simple_graph flipped = graph_where(
        n, [&](auto u, auto v) { return graph.has_edge(u, v) != (std::minmax(u, v) == std::minmax(i, j)); });
    const double change =
        estimate(flipped, method::blended, fixed)(i, j).probability - before(i, j).probability;
    pull += (graph.has_edge(i, j) ? -change : change) / 20;
  }
  BOOST_TEST(std::abs(pull) < 0.01);  // As one of the 16 entries averaged, it would pull by 0.06.
}

BOOST_AUTO_TEST_CASE(relabelling_the_vertices_only_permutes_it) {
  const std::size_t n = 100;
  const simple_graph graph = drawn("core-periphery", n).graph;
  const simple_graph mirrored =
      graph_where(n, [&](auto u, auto v) { return graph.has_edge(n - 1 - u, n - 1 - v); });
  BOOST_TEST(largest_gap(matrix_of(estimate(graph, method::blended, no_interval)),
                         matrix_of(estimate(mirrored, method::blended, no_interval)).reverse()) < 1e-3);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(calibrated)

BOOST_AUTO_TEST_CASE(it_matches_its_definition) {
  for (const char* model : {"spiky", "ring", "band"}) {
    const simple_graph graph = drawn(model, 60).graph;
    BOOST_TEST_REQUIRE(graph.edge_count() < 512U);  // Beyond that, the edges are sampled.
    for (const method how : {method::stacked, method::usvt}) {
      BOOST_TEST_INFO_SCOPE(model << ", " << name_of(how));
      const estimates fit = estimate(graph, how, {.level = 0.9, .diagnostics = true});
      const bool stacked = how == method::stacked;
      const std::vector<stacking_weight> flexible = {{"graphon-48", 0.5}, {"dc-blocks-16", 0.5}};
      const reference::model_moments models = moments_of(graph, stacked ? fit.summary().weights : flexible);
      const double z = detail::two_sided_z(0.9);
      const auto literal =
          reference::calibrated(reference::adjacency_of(graph), matrix_of(fit), models,
                                stacked ? detail::stacked_calibration : detail::other_calibration, z);
      BOOST_TEST(largest_gap(matrix_of(fit, quantity::lower), literal.lower) < 1e-4);
      BOOST_TEST(largest_gap(matrix_of(fit, quantity::upper), literal.upper) < 1e-4);
      BOOST_TEST(largest_gap(matrix_of(fit, quantity::standard_error), literal.standard_error) < 1e-4);
      const MatrixXd beyond = (literal.upper - literal.lower) / 2 - z * literal.standard_error;
      BOOST_TEST(largest_gap(matrix_of(fit, quantity::bias_allowance), beyond.cwiseMax(0)) < 1e-4);
    }
  }
}

BOOST_AUTO_TEST_CASE(it_covers_neither_too_little_nor_too_much) {
  std::vector<graphon_sample> samples{sample_graph(rough, 200)};
  for (const char* model : {"wiggly", "power-law", "ring", "band"}) samples.push_back(drawn(model, 200));
  for (const method how : {method::stacked, method::blended, method::usvt}) {
    for (const double level : {0.5, 0.95}) {
      if (how == method::usvt && level < 0.9) continue;  // A limit that docs/intervals.md states.
      BOOST_TEST_INFO_SCOPE(name_of(how) << " at " << level);
      const double spread = std::sqrt(level * (1 - level)), z = detail::two_sided_z(level);
      double missed = 0;
      for (const graphon_sample& sample : samples) {
        BOOST_TEST_INFO_SCOPE("sample " << &sample - samples.data());
        const coverage found(estimate(sample.graph, how, {.level = level}), sample);
        BOOST_TEST(found.of_pairs > level - 0.1 * spread);
        BOOST_TEST(found.of_edges > level - 0.3 * spread);
        BOOST_TEST(found.width < 2 * (2 * z * found.error));
        BOOST_TEST(found.standard_error / found.error > 0.6);
        BOOST_TEST(found.standard_error / found.error < (how == method::stacked ? 2.5 : 3));
        missed += (1 - found.of_pairs) / static_cast<double>(samples.size());
      }
      BOOST_TEST(missed > (1 - level) * (level < 0.9 ? 0.4 : 0.04));
    }
  }
}

BOOST_AUTO_TEST_CASE(it_narrows_when_the_estimate_is_good) {
  const graphon_sample sure = drawn("block", 300), unsure = drawn("wiggly", 300);
  const coverage stacked(estimate(sure.graph, method::stacked), sure);
  BOOST_TEST(stacked.of_pairs > 0.95);
  BOOST_TEST(stacked.width < 0.5 * coverage(estimate(unsure.graph, method::stacked), unsure).width);
  BOOST_TEST(stacked.width < 0.5 * coverage(estimate(sure.graph, method::loo), sure).width);
}

BOOST_AUTO_TEST_CASE(isolated_vertices_do_not_widen_it) {
  const simple_graph graph = drawn("ring", 100).graph, padded(3000, graph.edges());
  const auto width = [](const simple_graph& of) {
    const estimates fit = estimate(of, method::stacked, {}, edges_only);
    const auto sum = [&](quantity end) {
      return std::reduce(fit.values(end).begin(), fit.values(end).end());
    };
    return sum(quantity::upper) - sum(quantity::lower);
  };
  BOOST_TEST(std::abs(width(padded) / width(graph) - 1) < 0.25);
}

BOOST_AUTO_TEST_CASE(plainly_unlikely_pairs_of_a_sparse_graph_get_low_upper_ends) {
  const graphon cliques = [](double u, double v) {
    return std::floor(40 * u) == std::floor(40 * v) ? 0.6 : 0.001;
  };
  const graphon_sample sample = sample_graph(cliques, 500);
  const Eigen::ArrayXXd apart = (truth_of(sample).array() < 0.01).cast<double>();
  const auto mean_upper = [&](method how) {
    return (matrix_of(estimate(sample.graph, how), quantity::upper).array() * apart).sum() / apart.sum();
  };
  BOOST_TEST(mean_upper(method::stacked) < 0.02);
  BOOST_TEST(mean_upper(method::blended) < 0.04);
}

BOOST_AUTO_TEST_CASE(it_widens_steadily_with_the_level) {
  const simple_graph graph = drawn("core-periphery", 80).graph;
  MatrixXd lower = matrix_of(estimate(graph, method::blended, no_interval)), upper = lower;
  for (const double level : {1e-9, 0.5, 0.8, 0.95, 0.99, 0.9999, 1 - 1e-12}) {
    BOOST_TEST_INFO_SCOPE(level);
    const estimates fit = estimate(graph, method::blended, {.level = level});
    const MatrixXd lower_now = matrix_of(fit, quantity::lower), upper_now = matrix_of(fit, quantity::upper);
    BOOST_TEST((lower_now - lower).maxCoeff() <= 0);
    BOOST_TEST((upper_now - upper).minCoeff() >= 0);
    BOOST_TEST(mean_of(upper_now - lower_now) > 1.05 * mean_of(upper - lower));
    lower = lower_now;
    upper = upper_now;
  }
}

BOOST_AUTO_TEST_CASE(every_method_lies_within_it_even_on_degenerate_graphs) {
  for (const std::size_t n : {3U, 20U}) {
    auto graphs = degenerate_graphs(n);
    graphs.push_back({"random", drawn("spiky", n).graph});
    for (const auto& [name, graph] : graphs) {
      for (const method how : methods) {
        BOOST_TEST_INFO_SCOPE(name << ", " << n << " vertices, " << name_of(how));
        const estimates fit = estimate(graph, how, {.diagnostics = true});
        const Eigen::ArrayXXd p = matrix_of(fit), lower = matrix_of(fit, quantity::lower),
                              upper = matrix_of(fit, quantity::upper);
        BOOST_TEST(mean_of(0 <= lower && lower <= p && p <= upper && upper <= 1 && lower < upper) == 1);
        BOOST_TEST(mean_of(matrix_of(fit, quantity::standard_error).array() > 0) == 1);
        BOOST_TEST(mean_of(matrix_of(fit, quantity::bias_allowance).array() >= 0) == 1);
        if (how == method::blended) BOOST_TEST(mean_of(0 < p && p < 1) == 1);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(neither_the_threads_nor_the_pairs_asked_for_change_a_bit) {
  const tbb::global_control threads_allowed(tbb::global_control::max_allowed_parallelism, 3);
  for (const char* model : {"wiggly", "communities"}) {
    const simple_graph graph = drawn(model, 170).graph;
    for (const method how : {method::blended, method::usvt, method::refined}) {
      BOOST_TEST_INFO_SCOPE(model << ", " << name_of(how));
      const auto on = [&](int threads, const pair_selection& pairs) {
        return tbb::task_arena(threads).execute([&] { return estimate(graph, how, {}, pairs); });
      };
      const estimates one = on(1, all_pairs), many = on(3, all_pairs), edges = on(2, edges_only);
      for (const quantity which : {quantity::probability, quantity::lower, quantity::upper}) {
        BOOST_TEST(std::ranges::equal(one.values(which), many.values(which)));
        const auto as_in_all = [&](vertex_pair pair) { return one.at(which, pair.u, pair.v); };
        BOOST_TEST(std::ranges::equal(edges.pairs(), edges.values(which), {}, as_in_all));
      }
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
