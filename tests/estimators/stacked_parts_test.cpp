// The parts of stacking, each against its definition.

#include "estimators/low_rank/low_rank.hpp"
#include "estimators/stacked/model_sum.hpp"
#include "estimators/stacked/required_edges.hpp"
#include "estimators/stacked/trial.hpp"
#include "estimators/surfaces.hpp"
#include "numerics/clusters.hpp"
#include "numerics/perceptron.hpp"
#include "numerics/table_smoother.hpp"
#include "shaped_graphs.hpp"

#include <hwy/targets.h>
#include <boost/test/unit_test.hpp>

#include <cmath>
#include <numeric>

using namespace edgeprob;
using namespace edgeprob::detail;
using namespace edgeprob::detail::stacking;
using namespace edgeprob::testing;

namespace {

float_matrix random_matrix(Index rows, Index columns, random_stream& random) {
  float_matrix values(rows, columns);
  for (float& x : std::span(values.data(), values.size())) x = static_cast<float>(random.uniform() - 0.5);
  return values;
}

float_matrix literal_product(const float_matrix& left, const float_matrix& right) {
  float_matrix out = float_matrix::Zero(left.rows(), right.cols());
  for (Index i = 0; i < left.rows(); ++i)
    for (Index k = 0; k < left.cols(); ++k) out.row(i) += left(i, k) * right.row(k);
  return out;
}

float_matrix matrix_of(const neighbour_lists& lists) {
  float_matrix a = float_matrix::Zero(lists.vertex_count(), lists.vertex_count());
  for (Index u = 0; u < a.rows(); ++u)
    for (const Index v : lists[u]) a(u, v) = 1;
  return a;
}

float gap(const float_matrix& a, const float_matrix& b) {
  return (a - b).abs().maxCoeff<Eigen::PropagateNaN>();
}

}  // namespace

BOOST_AUTO_TEST_SUITE(parts)

BOOST_AUTO_TEST_CASE(products_match_their_definitions_on_every_target) {
  const simple_graph graph = drawn("flat", 53).graph;
  const float_matrix a = matrix_of(graph.lists());
  random_stream random(1);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (const Index width : {1, 16, 37}) {
      const float_matrix left = random_matrix(53, width + 2, random);
      const float_matrix x = random_matrix(53, width, random);
      const float_matrix transposed = left.transpose();
      BOOST_TEST(gap(product(transposed, x), literal_product(transposed, x)) < 1e-5);
      BOOST_TEST(gap(cross_product(left, x), literal_product(transposed, x)) < 1e-5);
      BOOST_TEST(gap(neighbour_sums(graph.lists(), {0, 53}, x), literal_product(a, x)) < 1e-5);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

BOOST_AUTO_TEST_CASE(points_about_a_spiral_are_ranked_along_it) {
  random_stream random(2);
  float_matrix points = 0.02F * random_matrix(400, 2, random);
  for (Index i = 0; i < 400; ++i) {
    const float turn = static_cast<float>(i) / 50;
    points(i, 0) += (1 + turn / 3) * std::cos(turn);
    points(i, 1) += (1 + turn / 3) * std::sin(turn);
  }
  const std::vector<Index> ranks = ranks_along_curve(points, random);
  for (Index i = 0; i < 400; ++i)
    BOOST_TEST_REQUIRE(std::abs((ranks[0] < 200 ? i : 399 - i) - ranks[i]) <= 3);
}

BOOST_AUTO_TEST_CASE(the_perceptron_learns_a_curve_and_undoes_the_sampling) {
  random_stream random(3);
  const auto truth = [](float x, float y) { return 4 * std::abs(x) + 2 * y - 2; };
  const float_matrix inputs = 2 * random_matrix(30'000, 2, random);
  float_column labels(inputs.rows()), offsets(inputs.rows());
  std::vector<Index> examples;
  for (Index i = 0; i < inputs.rows(); ++i) {
    labels[i] = random.uniform() * (1 + std::exp(-truth(inputs(i, 0), inputs(i, 1)))) < 1 ? 1 : 0;
    const float chance = inputs(i, 1) < 0 ? 0.3F : 1;
    offsets[i] = -std::log(chance);
    if (labels[i] > 0 || random.uniform() < chance) examples.push_back(i);
  }
  const perceptron_trainer trainer(inputs, labels, offsets, {.steps = 1000});
  const std::vector members = {trainer.train(examples, random_stream(1), {}),
                               trainer.train(examples, random_stream(2), {})};
  const float_matrix tried = inputs.topRows(200).transpose();
  const float_row odds = perceptron::mean_of(members).log_odds(tried);
  BOOST_TEST(gap(odds, (members[0].log_odds(tried) + members[1].log_odds(tried)) / 2) < 1e-4);
  BOOST_TEST((odds - tried.row(0).binaryExpr(tried.row(1), truth)).abs().mean() < 0.1);
}

BOOST_AUTO_TEST_CASE(the_table_smoother_removes_most_of_the_noise_and_keeps_a_band) {
  random_stream random(6);
  const float_matrix band = float_matrix::NullaryExpr(
      48, 48, [](Index u, Index v) { return std::exp(-static_cast<float>((u - v) * (u - v)) / 40); });
  const float_matrix noise = random_matrix(48, 48, random) / 2;
  const float variance = noise.square().mean();
  BOOST_TEST((table_smoother(band + noise, variance)(band + noise) - band).square().mean() < 0.08 * variance);
}

// The weights are right only if each pair is drawn as often as its features say.
BOOST_AUTO_TEST_CASE(the_evidence_stands_for_all_of_the_pairs) {
  for (const shaped_graph& example : rings_of_every_shape(500, 0.04)) {
    const simple_graph& graph = example.graph;
    for (const bool large : {false, true}) {
      const evidence sample(graph, {1, hiding_purpose::tuning}, link_features(graph, large, nullptr, 1, {}),
                            1, {});
      BOOST_TEST(sample.labels.sum() == graph.edge_count() - required_edges(graph).size());
      BOOST_TEST(sample.cells.size() < graph.pair_count() / 2);
      BOOST_TEST(std::abs(sample.weights({0, sample.cells.size()}).sum() / graph.pair_count() - 1) < 0.03,
                 example.name);
    }
  }
}

// Nothing but the learner knows each vertex's class, and nothing but the models each one's activity.
BOOST_AUTO_TEST_CASE(the_weights_recover_a_true_mixture) {
  const auto by_class = [](std::size_t u, std::size_t v) {
    return u % 40 == v % 40 ? 0.9F : u % 40 == (v + 1) % 40 || v % 40 == (u + 1) % 40 ? 0.0F : 0.3F;
  };
  const auto activity = [](std::size_t v) { return v < 150 ? 0.2F : 0.9F; };
  const simple_graph graph = graph_where(300, [&](std::size_t u, std::size_t v) {
    return 0.3 * by_class(u, v) + 0.7 * activity(u) * activity(v);
  });
  const pair_folds folds(1, hiding_purpose::tuning);
  const evidence sample(graph, folds, link_features(graph, nullptr, 1, {}), 1, {});
  const float_column of_learner = float_column::NullaryExpr(
      std::ssize(sample.cells), [&](Index k) { return by_class(sample.cells[k].u, sample.cells[k].v); });
  const float_matrix active = float_matrix::NullaryExpr(300, 1, [&](Index v, Index) { return activity(v); });
  fold_fits fits(candidate_count, std::make_shared<low_rank_surface>(
                                      graph.domain(), factored{0 * active + 1, 0 * active + 1}));
  fits[3] = std::make_shared<low_rank_surface>(graph.domain(), factored{active, active});

  trial predictions(sample, of_learner);
  for (std::size_t fold = 0; fold < sample.folds.size(); ++fold) predictions.add(fits, {});
  const predictor_weights all = predictions.best(predictor_count), models = predictions.best(candidate_count);
  BOOST_TEST(std::abs(all[3] - 0.7) < 0.03);
  BOOST_TEST(std::abs(all[learned] - 0.3) < 0.03);
  BOOST_TEST(std::abs(all.sum() - 1) < 1e-9);
  BOOST_TEST(models[learned] == 0);
  BOOST_TEST(predictions.lead(all, models) > 3);
}

BOOST_AUTO_TEST_CASE(no_model_sees_the_fold_of_an_edge) {
  const pair_folds folds(5, hiding_purpose::tuning, 0.25);
  for (const shaped_graph& example : rings_of_every_shape(40)) {
    const pair_domain& domain = example.graph.domain();
    std::vector<vertex_pair> filled = example.graph.edges();
    for_each_pair(domain, [&](vertex_id u, vertex_id v) {
      if (const vertex_pair cell = cell_of(domain, {u, v}); folds.fold_of(cell.u, cell.v) == 2)
        filled.push_back(cell);
    });
    const std::vector<vertex_pair> cells = folds.edges_in(example.graph, 2);
    const auto values = [&](const simple_graph& graph) {
      return model_sum(graph, folds, {}, float_matrix::Ones(1, candidate_count), 5, {})
          .evaluate(pair_block(cells));
    };
    BOOST_TEST(cells.size() > 5U);
    BOOST_TEST((values(example.graph) == values({domain, filled})).leftCols(std::ssize(cells)).all(),
               example.name);
  }
}

BOOST_AUTO_TEST_SUITE_END()
