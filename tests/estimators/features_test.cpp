// What the learned predictor is told about a pair.

#include "estimators/features/likeness_features.hpp"
#include "estimators/features/link_features.hpp"
#include "estimators/features/vertex_likeness.hpp"
#include "estimators/stacked/stacked.hpp"
#include "graphs.hpp"
#include "reference/pair_features.hpp"
#include "shaped_graphs.hpp"
#include "simd_targets.hpp"

#include <boost/test/unit_test.hpp>

#include <cmath>
#include <limits>
#include <memory>

using namespace edgeprob;
using namespace edgeprob::detail;
using namespace edgeprob::testing;

namespace {

link_features features_of(const simple_graph& graph, bool large = false) {
  return {graph,
          large,
          graph.features().empty() ? nullptr : std::make_shared<const vertex_likeness>(graph, monitor()),
          1,
          {}};
}

/// As they are, with a column for each cell.
float_matrix raw_values(const link_features& features, std::span<const vertex_pair> cells) {
  return features.raw(pair_block(cells));
}

/// Some edges, spread over the graph, and after each a pair that need not be one.
std::vector<vertex_pair> some_cells(const simple_graph& graph, std::size_t count) {
  const std::vector<vertex_pair> edges = graph.edges();
  std::vector<vertex_pair> cells;
  for (std::size_t k = 0; k < count; ++k) {
    const vertex_pair edge = edges[k * edges.size() / count],
                      other{edge.u, edges[(7 * k + 3) % edges.size()].v};
    cells.push_back(cell_of(graph.domain(), edge));
    if (other.u != other.v) cells.push_back(cell_of(graph.domain(), other));
  }
  return cells;
}

/// A category and a number, each with some unknown, and a rare count.
simple_graph described(const simple_graph& graph) {
  std::vector<vertex_feature> features = {{"town", vertex_feature::kind::category}, {"age"}, {"word"}};
  random_stream random(5);
  for (vertex_id v = 0; v < graph.vertex_count(); ++v) {
    if (v % 7 != 0) features[0].entries.push_back({v, static_cast<double>(v % 4)});
    features[1].entries.push_back(
        {v, v % 9 == 0 ? std::numeric_limits<double>::quiet_NaN() : random.uniform()});
    if (v % 5 == 0) features[2].entries.push_back({v, 1.0 + v % 3});
  }
  return graph.with_features(std::move(features));
}

/// Two hubs, each with many leaves and some vertices of two edges, whose peers the hubs crowd out.
simple_graph crowded_graph() {
  return graph_where(300, [](std::size_t u, std::size_t v) {
    return v == 0 ? u < 220 : v == 1 ? u > 190 : u > 150 && v > 150 ? 0.012 : 0;
  });
}

/// A sparse graph with a vertex that is joined to most.
simple_graph hub_graph() {
  return graph_where(1300, [](std::size_t u, std::size_t v) { return v == 0 ? 0.9 : u - v < 6 ? 0.4 : 0; });
}

bool is_near(double value, double expected, const feature& which) {
  return std::abs(value - expected) < 2e-4 * std::abs(expected) + std::min(0.3 * which.knee, 1e-3);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(features)

// The dense graphs have a bit matrix for their paths, and the sparse ones have vertices without edges.
BOOST_AUTO_TEST_CASE(they_match_their_definitions_on_every_target) {
  for (const double scale : {1.0, 0.15}) {
    for (const shaped_graph& example : rings_of_every_shape(scale == 1 ? 56 : 44, scale)) {
      const simple_graph& graph = example.graph;
      if (graph.domain().unobserved_count() > 0) continue;
      const std::vector<vertex_pair> cells = some_cells(graph, 6);
      std::vector<reference::pair_features> literal;
      literal.reserve(cells.size());
      for (const auto [i, j] : cells) literal.emplace_back(graph, i, j);
      on_every_target([&] {
        const link_features fast = features_of(graph);
        const float_matrix values = raw_values(fast, cells);
        for (Index f = 0; f < values.rows(); ++f) {
          const feature& which = fast.features()[f];
          for (Index k = 0; k < std::ssize(cells); ++k) {
            const double expected = literal[k].values.at(which.name);
            BOOST_TEST(is_near(values(f, k), expected, which),
                       example.name << ": " << which.name << " is " << values(f, k) << ", not " << expected);
          }
        }
      });
    }
  }
}

BOOST_AUTO_TEST_CASE(those_that_a_large_graph_also_has_are_the_same_there) {
  for (const shaped_graph& example : rings_of_every_shape(60, 0.4)) {
    const link_features small = features_of(example.graph), large = features_of(example.graph, true);
    const std::vector<vertex_pair> cells = some_cells(example.graph, 30);
    const float_matrix expected = raw_values(small, cells), values = raw_values(large, cells);
    Index shared = 0;
    for (Index f = 0; f < values.rows(); ++f) {
      const feature& which = large.features()[f];
      const Index same =
          std::ranges::find(small.features(), which.name, &feature::name) - small.features().begin();
      if (same == expected.rows()) continue;
      ++shared;
      for (Index k = 0; k < std::ssize(cells); ++k)
        BOOST_TEST_REQUIRE(is_near(values(f, k), expected(same, k), which),
                           example.name << ": " << which.name);
    }
    BOOST_TEST(shared >= values.rows() - 2);
  }
}

BOOST_AUTO_TEST_CASE(an_edge_has_the_features_that_it_would_have_if_absent) {
  std::vector<std::pair<simple_graph, bool>> cases = {{crowded_graph(), false}, {hub_graph(), true}};
  for (const shaped_graph& example : rings_of_every_shape(48, 0.5))
    if (example.graph.domain().unobserved_count() == 0) cases.emplace_back(described(example.graph), false);
  for (const shaped_graph& example : rings_of_every_shape(48, 0.25))
    if (example.graph.domain().unobserved_count() == 0) cases.emplace_back(example.graph, true);
  for (const auto& [graph, large] : cases) {
    const link_features with = features_of(graph, large);
    BOOST_TEST(with.features().size() <= link_features::most(graph));
    for (const vertex_pair cell : some_cells(graph, 8)) {
      std::vector<vertex_pair> rest = graph.edges();
      if (std::erase(rest, graph.domain().canonical(cell)) == 0) continue;
      const float_matrix kept = raw_values(with, {&cell, 1}),
                         removed = raw_values(
                             features_of(simple_graph(graph.domain(), rest).with_features_of(graph), large),
                             {&cell, 1});
      for (Index f = 0; f < kept.rows(); ++f) {
        // The penalty of the ridge is the graph's own, and the same for all of its pairs.
        if (const feature& which = with.features()[f]; which.name.find("ridge") == std::string::npos)
          BOOST_TEST(is_near(kept(f, 0), removed(f, 0), which),
                     which.name << " is " << kept(f, 0) << ", not " << removed(f, 0));
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_pair_has_the_same_features_in_a_list_as_in_a_panel) {
  std::vector<shaped_graph> examples = rings_of_every_shape(60);
  examples.push_back({"a hub", hub_graph(), {}});
  for (const shaped_graph& example : examples) {
    for (const bool large : {false, true}) {
      const link_features features = features_of(described(example.graph), large);
      BOOST_TEST(features.features().size() <= link_features::most(described(example.graph)));
      const pair_block panel(example.graph.domain(), {8, 24});
      std::vector<vertex_pair> cells;
      panel.for_each([&](std::size_t /*at*/, vertex_id i, vertex_id j) {
        if (i != j && i % 3 != 0) cells.push_back({i, j});
      });
      const float_matrix whole = features.evaluate(panel), listed = features.evaluate(pair_block(cells));
      for (std::size_t k = 0; k < cells.size(); ++k)
        BOOST_TEST_REQUIRE((listed.col(k) == whole.col(panel.position_of(cells, k))).all(), example.name);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_flow_falls_with_the_distance_and_regions_tell_many_groups_apart) {
  const auto value = [](const simple_graph& graph, const std::string& name,
                        std::span<const vertex_pair> cells) {
    const link_features all = features_of(graph, true);
    const Index f = std::ranges::find(all.features(), name, &feature::name) - all.features().begin();
    return float_row(raw_values(all, cells).row(f).head(std::ssize(cells)));
  };
  const simple_graph ring =
      graph_where(2000, [](std::size_t u, std::size_t v) { return u - v == 1 || u - v == 1999; });
  const float_row flows =
      value(ring, "flow", std::vector<vertex_pair>{{4, 0}, {8, 0}, {12, 0}, {1000, 0}, {1, 0}});
  BOOST_TEST((flows.head(3) > flows.segment(1, 3)).all());
  BOOST_TEST(flows.tail(2).sum() == 0);

  std::vector<vertex_pair> within, between;
  for (vertex_id v = 0; v < 1000; ++v) within.push_back({v + 50, v}), between.push_back({v + 51, v});
  const simple_graph groups =
      graph_where(1500, [](std::size_t u, std::size_t v) { return (u - v) % 50 == 0 ? 0.25 : 0.0005; });
  BOOST_TEST(value(groups, "angle of the regions", within).mean() < 0.25);
  BOOST_TEST(value(groups, "angle of the regions", between).mean() > 0.75);
}

BOOST_AUTO_TEST_CASE(the_order_of_the_vertices_does_not_matter) {
  const simple_graph graph = crowded_graph();
  const auto turned = [](vertex_pair pair) { return vertex_pair{299 - pair.v, 299 - pair.u}; };
  std::vector<vertex_pair> edges = graph.edges(), cells = some_cells(graph, 30), turned_cells = cells;
  std::ranges::transform(edges, edges.begin(), turned);
  std::ranges::transform(cells, turned_cells.begin(), turned);
  const float_matrix values = features_of(graph).evaluate(pair_block(cells)),
                     others = features_of({300, edges}).evaluate(pair_block(turned_cells));
  BOOST_TEST((values - others).leftCols(std::ssize(cells)).abs().maxCoeff() < 0.1);
}

BOOST_AUTO_TEST_CASE(likeness_is_blind_to_units_and_knows_who_shares_a_category) {
  const auto likeness = [](double unit) {
    std::vector<vertex_feature> features = {{"town", vertex_feature::kind::category}, {"income"}};
    for (vertex_id v = 0; v < 12; ++v) {
      features[0].entries.push_back({v, static_cast<double>(v % 3)});
      features[1].entries.push_back({v, unit * (v < 6 ? 1 : 2)});
    }
    const vertex_likeness found(uniform_graph(12, 0.3).with_features(features), {});
    return Eigen::MatrixXf(found.points() * found.points().transpose());
  };
  const Eigen::MatrixXf cosines = likeness(1);
  BOOST_TEST((cosines - likeness(1e200)).cwiseAbs().maxCoeff() < 1e-5);
  BOOST_TEST(std::abs(cosines(0, 3) - 1) < 1e-5);
  BOOST_TEST(cosines(0, 1) > cosines(0, 7));
  BOOST_TEST(cosines(0, 6) > cosines(0, 7));
}

// Vertex 0 has neighbours enough that their sum is kept.
BOOST_AUTO_TEST_CASE(the_likeness_of_neighbourhoods_is_a_mean_of_cosines) {
  const simple_graph graph =
      described(graph_where(1800, [](std::size_t /*u*/, std::size_t v) { return v == 0 ? 0.95 : 0.003; }));
  const auto likeness = std::make_shared<const vertex_likeness>(graph, monitor());
  const feature_group group = likeness_features(graph, likeness, {});
  std::vector<vertex_pair> cells = some_cells(graph, 40);
  float_matrix values =
      float_matrix::Zero(std::ssize(group.features), static_cast<Index>(pair_block(cells).size()));
  group.fill(pair_block(cells), values);

  const Eigen::MatrixXd points = likeness->points().toDense().cast<double>();
  const auto mean_around = [&](vertex_id end, vertex_id other) -> Eigen::RowVectorXd {
    std::vector<vertex_id> rest(graph.neighbours(end).begin(), graph.neighbours(end).end());
    std::erase(rest, other);
    Eigen::RowVectorXd mean = Eigen::RowVectorXd::Zero(points.cols());
    for (const vertex_id v : rest) mean += points.row(v) / static_cast<double>(rest.size());
    return mean;
  };
  for (Index k = 0; k < std::ssize(cells); ++k) {
    const auto [i, j] = cells[k];
    const double cosine = points.row(i).dot(points.row(j));
    const Eigen::Array<double, 5, 1> expected(cosine, 1 - cosine, mean_around(i, j).dot(mean_around(j, i)),
                                              points.row(i).dot(mean_around(j, i)),
                                              points.row(j).dot(mean_around(i, j)));
    BOOST_TEST((values.col(k).head(5).cast<double>() - expected).abs().maxCoeff() < 1e-6);
  }
}

BOOST_AUTO_TEST_CASE(a_fit_knows_like_vertices_though_every_vertex_has_edges) {
  const simple_graph graph =
      described(graph_where(60, [](std::size_t u, std::size_t v) { return u % 4 == v % 4 ? 0.9 : 0.05; }));
  BOOST_TEST(!fit_stacked(graph, 1).estimate->vertices_like(1).empty());
}

BOOST_AUTO_TEST_CASE(a_very_rare_number_with_signs_stays_sparse) {
  const vertex_feature hashed{"hashed word", vertex_feature::kind::number, {{1, 2}, {7, -1}}};
  const vertex_likeness found(uniform_graph(50, 0.1).with_features({hashed}), {});
  BOOST_TEST(found.points().nonZeros() == 2);
  BOOST_TEST(found.points().row(1).dot(found.points().row(7)) == -1);
}

BOOST_AUTO_TEST_CASE(a_rare_count_stays_sparse_where_some_vertices_are_unknown) {
  const vertex_feature word{"word", vertex_feature::kind::number, {{1, 2}, {4, std::nan("")}, {7, 1}}};
  const vertex_likeness found(uniform_graph(12, 0.3).with_features({word}), {});
  BOOST_TEST(found.points().nonZeros() == 2);
}

BOOST_AUTO_TEST_SUITE_END()
