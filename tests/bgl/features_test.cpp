#include "bgl/same_fit.hpp"

#include <edgeprob/compare.hpp>

#include <boost/graph/adjacency_list.hpp>
#include <boost/property_map/function_property_map.hpp>

#include <array>
#include <cmath>
#include <optional>
#include <sstream>
#include <string>

namespace edgeprob::testing {
namespace {

enum class diet : char { plants, meat };

struct animal {
  double mass = 0;
  std::string habitat;
  std::optional<diet> eats;
  std::vector<float> genes;
};

using zoo = boost::adjacency_list<boost::vecS, boost::listS, boost::undirectedS, animal, link>;

/// Such as "1:2 3:nan".
std::string listed(const vertex_feature& feature) {
  std::ostringstream text;
  for (const auto& [vertex, value] : feature.entries)
    text << (text.tellp() > 0 ? " " : "") << vertex << ':' << value;
  return text.str();
}

zoo four_animals() {
  zoo g;
  add_vertex({0, "sea", diet::meat, {}}, g);
  add_vertex({2.5, "", diet::plants, {1, 0}}, g);
  add_vertex({NAN, "land", std::nullopt, {0, 3}}, g);
  add_vertex({-1, "sea", diet::meat, {}}, g);
  return g;
}

zoo with_habitats() {
  zoo g;
  for (std::size_t v = 0; v < order; ++v) add_vertex({0, v % 2 == 0 ? "sea" : "land", {}, {}}, g);
  add_arcs(g);
  return g;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(features)

BOOST_AUTO_TEST_CASE(each_kind_of_map_and_of_unknown_value) {
  const zoo g = four_animals();
  const indexed_graph graph(g, with_features(get(&animal::mass, g), get(&animal::habitat, g),
                                             get(&animal::eats, g), get(&animal::genes, g)));
  const auto features = graph.core().features();
  BOOST_REQUIRE_EQUAL(features.size(), 5);
  BOOST_TEST(listed(features[0]) == "1:2.5 2:nan 3:-1");
  BOOST_TEST(listed(features[1]) == "0:0 2:1 3:0");
  BOOST_TEST(listed(features[2]) == "0:0 1:1 3:0");
  BOOST_TEST(listed(features[3]) == "0:nan 1:1 3:nan");
  BOOST_TEST(listed(features[4]) == "0:nan 2:3 3:nan");
  for (std::size_t k = 0; k < features.size(); ++k)
    BOOST_TEST((features[k].type == vertex_feature::kind::category) == (k == 1 || k == 2));
}

BOOST_AUTO_TEST_CASE(features_follow_the_vertices_to_their_sides) {
  const boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS> g(4);
  const std::array sides = {1, 0, 1, 0};
  const std::array<const char*, 4> towns = {"Ely", nullptr, "Rye", "Ely"};
  const auto place = boost::make_function_property_map<std::size_t>(
      [](std::size_t v) { return std::array{static_cast<int>(v)}; });
  const indexed_graph graph(g, with_features(place, towns.data()) | with_sides(sides.data()));
  BOOST_TEST(listed(graph.core().features()[0]) == "0:1 1:3 3:2");
  BOOST_TEST(listed(graph.core().features()[1]) == "1:0 2:0 3:1");
}

BOOST_AUTO_TEST_CASE(unequal_ranges_and_infinities_are_refused) {
  zoo g = four_animals();
  animal& first = g[*vertices(g).first];
  first.genes = {1, 2, 3};
  first.mass = INFINITY;
  BOOST_CHECK_THROW(indexed_graph(g, with_features(get(&animal::genes, g))), graph_error);
  BOOST_CHECK_THROW(indexed_graph(g, with_features(get(&animal::mass, g))), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(a_method_that_reads_none_refuses_them_except_in_a_comparison) {
  zoo g = with_habitats();
  const auto how = with_features(get(&animal::habitat, g));
  BOOST_CHECK_THROW(loo_smoother()(g, how), option_error);
  BOOST_CHECK_THROW(edge_probabilities(g, how, get(&link::p, g), options{.neighbours = 4}), option_error);
  BOOST_TEST((edge_probabilities(g, how, get(&link::p, g)).method == method::stacked));

  const method_comparer comparer({.methods = {method::loo, method::stacked}, .folds = 1});
  BOOST_TEST(comparer(g, how).methods[0].scores.log_loss == comparer(g).methods[0].scores.log_loss);
}

BOOST_AUTO_TEST_CASE(a_vertex_without_edges_gets_links_within_its_group) {
  zoo g;
  for (int v = 0; v <= 60; ++v) add_vertex({0, v % 2 == 0 ? "sea" : "land", {}, {}}, g);
  const auto all = vertices_of(g);
  for (std::size_t u = 0; u < 60; ++u) {
    for (std::size_t v = u + 2; v < 60; v += 2)
      if ((u * u + 3 * v) % 5 != 0) add_edge(all[u], all[v], g);
  }
  const auto fit = stacked_estimator()(g, with_features(get(&animal::habitat, g)));
  for (const auto& link : fit.missing_links(10, all.back())) BOOST_TEST(g[link.target].habitat == "sea");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace edgeprob::testing
