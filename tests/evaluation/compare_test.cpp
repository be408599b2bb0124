#include "estimators/surfaces.hpp"
#include "evaluation/absent_sample.hpp"
#include "evaluation/literal_scores.hpp"
#include "graph/pair_folds.hpp"
#include "summaries/comparison_output.hpp"

#include <edgeprob/compare.hpp>
#include <edgeprob/errors.hpp>
#include <edgeprob/estimates.hpp>
#include <edgeprob/estimators.hpp>
#include <edgeprob/sampling.hpp>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/adjacency_matrix.hpp>
#include <boost/test/unit_test.hpp>

#include <cmath>

using namespace edgeprob;
using namespace edgeprob::testing;

namespace {

void check_scores(const prediction_scores& scores, const std::vector<labelled>& pairs) {
  const auto size = static_cast<double>(pairs.size());
  double squares = 0;
  double loss = 0;
  for (const auto& [p, edge] : pairs) {
    squares += std::pow(p - static_cast<double>(edge), 2);
    loss -= std::log(std::clamp(edge ? p : 1 - p, log_loss_clip, 1 - log_loss_clip));
  }
  BOOST_TEST(scores.pairs == pairs.size());
  BOOST_TEST(std::abs(scores.squared_error - squares / size) < 1e-9);
  BOOST_TEST(std::abs(scores.log_loss - loss / size) < 1e-9);
  BOOST_TEST(std::abs(scores.auc.value() - auc(pairs)) < 1e-3);
  BOOST_TEST(std::abs(scores.average_precision.value() - average_precision(pairs)) < 1e-3);

  for (const calibration_bin& bin : scores.calibration) {
    double count = 0;
    double predicted = 0;
    double edges = 0;
    for (const auto& [p, edge] : pairs) {
      if (p < static_cast<float>(bin.from) || (p >= static_cast<float>(bin.to) && bin.to < 1)) continue;
      ++count;
      predicted += p;
      edges += static_cast<double>(edge);
    }
    BOOST_TEST(static_cast<double>(bin.pairs) == count);
    BOOST_TEST(std::abs(bin.predicted - predicted / count) < 1e-9);
    BOOST_TEST(std::abs(bin.observed - edges / count) < 1e-9);
  }
}

void check_same(const prediction_scores& first, const prediction_scores& second) {
  BOOST_TEST((first.pairs == second.pairs && first.edges == second.edges && first.edges > 0));
  BOOST_TEST(std::abs(first.squared_error - second.squared_error) < 1e-9);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(scores)

BOOST_AUTO_TEST_CASE(leave_one_out_is_scored_on_its_own_estimates) {
  const simple_graph graph = drawn("ring", 70).graph;
  BOOST_TEST(!estimate(graph, method::loo).summary().held_out.has_value());
  for (const method how : {method::loo, method::blended}) {
    const estimates fit = estimate(graph, how, {.diagnostics = true});
    std::vector<labelled> pairs;
    for (std::size_t u = 0; u < 70; ++u)
      for (std::size_t v = 0; v < u; ++v) pairs.push_back({fit(u, v).probability, graph.has_edge(u, v)});
    check_scores(fit.summary().held_out.value(), pairs);
  }
}

BOOST_AUTO_TEST_CASE(a_sample_of_absent_pairs_stands_for_all_of_a_fold) {
  constexpr vertex_id n = 6000;
  const auto is_close = [](vertex_pair pair) { return pair.u / 20 == pair.v / 20; };
  const detail::pair_folds folds(1, detail::hiding_purpose::scoring);
  for (const pair_domain& domain :
       {pair_domain::undirected(n), pair_domain::directed(n), pair_domain::bipartite(n, n / 4)}) {
    const auto shift = static_cast<vertex_id>(domain.first_column());
    simple_graph::builder builder(domain);
    for (vertex_id u = 0; u < domain.columns(); ++u)
      for (const vertex_id step : {1, 2}) builder.add(u, shift + u / 20 * 20 + (u + step) % 20);
    const simple_graph graph = std::move(builder).build();
    std::array<double, 2> all = {}, sampled = {};
    detail::pair_block(domain, {0, domain.rows()})
        .for_each([&](std::size_t /*at*/, vertex_id i, vertex_id j) {
          if (folds.fold_of(i, j) == 3 && graph.state(i, j) == pair_state::absent)
            ++all[is_close({i, j - shift})];
        });
    const auto [cells, weights] = detail::sample_absent(graph, folds, 3, {});
    for (std::size_t k = 0; k < cells.size(); ++k)
      sampled[is_close({cells[k].u, cells[k].v - shift})] += weights[k];
    BOOST_TEST(sampled[0] == all[0], boost::test_tools::tolerance(0.01));
    BOOST_TEST(sampled[1] == all[1]);
  }
}

BOOST_AUTO_TEST_CASE(a_large_graph_is_compared_on_a_sample) {
  constexpr vertex_id n = 70'000;
  simple_graph::builder builder(n);
  for (vertex_id u = n - 300; u < n; ++u)
    for (vertex_id v = n - 300; v < u; ++v) builder.add(u, v);
  const simple_graph graph = std::move(builder).build();
  const prediction_scores scores = compare(graph, {.methods = {method::spectral}}).methods.front().scores;
  BOOST_TEST(static_cast<double>(scores.pairs) == graph.pair_count() / 10.0,
             boost::test_tools::tolerance(0.02));
  BOOST_TEST(scores.average_precision.value() > 0.99);
}

BOOST_AUTO_TEST_CASE(a_comparison_scores_fits_without_the_hidden_pairs) {
  const simple_graph graph = drawn("communities", 120).graph;
  const detail::pair_folds folds(7, detail::hiding_purpose::scoring, 0.25);
  std::vector<labelled> pairs;
  for (const std::size_t fold : {0, 1}) {
    const auto hidden = [&](std::size_t u, std::size_t v) { return folds.fold_of(u, v) == fold; };
    const estimates fit =
        estimate(graph_where(120, [&](auto u, auto v) { return graph.has_edge(u, v) && !hidden(u, v); }),
                 method::spectral);
    for (std::size_t u = 0; u < 120; ++u) {
      for (std::size_t v = 0; v < u; ++v) {
        if (hidden(u, v))
          pairs.push_back(
              {std::min(1.0F, static_cast<float>(fit(u, v).probability) / 0.75F), graph.has_edge(u, v)});
      }
    }
  }
  BOOST_TEST(std::abs(static_cast<double>(pairs.size()) / static_cast<double>(graph.pair_count()) - 0.5) <
             0.03);
  check_scores(compare(graph, {.methods = {method::spectral}, .share = 0.25, .folds = 2, .seed = 7})
                   .methods.at(0)
                   .scores,
               pairs);
}

BOOST_AUTO_TEST_CASE(no_method_predicts_pure_noise) {
  const simple_graph graph = drawn("flat", 90).graph;
  const comparison result = compare(graph, {.folds = 4});
  BOOST_TEST(result.methods.size() == names_of<method>.size());
  for (const method_scores& row : result.methods)
    BOOST_TEST(std::abs(row.scores.auc.value() - 0.5) < 0.05, name_of(row.method));

  const prediction_scores memorised =
      estimate(graph, method::usvt, {.threshold = 1, .diagnostics = true}).summary().held_out.value();
  BOOST_TEST(memorised.pairs == graph.pair_count());
  BOOST_TEST(std::abs(memorised.auc.value() - 0.5) < 0.05);
}

BOOST_AUTO_TEST_CASE(a_graph_without_edges_has_no_ranking_scores) {
  const boost::adjacency_matrix<boost::undirectedS> g(12);
  const prediction_scores scores = method_comparer({.methods = {method::stacked}})(g).methods.at(0).scores;
  BOOST_TEST(scores.pairs == 66U);
  BOOST_TEST(scores.squared_error == 0);
  BOOST_TEST((!scores.auc && !scores.average_precision));
}

BOOST_AUTO_TEST_CASE(a_callers_estimator_meets_the_same_folds_as_the_methods) {
  const auto spectral = [](const simple_graph& rest) { return estimate(rest, method::spectral); };
  for (const network_shape shape :
       {network_shape::undirected, network_shape::directed, network_shape::bipartite}) {
    const simple_graph graph =
        sample_graph(graphon_named("communities"), 60, {.shape = shape, .unobserved_share = 0.1}).graph;
    const comparison result =
        compare(graph, {.methods = {method::spectral}, .folds = 2}, named_estimator{"again", spectral});
    BOOST_TEST(result.estimators.at(0).name == "again");
    check_same(result.estimators[0].scores, result.methods.at(0).scores);
  }
}

BOOST_AUTO_TEST_CASE(a_bgl_estimator_sees_the_graph_without_the_fold) {
  boost::adjacency_list<boost::listS, boost::listS, boost::directedS> g;
  graphon_sampler(graphon_named("communities"), {.shape = network_shape::directed})(g, 50);
  const auto memory = [&](const auto& part, const auto&... how) {
    BOOST_TEST(num_edges(part) < num_edges(g));
    return [seen = indexed_graph(part, how...)](void* u, void* v) {
      return seen.core().has_edge(seen.id(u), seen.id(v)) ? 1.0 : 0.0;
    };
  };
  const method_comparer comparer({.methods = {method::spectral}, .folds = 2});
  const named_estimator again{"again", spectral_estimator()};
  const named_estimator cheat{"cheat", memory};
  for (const comparison& result : {comparer(g, again, cheat), comparer(g, symmetrize, again, cheat)}) {
    check_same(result.estimators.at(0).scores, result.methods.at(0).scores);
    BOOST_TEST(result.estimators.at(1).scores.auc.value() == 0.5);
  }
}

BOOST_AUTO_TEST_CASE(a_callers_estimator_needs_a_name_of_its_own_and_probabilities) {
  const simple_graph graph = drawn("ring", 30).graph;
  const auto constant = [](const char* name, double value) {
    return named_estimator{name, [value](const simple_graph& /*rest*/) {
                             return [value](vertex_id /*u*/, vertex_id /*v*/) { return value; };
                           }};
  };
  const comparison_options quick{.methods = {method::usvt}, .folds = 1};
  BOOST_CHECK_THROW(compare(graph, quick, constant("a", 2)), std::invalid_argument);
  BOOST_CHECK_THROW(compare(graph, quick, constant("a", 0), constant("a", 1)), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(a_method_without_a_directed_form_is_folded_only_if_it_is_named) {
  const simple_graph graph =
      sample_graph(graphon_named("communities"), 50, {.shape = network_shape::directed}).graph;
  const comparison usual = compare(graph, {.folds = 1});
  BOOST_TEST(usual.methods.size() == names_of<method>.size() - 2);
  BOOST_TEST(detail::comparison_text(usual).find("direct") == std::string::npos);

  const auto folded = [](const simple_graph& rest) { return estimate(rest.symmetrized(), method::blended); };
  const comparison named = compare(graph, {.methods = {method::blended, method::loo}, .folds = 1},
                                   named_estimator{"folded", folded});
  BOOST_TEST((named.methods.at(0).ignored_directions && !named.methods.at(1).ignored_directions));
  check_same(named.methods[0].scores, named.estimators.at(0).scores);
  check_same(named.methods[1].scores, usual.methods.at(0).scores);
  BOOST_TEST(detail::comparison_text(named).find("blended has no directed form") != std::string::npos);

  const simple_graph two_sided(pair_domain::bipartite(5, 5), {});
  BOOST_CHECK_THROW(compare(two_sided, {.methods = {method::loo, method::blended}}), graph_error);
}

BOOST_AUTO_TEST_CASE(impossible_comparisons_are_refused) {
  for (const comparison_options& wrong : {comparison_options{.share = 0},
                                          {.share = 0.6},
                                          {.share = NAN},
                                          {.folds = 0},
                                          {.share = 0.3, .folds = 4},
                                          {.methods = {method::loo, method::loo}}})
    BOOST_CHECK_THROW(validate(wrong), std::invalid_argument);
  BOOST_CHECK_THROW(compare(simple_graph(2, {})), graph_error);
}

BOOST_AUTO_TEST_SUITE_END()
