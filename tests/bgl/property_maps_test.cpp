#include "bgl/same_fit.hpp"

#include <edgeprob/block_model.hpp>
#include <edgeprob/errors.hpp>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/filtered_graph.hpp>
#include <boost/property_map/dynamic_property_map.hpp>

#include <cmath>

namespace edgeprob::testing {
namespace {

using boost::make_iterator_range;
using linked_graph =
    boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::no_property, link>;

struct with_links {
  with_links() { add_arcs(g); }

  fit_summary annotate(const options& settings = {}) {
    return edge_probabilities(g, get(&link::p, g), get(&link::lower, g), get(&link::upper, g), settings);
  }

  linked_graph g{order};
};

struct at_least {
  fit<linked_graph>::edge_map values;
  double least = 0;

  bool operator()(const edge_of<linked_graph>& e) const { return get(values, e) >= least; }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(property_maps, with_links)

BOOST_AUTO_TEST_CASE(bundled_properties_with_parallel_edges_and_loops) {
  add_edge(arcs().front().second, arcs().front().first, g);
  const auto loop = add_edge(4, 4, g).first;
  const fit_summary summary = annotate();
  BOOST_TEST(summary.folded.merged == 1);
  BOOST_TEST(summary.folded.loops == 1);
  BOOST_TEST(g[loop].upper == 0);
  for (const auto& e : make_iterator_range(edges(g))) {
    const auto [p, lower, upper] = expected<method::stacked>()(source(e, g), target(e, g));
    BOOST_TEST((g[e].p == p && g[e].lower == lower && g[e].upper == upper));
  }
}

BOOST_AUTO_TEST_CASE(an_interior_property_read_through_dynamic_properties) {
  boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property,
                        boost::property<boost::edge_weight_t, float>>
      arrows(order);
  add_arcs(arrows);
  boost::dynamic_properties properties;
  properties.property("probability", get(boost::edge_weight, arrows));
  const fit_summary summary = edge_probabilities(arrows, symmetrize, get(boost::edge_weight, arrows));
  BOOST_TEST((summary.interval == interval_kind::none));
  for (const auto& e : make_iterator_range(edges(arrows))) {
    BOOST_TEST(boost::get<float>("probability", properties, e) ==
               expected<method::stacked>()(source(e, arrows), target(e, arrows)).probability);
  }
}

BOOST_AUTO_TEST_CASE(the_maps_of_a_fit_serve_as_dynamic_properties) {
  boost::dynamic_properties properties;
  properties.property("upper", blended_smoother()(g).upper_map());
  const auto e = *edges(g).first;
  BOOST_TEST(boost::get<double>("upper", properties, e) == expected()(source(e, g), target(e, g)).upper);
}

BOOST_AUTO_TEST_CASE(another_estimator_and_the_papers_interval) {
  const loo_smoother smoother({.neighbours = 5, .interval = interval_kind::bousquet});
  const auto result = smoother(g);
  const auto e = *edges(g).first;
  edge_probabilities(g, get(&link::p, g), boost::dummy_property_map(), get(&link::upper, g), smoother);
  BOOST_TEST(g[e].upper == get(result.upper_map(), e));
  BOOST_TEST(g[e].lower == -1);
  BOOST_TEST((annotate(smoother.settings()).method == method::loo));
}

BOOST_AUTO_TEST_CASE(an_option_of_smoothing_asks_for_smoothing) {
  for (const options& settings : {options{.neighbours = 5}, {.grid = {3, 6}}, {.folds = 3}, {.trim = 0.9}})
    BOOST_TEST((annotate(settings).method == method::blended));
  BOOST_TEST((annotate({.level = 0.9, .diagnostics = true, .seed = 1}).method == method::stacked));
}

BOOST_AUTO_TEST_CASE(no_interval_is_computed_without_a_map_for_it) {
  const boost::dummy_property_map unwanted;
  for (const fit_summary& summary : {edge_probabilities(g, get(&link::p, g), unwanted, unwanted),
                                     edge_probabilities(g, get(&link::p, g), {.seed = 0}),
                                     edge_probabilities(g, get(&link::p, g), blended_smoother())})
    BOOST_TEST((summary.interval == interval_kind::none));
  for (const auto& e : make_iterator_range(edges(g)))
    BOOST_TEST(g[e].p == expected()(source(e, g), target(e, g)).probability);
}

BOOST_AUTO_TEST_CASE(an_estimator_of_the_callers_own) {
  const auto by_degrees = [](const linked_graph& graph) {
    return [&graph](std::size_t u, std::size_t v) { return (degree(u, graph) + degree(v, graph)) / 64.0; };
  };
  static_assert(estimator_for<decltype(by_degrees), linked_graph> &&
                estimator_for<block_model, linked_graph>);
  static_assert(!estimator_for<decltype(by_degrees), linked_graph, symmetrize_t>);
  static_assert(!estimator_for<options, linked_graph> &&
                !estimator_for<std::size_t (*)(const linked_graph&), linked_graph>);

  const auto loop = add_edge(4, 4, g).first;
  const auto e = *edges(g).first;
  edge_probabilities(g, get(&link::p, g), get(&link::lower, g), get(&link::upper, g), by_degrees);
  BOOST_TEST(g[e].p == by_degrees(g)(source(e, g), target(e, g)));
  BOOST_TEST((g[e].lower == 0 && g[e].upper == 1 && g[loop].p == 0));

  const auto wrapped = [](const linked_graph& graph, symmetrize_t how) {
    return blended_smoother()(graph, how);
  };
  edge_probabilities(g, symmetrize, get(&link::p, g), get(&link::lower, g), get(&link::upper, g), wrapped);
  BOOST_TEST(g[e].upper == expected()(source(e, g), target(e, g)).upper);
}

BOOST_AUTO_TEST_CASE(a_value_that_is_no_probability_writes_nothing) {
  for (const double wrong : {1.5, -0.1, std::nan("")}) {
    const auto estimator = [&](const linked_graph& /*graph*/) {
      return [&](std::size_t u, std::size_t /*v*/) { return u == arcs().back().first ? wrong : 0.5; };
    };
    BOOST_CHECK_THROW(edge_probabilities(g, get(&link::p, g), estimator), std::invalid_argument);
  }
  for (const auto& e : make_iterator_range(edges(g))) BOOST_TEST(g[e].p == -1);
}

BOOST_AUTO_TEST_CASE(a_cancelled_call_writes_nothing) {
  std::stop_source source;
  BOOST_CHECK_THROW(
      annotate({.stop = source.get_token(), .on_progress = [&](const progress&) { source.request_stop(); }}),
      cancelled);
  for (const auto& e : make_iterator_range(edges(g))) BOOST_TEST(g[e].p == -1);
}

BOOST_AUTO_TEST_CASE(a_map_filters_the_graph_after_its_fit_is_gone) {
  const at_least likely{blended_smoother()(g).probability_map(), 0.6};
  const boost::filtered_graph backbone(g, likely);
  const auto count = std::ranges::count_if(
      arcs(), [](auto arc) { return expected()(arc.first, arc.second).probability >= 0.6; });
  BOOST_TEST((count > 0 && count < std::ssize(arcs())));
  BOOST_TEST(std::distance(edges(backbone).first, edges(backbone).second) == count);
}

BOOST_AUTO_TEST_CASE(a_fit_of_some_pairs_refuses_the_others) {
  const blended_smoother smoother;
  const auto listed = smoother(g, std::vector<std::pair<std::size_t, std::size_t>>{{2, 9}});
  BOOST_TEST(listed(9, 2).upper == expected()(2, 9).upper);
  BOOST_CHECK_THROW(listed(2, 8), std::out_of_range);

  const auto on_edges = smoother(g, edges_only);
  BOOST_TEST(get(on_edges.standard_error_map(), *edges(g).first) > 0);
  BOOST_TEST(on_edges.indexed().pairs().size() == num_edges(g));
  BOOST_CHECK_THROW(on_edges.by_edge(quantity::berry_esseen), std::out_of_range);
  BOOST_CHECK_THROW(loo_smoother({.level = 1}), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(a_graph_beyond_16_bits) {
  constexpr std::size_t first = 70'000;
  linked_graph large(first + order);
  for (const auto& [u, v] : arcs()) add_edge(first + u, first + v, large);
  edge_probabilities(large, get(&link::p, large));
  for (const auto& e : make_iterator_range(edges(large)))
    BOOST_TEST((large[e].p > 0.001) == (source(e, large) != target(e, large)));
  BOOST_CHECK_EXCEPTION(stacked_estimator()(large), limit_error, [](const limit_error& error) {
    return std::string_view(error.what()).ends_with("use edges_only, a list of pairs, or ranked_pairs");
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace edgeprob::testing
