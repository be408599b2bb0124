#include "estimators/surfaces.hpp"
#include "support/random.hpp"

#include <edgeprob/errors.hpp>
#include <edgeprob/estimates.hpp>

#include <tbb/task_arena.h>
#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <cmath>

using namespace edgeprob;
using namespace edgeprob::testing;

namespace {

estimates bare(const simple_graph& graph, method how, options settings = {}) {
  settings.interval = interval_kind::none;
  return estimate(graph, how, settings);
}

double error_of(const estimates& fit, const graphon_sample& sample) {
  const std::vector<float> truth = sample.truth_matrix();
  const std::span<const float> values = fit.values(quantity::probability);
  double sum = 0;
  for (std::size_t i = 0; i < truth.size(); ++i) sum += std::pow(values[i] - truth[i], 2);
  return sum / static_cast<double>(truth.size());
}

double weight_of(const estimates& fit, std::string_view family) {
  double sum = 0;
  for (const auto& [name, weight] : fit.summary().weights)
    sum += name.find(family) != std::string::npos ? weight : 0;
  return sum;
}

/// Vertices along a line, mostly joined where they are near.
simple_graph points_within_reach(std::size_t n) {
  return graph_where(n, [](std::size_t u, std::size_t v) { return u - v < 6 ? 0.8 : 0; });
}

template <class Category>
simple_graph with_category(const simple_graph& graph, const Category& category) {
  vertex_feature feature{"class", vertex_feature::kind::category};
  for (vertex_id v = 0; v < graph.vertex_count(); ++v)
    feature.entries.push_back({v, static_cast<double>(category(v))});
  return graph.with_features({feature});
}

}  // namespace

BOOST_AUTO_TEST_SUITE(stacked)

BOOST_AUTO_TEST_CASE(it_beats_smoothing_and_thresholding_with_the_fitting_kind_of_model) {
  for (const auto& [model, family, ratio] :
       {std::tuple{"wiggly", "graphon", 0.6}, {"block", "blocks", 0.2}}) {
    const graphon_sample sample = drawn(model, 200);
    const estimates fit = bare(sample.graph, method::stacked);
    const double rival = std::min(error_of(bare(sample.graph, method::classical), sample),
                                  error_of(bare(sample.graph, method::usvt), sample));
    BOOST_TEST_CONTEXT(model) {
      BOOST_TEST(error_of(fit, sample) < ratio * rival);
      BOOST_TEST(weight_of(fit, family) > 0.5);
      BOOST_TEST(std::abs(weight_of(fit, "") - 1) < 1e-9);
      BOOST_TEST(std::ranges::is_sorted(fit.summary().weights, std::greater(), &stacking_weight::weight));
    }
  }
}

BOOST_AUTO_TEST_CASE(it_finds_no_structure_in_noise) {
  const graphon_sample sample = drawn("flat", 150);
  const estimates fit = bare(sample.graph, method::stacked);
  BOOST_TEST(error_of(fit, sample) < 3e-4);
  BOOST_TEST(weight_of(fit, "constant") == 1);
}

BOOST_AUTO_TEST_CASE(an_edge_does_not_vouch_for_itself_under_any_seed) {
  const simple_graph honest = points_within_reach(150);
  const std::vector<vertex_pair> false_edges = {{3, 70}, {20, 111}, {48, 140}};
  std::vector<vertex_pair> edges = honest.edges();
  edges.insert(edges.end(), false_edges.begin(), false_edges.end());
  const simple_graph graph(150, edges);
  const estimates first = bare(graph, method::stacked, {.seed = 1}),
                  second = bare(graph, method::stacked, {.seed = 2});
  for (const estimates& fit : {first, second}) {
    for (const auto [u, v] : false_edges) BOOST_TEST(fit(u, v).probability < 0.02);
    for (const auto& link : fit.spurious_links(5))
      BOOST_TEST(link.probability == fit(link.source, link.target).probability);
  }
  double moved = 0;
  for (const auto [u, v] : edges) moved += std::abs(first(u, v).probability - second(u, v).probability);
  BOOST_TEST(moved / static_cast<double>(edges.size()) < 0.05);
}

BOOST_AUTO_TEST_CASE(the_missing_links_of_a_lattice_are_found) {
  std::vector<vertex_pair> edges, missing;
  for (vertex_id v = 0; v < 400; ++v) {
    if (v % 20 < 19) (v % 83 == 30 ? missing : edges).push_back({v, v + 1});
    if (v < 380) edges.push_back({v, v + 20});
  }
  const auto links = bare({400, edges}, method::stacked).missing_links(missing.size());
  for (const auto& link : links)
    BOOST_TEST(std::ranges::count(missing, vertex_pair{link.source, link.target}) == 1);
}

BOOST_AUTO_TEST_CASE(features_help_where_edges_are_few_and_useless_ones_change_nothing) {
  const auto truth = [](std::size_t u, std::size_t v) { return u % 12 == v % 12 ? 0.12 : 0.002; };
  const simple_graph graph = graph_where(240, truth);
  const auto error = [&](const simple_graph& given) {
    const estimates fit = bare(given, method::stacked);
    double sum = 0;
    for (std::size_t u = 0; u < 240; ++u)
      for (std::size_t v = 0; v < u; ++v) sum += std::pow(fit(u, v).probability - truth(u, v), 2);
    return sum;
  };
  detail::random_stream random(1);
  const double without = error(graph);
  BOOST_TEST(error(with_category(graph, [](vertex_id v) { return v % 12; })) < 0.25 * without);
  BOOST_TEST(error(with_category(graph, [&](vertex_id) { return random.below(12); })) < 1.02 * without);
}

BOOST_AUTO_TEST_CASE(a_vertex_with_features_and_no_edges_gets_links_in_its_class) {
  const simple_graph graph = graph_where(90, [](std::size_t u, std::size_t v) {
    return v == 0 ? 0 : u % 3 == v % 3 ? 0.6 : 0.03;
  });
  const auto links =
      bare(with_category(graph, [](vertex_id v) { return v % 3; }), method::stacked).missing_links(25, 0);
  BOOST_TEST(links.size() == 25U);
  for (const auto& link : links) BOOST_TEST(link.target % 3 == 0U);
}

BOOST_AUTO_TEST_CASE(a_tree_has_no_likely_missing_link) {
  for (const std::uint64_t seed : {1, 2}) {
    detail::random_stream random(seed);
    std::vector<vertex_pair> edges;
    for (vertex_id v = 1; v < 500; ++v) edges.push_back({v, static_cast<vertex_id>(random.below(v))});
    BOOST_TEST(bare({500, edges}, method::stacked).missing_links(1).at(0).probability < 0.25);
  }
}

BOOST_AUTO_TEST_CASE(degenerate_graphs_give_probabilities) {
  for (const std::size_t n : {3, 17}) {
    for (const auto& [name, graph] : degenerate_graphs(n)) {
      for (const method how : {method::stacked, method::refined}) {
        BOOST_TEST_CONTEXT(name << " on " << n << " vertices, " << name_of(how)) {
          const estimates fit = bare(graph, how);
          BOOST_TEST(std::ranges::all_of(fit.values(quantity::probability),
                                         [](float p) { return p >= 0 && p <= 1; }));
          if (name == "empty" || name == "complete") BOOST_TEST(fit(0, 2).probability == graph.density());
          for (const auto& link : fit.spurious_links(2))
            BOOST_TEST((link.probability >= 0 && link.probability <= 1));
        }
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(the_seed_matters_and_the_threads_do_not) {
  const simple_graph graph = drawn("power-law", 70).graph;
  const auto values = [&](int threads, std::uint64_t seed) {
    const estimates fit =
        tbb::task_arena(threads).execute([&] { return bare(graph, method::stacked, {.seed = seed}); });
    return std::vector(fit.values(quantity::probability).begin(), fit.values(quantity::probability).end());
  };
  const std::vector<float> alone = values(1, 1);
  BOOST_TEST((alone == values(2, 1)));
  BOOST_TEST((alone != values(1, 2)));
}

BOOST_AUTO_TEST_CASE(it_stops_on_request) {
  const std::stop_source source;
  const options settings{.stop = source.get_token(),
                         .on_progress = [&](const progress&) { source.request_stop(); }};
  BOOST_CHECK_THROW(bare(drawn("flat", 40).graph, method::stacked, settings), cancelled);
}

BOOST_AUTO_TEST_CASE(refined_tunes_its_size_to_nearly_the_best) {
  for (const auto* const model : {"block", "ring"}) {
    const graphon_sample sample = drawn(model, 200);
    const estimates tuned = bare(sample.graph, method::refined);
    const tuning& size = tuned.summary().tuning.value();
    BOOST_TEST(std::ranges::min(size.risk_curve, {}, &risk_point::risk).neighbours == size.neighbours);
    for (const int fixed : {4, 16, 64}) {
      const estimates other = bare(sample.graph, method::refined, {.neighbours = fixed});
      BOOST_TEST(other.summary().tuning->neighbours == fixed);
      BOOST_TEST(error_of(tuned, sample) < 1.3 * error_of(other, sample) + 1e-4);
    }
    BOOST_TEST(bare(sample.graph, method::refined, {.grid = {9, 5, 7}}).summary().tuning->risk_curve.size() ==
               3U);
  }
}

BOOST_AUTO_TEST_SUITE_END()
