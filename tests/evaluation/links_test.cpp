#include "estimators/surfaces.hpp"
#include "evaluation/link_chances.hpp"
#include "evaluation/literal_scores.hpp"
#include "numerics/isotonic.hpp"
#include "shaped_graphs.hpp"
#include "support/random.hpp"

#include <edgeprob/errors.hpp>
#include <edgeprob/estimators.hpp>

#include <tbb/task_arena.h>
#include <boost/graph/adjacency_list.hpp>
#include <boost/test/unit_test.hpp>

#include <numeric>
#include <tuple>

using namespace edgeprob;
using namespace edgeprob::testing;

namespace {

using row = std::tuple<double, vertex_id, vertex_id, double, double>;

std::vector<row> rows_of(const std::vector<ranked_link<>>& links) {
  std::vector<row> rows;
  rows.reserve(links.size());
  for (const auto& [u, v, probability, lower, upper] : links)
    rows.emplace_back(probability, u, v, lower, upper);
  return rows;
}

std::vector<row> sorted_pairs(const estimates& fit, bool edges, std::size_t count,
                              std::optional<vertex_id> of) {
  std::vector<row> rows;
  for (vertex_id u = 0; u < fit.graph().vertex_count(); ++u) {
    for (vertex_id v = 0; v < fit.graph().vertex_count(); ++v) {
      if ((of ? u == of && v != u : u < v) && fit.graph().has_edge(u, v) == edges)
        rows.emplace_back(fit(u, v).probability, u, v, fit(u, v).lower, fit(u, v).upper);
    }
  }
  std::ranges::stable_sort(rows, {}, [edges](const row& r) { return edges ? get<0>(r) : -get<0>(r); });
  rows.resize(std::min(count, rows.size()));
  return rows;
}

const std::optional<vertex_id> some_vertices[] = {std::nullopt, 0, 49};
const options no_interval{.interval = interval_kind::none};

link_ranking<> ranking(const simple_graph& graph, const ranked_pairs& request, method how = method::stacked) {
  return estimate(graph, how, no_interval, request).links(request);
}

double sum_of(std::span<const double> values) { return std::reduce(values.begin(), values.end()); }

std::size_t edges_among(const link_ranking<>& found, const simple_graph& whole) {
  return std::ranges::count_if(found.missing,
                               [&](const auto& l) { return whole.has_edge(l.source, l.target); });
}

/// Each vertex's first links, by sorting all of its pairs.
std::vector<row> sorted_rows(const estimates& fit, std::size_t count) {
  const pair_domain& domain = fit.graph().domain();
  const pair_state wanted = domain.unobserved_count() > 0 ? pair_state::unobserved : pair_state::absent;
  std::vector<row> all;
  for (vertex_id u = 0; u < domain.rows(); ++u) {
    std::vector<row> own;
    for (vertex_id v = 0; v < domain.vertex_count(); ++v) {
      if (fit.graph().state(u, v) == wanted)
        own.emplace_back(fit(u, v).probability, u, v, fit(u, v).lower, fit(u, v).upper);
    }
    std::ranges::stable_sort(own, {}, [](const row& r) { return -get<0>(r); });
    std::copy_n(own.begin(), std::min(count, own.size()), std::back_inserter(all));
  }
  return all;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(links)

BOOST_AUTO_TEST_CASE(rankings_are_those_of_a_full_sort_with_ties_to_the_earlier_vertices) {
  const estimates fit = estimate(drawn("band", 50).graph, method::loo, {.neighbours = 2});
  for (const auto of : some_vertices) {
    for (const std::size_t count : {std::size_t{0}, std::size_t{7}, SIZE_MAX}) {
      BOOST_TEST((rows_of(fit.missing_links(count, of)) == sorted_pairs(fit, false, count, of)));
      BOOST_TEST((rows_of(fit.spurious_links(count, of)) == sorted_pairs(fit, true, count, of)));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_fit_of_the_ranked_pairs_agrees_with_one_of_all_pairs) {
  const simple_graph graph = drawn("band", 50).graph;
  for (const method how : {method::blended, method::spectral, method::stacked}) {
    const estimates whole = estimate(graph, how);
    BOOST_TEST((rows_of(estimate(graph, how, {}, edges_only).spurious_links(9)) ==
                rows_of(whole.spurious_links(9))));
    for (const auto of : some_vertices) {
      const estimates few = estimate(graph, how, {}, ranked_pairs{.missing = 6, .spurious = 3, .vertex = of});
      BOOST_TEST(few.pairs().size() <= 9U);
      BOOST_TEST((rows_of(few.missing_links(6, of)) == rows_of(whole.missing_links(6, of))));
      BOOST_TEST((rows_of(few.spurious_links(3, of)) == rows_of(whole.spurious_links(3, of))));
    }
    for (const auto& link : whole.spurious_links(1000))
      BOOST_TEST_REQUIRE((link.lower <= link.probability && link.probability <= link.upper));
  }
}

BOOST_AUTO_TEST_CASE(a_list_is_ranked_within_itself_and_other_questions_are_refused) {
  const simple_graph graph = graph_where(20, [](auto u, auto v) { return u == v + 1; });
  const std::vector<vertex_pair> list = {{5, 2}, {2, 5}, {3, 3}, {0, 1}, {9, 0}};
  const estimates listed = estimate(graph, method::blended, {}, list);
  BOOST_TEST(listed.missing_links(10).size() == 2U);
  BOOST_TEST(listed.spurious_links(10).size() == 1U);
  BOOST_CHECK_THROW(listed.missing_links(1, 20), std::out_of_range);

  const estimates few = estimate(graph, method::blended, {}, ranked_pairs{.missing = 3});
  BOOST_CHECK_THROW(few.missing_links(4), std::out_of_range);
  BOOST_CHECK_THROW(few.missing_links(3, 0), std::out_of_range);
  BOOST_CHECK_THROW(few.spurious_links(1), std::out_of_range);
  BOOST_CHECK_THROW(estimate(graph, method::blended, {}, edges_only).missing_links(1), std::out_of_range);
  BOOST_CHECK_THROW(estimate(graph, method::loo, {.one_sided = true}, ranked_pairs{1}),
                    std::invalid_argument);

  const std::stop_source source;
  const estimates lazy = estimate(graph, method::spectral, {.stop = source.get_token()});
  source.request_stop();
  BOOST_CHECK_THROW(lazy.spurious_links(1, {}, source.get_token()), cancelled);
  BOOST_TEST(lazy.spurious_links(1).size() == 1U);
}

BOOST_AUTO_TEST_CASE(each_vertex_gets_the_first_of_its_own_sorted_pairs) {
  std::vector<shaped_graph> examples = rings_of_every_shape(40);
  examples.push_back({"all tied", uniform_graph(40, 0), {}});
  for (const auto& [name, graph, truth] : examples) {
    const estimates whole = estimate(graph, method::spectral);
    for (const std::size_t count : {std::size_t{1}, std::size_t{3}, SIZE_MAX}) {
      const ranked_pairs request{.each = count};
      const estimates few = estimate(graph, method::spectral, {}, request);
      BOOST_TEST((rows_of(whole.links(request).missing) == sorted_rows(whole, count)), name);
      BOOST_TEST((rows_of(few.links(request).missing) == sorted_rows(whole, count)), name);
    }
    const estimates bare = estimate(graph, method::spectral, no_interval, ranked_pairs{.each = 2});
    for (const auto [u, v] : bare.pairs()) BOOST_TEST(bare(u, v).probability == whole(u, v).probability);
  }
}

BOOST_AUTO_TEST_CASE(chances_never_rise_and_sum_to_the_count_however_they_are_asked_for) {
  const ranked_pairs requests[] = {{.missing = 200, .spurious = 2, .recall = 0.8},
                                   {.missing = 9, .vertex = 37, .recall = 0.3},
                                   {.each = 4, .recall = 0.8}};
  for (const auto& [name, graph, truth] : rings_of_every_shape(40)) {
    const estimates whole = estimate(graph, method::spectral, no_interval);
    for (const ranked_pairs& request : requests) {
      const link_ranking<> found = whole.links(request);
      const link_ranking<> streamed =
          tbb::task_arena(1).execute([&] { return ranking(whole.graph(), request, method::spectral); });
      BOOST_TEST((rows_of(streamed.missing) == rows_of(found.missing) && streamed.chances == found.chances),
                 name);
      BOOST_TEST(found.spurious.size() == request.spurious);

      const auto [expected, lower, upper, at_random] = found.real.value();
      BOOST_TEST(expected == sum_of(found.chances), boost::test_tools::tolerance(1e-9));
      BOOST_TEST((lower <= expected && expected <= upper && upper <= found.missing.size()), name);
      BOOST_TEST(found.chances.size() == (request.each > 0 ? 4 * graph.domain().rows() : request.missing));
      for (std::size_t k = 1; k < found.chances.size(); ++k)
        if (request.each == 0 || k % 4 != 0)
          BOOST_TEST_REQUIRE(found.chances[k] <= found.chances[k - 1], name);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_false_share_cuts_the_longest_list_that_keeps_it) {
  for (const auto& [name, graph, truth] : rings_of_every_shape(60)) {
    const estimates fit = estimate(graph, method::spectral, no_interval);
    for (const std::size_t each : {0, 3}) {
      link_ranking<> all = fit.links({.missing = each > 0 ? 0 : SIZE_MAX, .each = each, .recall = 0.7});
      std::ranges::sort(all.chances, std::greater());
      for (const double share : {0.3, 0.6, 0.9}) {
        std::size_t longest = 0;
        for (std::size_t k = 1; k <= all.chances.size(); ++k)
          if (sum_of(std::span(all.chances).first(k)) >= (1 - share) * static_cast<double>(k)) longest = k;
        const link_ranking<> cut = fit.links({.each = each, .recall = 0.7, .fdr = share});
        BOOST_TEST(cut.missing.size() == longest, name);
        BOOST_TEST(cut.real.value().expected >= (1 - share) * static_cast<double>(longest) - 1e-9);
      }
    }
    BOOST_TEST(fit.links({.missing = 5, .recall = 0.7, .fdr = 0.9}).missing.size() == 5U);
  }
}

BOOST_AUTO_TEST_CASE(an_unobserved_pairs_chance_is_its_probability_and_with_full_recall_no_other_has_any) {
  const simple_graph graph =
      planted(40, 2, 0.8, 0.1).with_unobserved(std::vector<vertex_pair>{{0, 1}, {0, 2}});
  const link_ranking<> untested = ranking(graph, {.missing = 5});
  BOOST_TEST((untested.chances ==
              std::vector{untested.missing.at(0).probability, untested.missing.at(1).probability}));
  std::vector<double> padded = untested.chances;
  padded.resize(5);
  BOOST_TEST(ranking(graph, {.missing = 5, .recall = 1}).chances == padded);
  BOOST_TEST(ranking(graph, {.fdr = 0.4}).missing.size() == 1U);

  const link_ranking<> empty = ranking(graph, {.fdr = 0.001});
  BOOST_TEST((empty.missing.empty() && empty.real.value().upper == 0 && !empty.no_better_than_chance));
  BOOST_TEST(!ranking(planted(40, 2, 0.8, 0.1), {.missing = 5}).real);
}

BOOST_AUTO_TEST_CASE(the_chances_follow_the_edges_where_the_probabilities_are_wrong) {
  using detail::score_bins;
  detail::score_counts absent(score_bins::count), edges(score_bins::count);
  const auto true_odds = [](double claimed) { return std::pow(claimed / (1 - claimed), 0.7) / 3; };
  for (float claimed = 0.001F; claimed < 0.9F; claimed *= 1.1F) {
    absent[score_bins::of(claimed)] = 5000;
    edges[score_bins::of(claimed)] = std::lround(5000 * true_odds(claimed));
  }
  const detail::chance_curve curve(0.8, absent, edges, true);
  for (const float claimed : {0.001F * 1.1F, 0.001F * std::pow(1.1F, 40.0F), 0.001F * std::pow(1.1F, 68.0F)})
    BOOST_TEST(curve(claimed).value == true_odds(claimed) / 4, boost::test_tools::tolerance(0.05));
}

BOOST_AUTO_TEST_CASE(the_range_of_known_chances_is_the_binomial_one) {
  for (const auto& [links, chance, lower, upper] : {std::tuple{100, 0.5F, 40, 60},
                                                    {1000, 0.01F, 4, 17},
                                                    {20, 0.9F, 15, 20},
                                                    {7, 1.0F, 7, 7},
                                                    {7, 0.0F, 0, 0}}) {
    detail::chance_sums sums;
    for (int k = 0; k < links; ++k) sums.add({chance, 0});
    const real_count real = sums.count(0.1, 1, 0.95);
    BOOST_TEST(
        std::abs(static_cast<int>(real.lower) - lower) + std::abs(static_cast<int>(real.upper) - upper) <= 1);
  }
}

BOOST_AUTO_TEST_CASE(the_count_of_hidden_edges_is_in_a_narrow_range) {
  int held = 0;
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    const simple_graph whole = seed % 2 == 0 ? planted(120, 3, 0.6, 0.05, seed) : graph_with_hubs(200, seed);
    const simple_graph seen = graph_where(
        whole.vertex_count(), [&](auto u, auto v) { return whole.has_edge(u, v) ? 0.75 : 0; }, 99 + seed);
    const link_ranking<> found = ranking(seen, {.missing = 150, .recall = 0.75});
    const auto [expected, lower, upper, at_random] = found.real.value();
    held += static_cast<int>(lower <= edges_among(found, whole) && edges_among(found, whole) <= upper);
    BOOST_TEST(upper - lower < 6 * std::sqrt(expected + 1));
    BOOST_TEST((!found.no_better_than_chance && expected > 2 * at_random));
  }
  BOOST_TEST(held >= 7);
}

BOOST_AUTO_TEST_CASE(a_list_from_pure_noise_is_no_better_than_chance) {
  const simple_graph noise = uniform_graph(120, 0.1);
  BOOST_TEST(ranking(noise, {.missing = 20}).no_better_than_chance);
  for (const method how : {method::stacked, method::blended}) {
    const link_ranking<> found = ranking(noise, {.missing = 100, .recall = 0.5}, how);
    BOOST_TEST(found.no_better_than_chance, name_of(how));
    BOOST_TEST(found.real.value().at_random == 100 / 9.0, boost::test_tools::tolerance(0.1));
  }
}

BOOST_AUTO_TEST_CASE(requests_that_make_no_sense_are_refused) {
  const simple_graph graph = planted(20, 2, 0.8, 0.1);
  for (const ranked_pairs& request : {ranked_pairs{.fdr = 0.2},
                                      {.recall = 0.9, .fdr = 1},
                                      {.missing = 1, .recall = 0},
                                      {.missing = 1, .recall = NAN},
                                      {.missing = 1, .each = 1},
                                      {.vertex = 0, .each = 1}})
    BOOST_CHECK_THROW(estimate(graph, method::stacked, {}, request), option_error);
  const estimates listed = estimate(graph, method::loo, no_interval, std::vector<vertex_pair>{{0, 1}});
  BOOST_CHECK_THROW(listed.links({.missing = 1, .recall = 0.9}), std::out_of_range);
  const estimates few = estimate(graph, method::loo, no_interval, ranked_pairs{.missing = 1});
  BOOST_CHECK_THROW(few.links({.missing = 1, .recall = 0.9}), std::out_of_range);
}

BOOST_AUTO_TEST_CASE(no_edge_of_pure_noise_vouches_for_itself) {
  const simple_graph graph = drawn("flat", 60).graph;
  for (const method how :
       {method::classical, method::usvt, method::refined, method::stacked, method::blocks}) {
    // At this threshold, usvt gives every edge back as nearly 1.
    const options settings{.threshold = 1, .classes = 6, .interval = interval_kind::none};
    double sum = 0;
    for (const auto& link : estimate(graph, how, settings).spurious_links(SIZE_MAX)) sum += link.probability;
    BOOST_TEST(sum / static_cast<double>(graph.edge_count()) < 1.08 * graph.density(), name_of(how));
  }
}

BOOST_AUTO_TEST_CASE(false_edges_are_found_better_than_by_resource_allocation) {
  const auto sides = [](double u, double v) {
    return 0.002 + 0.6 * std::exp(-std::pow((u + v - 1) / 0.12, 2));
  };
  for (const graphon& model : {graphon_named("ring"), graphon(sides)}) {
    const simple_graph clean = sample_graph(model, 200, {.seed = 1}).graph;
    const double chance = 0.05 * clean.density() / (1 - clean.density());
    detail::random_stream random(2);
    const simple_graph noisy =
        graph_where(200, [&](auto u, auto v) { return clean.has_edge(u, v) || random.uniform() < chance; });

    const ranked_pairs request{.spurious = noisy.edge_count()};
    std::vector<labelled> ours;
    std::vector<labelled> allocation;
    for (const auto& link : estimate(noisy, method::stacked, {.interval = interval_kind::none}, request)
                                .spurious_links(request.spurious)) {
      double shares = 0;
      for (const std::size_t k : noisy.neighbours(link.source))
        shares += noisy.has_edge(k, link.target) ? 1 / static_cast<double>(noisy.degree(k)) : 0;
      const bool added = !clean.has_edge(link.source, link.target);
      ours.push_back({-link.probability, added});
      allocation.push_back({-shares, added});
    }
    BOOST_TEST(ours.size() == noisy.edge_count());
    BOOST_TEST(average_precision(ours) > average_precision(allocation));
    BOOST_TEST(average_precision(ours) > 0.25);
  }
}

BOOST_AUTO_TEST_CASE(a_fit_speaks_in_the_vertices_of_its_graph) {
  boost::adjacency_list<boost::listS, boost::listS, boost::undirectedS, int> g;
  std::vector<decltype(g)::vertex_descriptor> added;
  added.reserve(24);
  for (int v = 0; v < 24; ++v) added.push_back(add_vertex(v, g));
  for (int u = 0; u < 24; ++u)  // three cliques, less the edge 0-3 and with the edge 1-2
    for (int v = 0; v < u; ++v)
      if ((u % 3 == v % 3 && u != 3) || (u == 2 && v == 1)) add_edge(added[u], added[v], g);

  const auto fit = stacked_estimator()(g, ranked_pairs{.missing = 1, .spurious = 1});
  const auto missing = fit.missing_links(1).at(0);
  const auto spurious = fit.spurious_links(1).at(0);
  BOOST_TEST((g[missing.source] == 0 && g[missing.target] == 3));
  BOOST_TEST((g[spurious.source] == 1 && g[spurious.target] == 2));
  const auto own = blended_smoother()(g).missing_links(1, added[3]).at(0);
  BOOST_TEST((g[own.source] == 3 && g[own.target] == 0));
  const ranked_pairs request{.missing = 1, .vertex = 3, .recall = 0.9};
  const auto counted = blended_smoother()(g, request).links(request);
  BOOST_TEST((counted.missing.at(0).target == own.target && counted.chances.at(0) > 0.2));
}

BOOST_AUTO_TEST_SUITE_END()
