#include "blocks/block_search.hpp"
#include "blocks/block_state.hpp"
#include "blocks/block_sweeps.hpp"
#include "blocks/planted.hpp"
#include "numerics/assignment.hpp"
#include "reference/block_score.hpp"
#include "simulation/studies/block_study.hpp"

#include <edgeprob/block_structure.hpp>

#include <boost/test/unit_test.hpp>

#include <functional>
#include <numeric>

using namespace edgeprob;
using namespace edgeprob::detail;
using namespace edgeprob::testing;
using reference::block_score;

namespace {

/// Calls visit(labels, k) for each partition of the members into at most `most` classes.
void for_each_partition(const block_terms& terms, int most,
                        const std::function<void(const std::vector<int>&, int)>& visit) {
  std::vector<int> labels(terms.graph().vertex_count(), -1);
  const std::function<void(std::size_t, int)> extend = [&](std::size_t i, int used) {
    if (i == terms.members().size()) return visit(labels, used);
    for (int label = 0; label < std::min(used + 1, most); ++label) {
      labels[terms.members()[i]] = label;
      extend(i + 1, std::max(used, label + 1));
    }
  };
  extend(0, 0);
}

}  // namespace

BOOST_AUTO_TEST_CASE(log_gamma_obeys_its_recurrence_and_known_values) {
  BOOST_CHECK_SMALL(log_gamma(1), 1e-13);
  BOOST_CHECK_SMALL(log_gamma(0.5) - std::log(std::acos(-1.0)) / 2, 1e-13);
  for (const double x : {0.1, 1.0, 7.3, 15.5, 16.0, 300.0, 4095.5, 1e6})
    BOOST_CHECK_SMALL(log_gamma(x + 1) - log_gamma(x) - std::log(x), 1e-13 + 1e-14 * x);
}

BOOST_AUTO_TEST_CASE(scores_moves_and_merges_agree_with_the_definition) {
  // Sparse with isolated vertices, denser than 1/2, and with counts beyond the tables.
  for (const simple_graph& graph :
       {planted(70, 3, 0.1, 0.02, 1, 3), planted(40, 2, 0.9, 0.6), planted(450, 2, 0.6, 0.4)}) {
    for (const block_kind model : both_models) {
      const block_terms terms(graph, model);
      const std::size_t k = graph.vertex_count() > 100 ? 2 : 5;
      block_state state(terms);
      std::vector<int> labels = state.labels();
      for (std::size_t i = 0; i < terms.members().size(); ++i)
        labels[terms.members()[i]] = static_cast<int>(i % k);
      state.relabel(labels, k);
      random_stream random(2);
      for (std::size_t step = 0; step < 2000 / labels.size(); ++step) {
        const vertex_id v = terms.members()[random.below(terms.members().size())];
        if (!state.movable(v)) continue;
        const double before = block_score(graph, labels, model);
        BOOST_CHECK_SMALL(state.score() - before, 1e-8);
        const std::span<const double> gains = state.gains(v);
        for (std::size_t to = 0; to < k; ++to) {
          labels[v] = static_cast<int>(to);
          BOOST_CHECK_SMALL(gains[to] - (block_score(graph, labels, model) - before), 1e-8);
        }
        const std::size_t to = (state.labels()[v] + 1 + random.below(k - 1)) % k;
        labels[v] = static_cast<int>(to);
        state.move(v, to);
      }
      for (std::size_t a = 0; a + 1 < k; ++a) {
        std::vector<int> merged = labels;
        std::replace(merged.begin(), merged.end(), static_cast<int>(k - 1), static_cast<int>(a));
        BOOST_CHECK_SMALL(block_score(graph, merged, model) - state.score() - state.merge_gain(a, k - 1),
                          1e-8);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(the_search_reaches_the_optimum_of_small_graphs) {
  int optimal = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const simple_graph graph = seed % 2 == 0 ? planted(9, 2, 0.9, 0.1, seed) : planted(9, 3, 0.1, 0.8, seed);
    for (const block_kind model : both_models) {
      double best = -1e300;
      for_each_partition(block_terms(graph, model), 3, [&](const std::vector<int>& labels, int /*k*/) {
        best = std::max(best, block_score(graph, labels, model));
      });
      const block_partition found = search_blocks(graph, {.model = model, .classes = 3});
      BOOST_CHECK_SMALL(found.score - block_score(graph, found.labels, model), 1e-9);
      BOOST_TEST(found.score <= best + 1e-9);
      optimal += found.score >= best - 1e-9 ? 1 : 0;
    }
  }
  BOOST_TEST(optimal >= 38);
}

BOOST_AUTO_TEST_CASE(no_single_move_improves_a_result) {
  const simple_graph graph = planted(150, 4, 0.12, 0.05);
  for (const block_kind model : both_models) {
    const block_partition found = search_blocks(graph, {.model = model, .classes = 6, .exactly = true});
    BOOST_TEST(found.classes() == 6U);
    BOOST_TEST(std::ranges::is_sorted(found.counts.of_class, std::greater(), &class_tally::size));
    const block_terms terms(graph, model);
    block_state state(terms);
    state.relabel(found.labels, 6);
    for (const vertex_id v : terms.members()) {
      if (!state.movable(v)) continue;
      for (const double gain : state.gains(v)) BOOST_TEST(gain < 1e-8);
    }
  }
}

BOOST_AUTO_TEST_CASE(gibbs_passes_sample_the_posterior) {
  const simple_graph graph = planted(7, 2, 0.9, 0.2, 3);
  for (const block_kind model : both_models) {
    const block_terms terms(graph, model);
    const auto together = [](const std::vector<int>& labels, std::size_t v) {
      return labels[0] == labels[v] ? 1.0 : 0.0;
    };
    std::vector<double> exact(7);
    for_each_partition(terms, 2, [&](const std::vector<int>& labels, int k) {
      for (std::size_t v = 0; v < 7 && k == 2; ++v)
        exact[v] += together(labels, v) * std::exp(block_score(graph, labels, model));
    });
    block_state state(terms);
    state.relabel(planted_labels(7, 2), 2);
    random_stream random(1);
    const monitor run;
    block_sweeper sweeper(state, terms.members(), random, run);
    std::vector<double> sampled(7);
    for (int pass = 0; pass < 20'000; ++pass) {
      sweeper.sample();
      for (std::size_t v = 0; v < 7; ++v) sampled[v] += together(state.labels(), v);
    }
    for (std::size_t v = 1; v < 7; ++v)
      BOOST_CHECK_SMALL(sampled[v] / sampled[0] - exact[v] / exact[0], 0.02);
  }
}

BOOST_AUTO_TEST_CASE(quick_fits_find_planted_classes) {
  const simple_graph graph = planted(300, 5, 0.5, 0.1);
  for (const block_kind model : both_models)
    BOOST_TEST(quick_blocks(graph, model, 5, 0).labels == planted_labels(300, 5));
}

BOOST_AUTO_TEST_CASE(the_assignment_is_the_cheapest_permutation) {
  random_stream random(4);
  for (std::size_t round = 0; round < 60; ++round) {
    const std::size_t size = 1 + round % 6;
    std::vector<double> cost(size * size);
    for (double& entry : cost) entry = static_cast<double>(random.below(9)) - 4;
    const auto total = [&](const std::vector<std::size_t>& columns) {
      double sum = 0;
      for (std::size_t i = 0; i < size; ++i) sum += cost[i * size + columns[i]];
      return sum;
    };
    std::vector<std::size_t> columns(size);
    std::iota(columns.begin(), columns.end(), 0);
    double least = total(columns);
    while (std::next_permutation(columns.begin(), columns.end())) least = std::min(least, total(columns));
    const std::vector<std::size_t> found = linear_assignment(cost, size);
    BOOST_TEST(std::is_permutation(found.begin(), found.end(), columns.begin()));
    BOOST_TEST(total(found) == least);
  }
}

BOOST_AUTO_TEST_CASE(the_adjusted_rand_index_has_its_known_values) {
  const std::vector<int> halves = {0, 0, 1, 1};
  BOOST_TEST(adjusted_rand_index(halves, std::vector{5, 5, 2, 2}) == 1);
  BOOST_CHECK_CLOSE(adjusted_rand_index(halves, std::vector{0, 0, 1, 2}), 4.0 / 7, 1e-9);
  BOOST_CHECK_CLOSE(adjusted_rand_index(halves, std::vector{0, 1, 0, 1}), -0.5, 1e-9);
}

BOOST_AUTO_TEST_CASE(a_share_of_the_study_holds) {
  const study_table table = run_study("blocks", {.reps = 12, .seed = 1});
  BOOST_TEST(table.rows.size() == 19U);
  BOOST_TEST(table.verified.value_or(false), to_text(table));
}

BOOST_AUTO_TEST_CASE(the_search_of_a_large_graph_finds_a_number_between_its_steps) {
  constexpr std::size_t n = 66'000, classes = 3;
  random_stream random(1);
  simple_graph::builder builder(n);
  for (std::size_t u = 0; u < 6 * n; ++u)
    builder.add(u % n,
                random.uniform() < 0.8 ? random.below(n / classes) * classes + u % classes : random.below(n));
  const block_structure fit = fit_block_model(std::move(builder).build(), {.max_classes = 8});
  BOOST_REQUIRE_EQUAL(fit.classes(), classes);
  BOOST_TEST(adjusted_rand_index(fit.labels(), planted_labels(n, classes)) > 0.99);
  BOOST_TEST(fit.block(0, 1).pairs == fit.size(0) * fit.size(1));
  BOOST_TEST(fit.block(0, 1).probability * n == 2.4, boost::test_tools::tolerance(0.05));
  BOOST_TEST(std::ranges::is_sorted(fit.scores().first(classes)));
}
