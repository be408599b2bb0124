// What every method promises on every shape of network.

#include "fit/estimator_table.hpp"
#include "shaped_graphs.hpp"

#include <edgeprob/compare.hpp>
#include <edgeprob/errors.hpp>
#include <edgeprob/estimates.hpp>

#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <cmath>

using namespace edgeprob;
using namespace edgeprob::testing;

namespace {

const options no_interval{.interval = interval_kind::none};

/// Calls check(example, method) for each method that has a form for each graph that is not plain.
template <class Check>
void for_each_form(const std::vector<shaped_graph>& examples, const Check& check) {
  for (const shaped_graph& example : examples) {
    for (const detail::estimator& entry : detail::estimator_table()) {
      if (example.graph.domain().is_plain() || !entry.has_form_for(example.graph.domain())) continue;
      BOOST_TEST_INFO_SCOPE(example.name << ", " << name_of(entry.id));
      check(example, entry.id);
    }
  }
}

/// Over the unobserved pairs if there are any, and else over all.
template <class Value>
double mean_over_pairs(const simple_graph& graph, const Value& value) {
  double sum = 0, count = 0;
  for_each_pair(graph.domain(), [&](vertex_id u, vertex_id v) {
    if (graph.domain().unobserved_count() > 0 && graph.state(u, v) != pair_state::unobserved) return;
    sum += static_cast<double>(value(u, v));
    ++count;
  });
  return sum / count;
}

}  // namespace

BOOST_AUTO_TEST_CASE(the_table_follows_the_enumeration) {
  BOOST_TEST_REQUIRE(detail::estimator_table().size() == names_of<method>.size());
  for (const detail::estimator& entry : detail::estimator_table())
    BOOST_TEST(&detail::estimator_of(entry.id) == &entry);
}

BOOST_AUTO_TEST_CASE(estimates_are_near_the_truth_and_their_intervals_hold_it) {
  for_each_form(rings_of_every_shape(200), [](const shaped_graph& example, method how) {
    const estimates fit = estimate(example.graph, how);
    const auto mean = [&](const auto& value) {
      return mean_over_pairs(example.graph,
                             [&](vertex_id u, vertex_id v) { return value(fit(u, v), example.truth(u, v)); });
    };
    // The truth has a variance of over 0.05.
    BOOST_TEST(mean([](pair_estimate p, double truth) { return std::pow(p.probability - truth, 2); }) <
               0.025);
    BOOST_TEST(std::abs(mean([](pair_estimate p, double truth) { return p.probability - truth; })) < 0.02);
    BOOST_TEST(mean([](pair_estimate p, double truth) { return p.lower <= truth && truth <= p.upper; }) >
               0.93);
    BOOST_TEST(mean([](pair_estimate p, double) { return p.upper - p.lower; }) <
               (how == method::stacked ? 0.2 : 0.65));
  });
}

BOOST_AUTO_TEST_CASE(a_pair_without_evidence_is_not_ruled_out) {
  const shaped_graph whole = rings_of_every_shape(120).front();
  const auto check = [&](const auto& is_skipped) {
    std::vector<vertex_pair> skipped;
    for_each_pair(whole.graph.domain(), [&](vertex_id u, vertex_id v) {
      if (is_skipped(u, v)) skipped.push_back({u, v});
    });
    const simple_graph graph = whole.graph.with_unobserved(skipped);
    const estimates fit = estimate(graph, method::stacked);
    const double mean =
        mean_over_pairs(graph, [&](vertex_id u, vertex_id v) { return fit(u, v).probability; });
    BOOST_TEST(std::abs(mean - graph.density()) < 0.08);
    BOOST_TEST(mean_over_pairs(graph, [&](vertex_id u, vertex_id v) {
                 return fit(u, v).lower <= whole.truth(u, v) && whole.truth(u, v) <= fit(u, v).upper;
               }) > 0.95);
  };
  check([](vertex_id u, vertex_id) { return u < 4; });                   // Vertices that were never observed.
  check([](vertex_id u, vertex_id v) { return (u < 60) != (v < 60); });  // Two separate screens.
}

BOOST_AUTO_TEST_CASE(no_method_predicts_pure_noise) {
  for (const shaped_graph& example : graphs_of_every_shape(110, [](auto...) { return 0.3; })) {
    for (const method_scores& each : compare(example.graph, {.share = 0.5, .folds = 2}).methods) {
      BOOST_TEST_INFO_SCOPE(example.name << ", " << name_of(each.method));
      BOOST_TEST(each.scores.pairs == example.graph.pair_count());
      BOOST_TEST(each.scores.edges == example.graph.edge_count());
      BOOST_TEST(std::abs(each.scores.auc.value() - 0.5) < 0.04);  // Three standard errors, on the smallest.
    }
  }
}

// The dense graphs have a bit matrix for their paths, and the sparse ones walk them.
BOOST_AUTO_TEST_CASE(a_listed_pair_has_the_bits_that_it_has_among_all) {
  const auto check = [](const shaped_graph& example, method how) {
    const auto n = static_cast<vertex_id>(example.graph.vertex_count());
    std::vector<vertex_pair> pairs = {example.graph.edges().back(), {1, 1}, {0, 1}, {n - 1, n - 2}};
    for (vertex_id u = 0; u < n; u += 11) pairs.push_back({u, n - 1 - u});
    const estimates all = estimate(example.graph, how, {}), listed = estimate(example.graph, how, {}, pairs);
    for (const quantity which : {quantity::probability, quantity::lower, quantity::upper}) {
      const auto as_in_all = [&](vertex_pair pair) { return all.at(which, pair.u, pair.v); };
      BOOST_TEST(std::ranges::equal(pairs, listed.values(which), {}, as_in_all));
    }
  };
  const auto cliques = [](std::size_t u, std::size_t v, bool) { return u % 9 == v % 9 ? 0.6 : 0.01; };
  for (const auto& examples : {rings_of_every_shape(50), graphs_of_every_shape(70, cliques)}) {
    for_each_form(examples, check);
    for (const detail::estimator& entry : detail::estimator_table()) {
      BOOST_TEST_INFO_SCOPE(name_of(entry.id));
      check(examples.front(), entry.id);
    }
  }
}

BOOST_AUTO_TEST_CASE(links_are_the_extremes_among_the_pairs_that_may_be_missing) {
  for_each_form(rings_of_every_shape(30), [](const shaped_graph& example, method how) {
    const simple_graph& graph = example.graph;
    const pair_state wanted =
        graph.domain().unobserved_count() > 0 ? pair_state::unobserved : pair_state::absent;
    const estimates all = estimate(graph, how, no_interval);
    BOOST_TEST(all.values(quantity::probability).size() == graph.domain().rows() * graph.domain().columns());
    for (const std::optional<vertex_id> of : {std::optional<vertex_id>(), std::optional<vertex_id>(27)}) {
      std::vector<vertex_pair> literal;
      for_each_pair(graph.domain(), [&](vertex_id u, vertex_id v) {
        if (graph.state(u, v) == wanted && (!of || *of == u || *of == v)) literal.push_back({u, v});
      });
      std::ranges::stable_sort(literal, {},
                               [&](vertex_pair pair) { return -all(pair.u, pair.v).probability; });
      literal.resize(4);

      const estimates streamed = estimate(graph, how, no_interval, ranked_pairs{4, 2, of});
      const auto ends = [&](const ranked_link<>& link) {
        const vertex_pair pair{link.source, link.target};
        return graph.shape() == network_shape::undirected ? graph.domain().canonical(pair) : pair;
      };
      BOOST_TEST(std::ranges::equal(all.missing_links(4, of), literal, {}, ends));
      BOOST_TEST(std::ranges::equal(streamed.missing_links(4, of), literal, {}, ends));
      BOOST_TEST(
          std::ranges::equal(streamed.spurious_links(2, of), all.spurious_links(2, of), {}, ends, ends));
      for (const ranked_link<>& link : streamed.spurious_links(2, of))
        BOOST_TEST(graph.has_edge(link.source, link.target));
    }
  });
}

BOOST_AUTO_TEST_CASE(degenerate_graphs_give_probabilities_within_intervals) {
  for (const std::size_t n : {5, 12}) {
    for (const auto& examples : {graphs_of_every_shape(n, [](auto...) { return 0; }),
                                 graphs_of_every_shape(n, [](auto...) { return 1; }),
                                 graphs_of_every_shape(n, [](auto u, auto, bool) { return u == 1; })}) {
      for_each_form(examples, [](const shaped_graph& example, method how) {
        const estimates fit = estimate(example.graph, how);
        BOOST_TEST(mean_over_pairs(example.graph, [&](vertex_id u, vertex_id v) {
                     const auto [p, lower, upper] = fit(u, v);
                     return 0 <= lower && lower <= p && p <= upper && upper <= 1 && lower < upper;
                   }) == 1);
      });
    }
  }
}

BOOST_AUTO_TEST_CASE(a_method_without_a_form_folds_directions_and_refuses_the_rest) {
  for (const shaped_graph& example : rings_of_every_shape(20)) {
    const pair_domain& domain = example.graph.domain();
    BOOST_TEST_INFO_SCOPE(example.name);
    BOOST_TEST((implied_method(domain, {}) == method::stacked));
    if (domain.is_bipartite() || domain.unobserved_count() > 0) {
      BOOST_CHECK_EXCEPTION(estimate(example.graph, method::blended), graph_error,
                            [](const graph_error& error) {
                              return std::string(error.what()).find("stacked") != std::string::npos;
                            });
      continue;
    }
    const estimates fit = estimate(example.graph, method::blended);
    BOOST_TEST(fit.summary().ignored_directions == domain.is_directed());
    BOOST_TEST(
        std::ranges::equal(fit.values(quantity::upper),
                           estimate(example.graph.symmetrized(), method::blended).values(quantity::upper)));
  }
}

BOOST_AUTO_TEST_CASE(only_a_method_that_smooths_reports_a_size) {
  const simple_graph graph = rings_of_every_shape(60).front().graph;
  BOOST_TEST(!estimate(graph, method::spectral).summary().tuning);
  const tuning bare = estimate(graph, method::refined, no_interval).summary().tuning.value();
  BOOST_TEST(
      (estimate(graph, method::refined).summary().tuning->vertex_neighbours == bare.vertex_neighbours));
}
