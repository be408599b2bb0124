// Each shape, said in BGL's terms, gives what the core gives for the same network.

#include "bgl/same_fit.hpp"

#include <edgeprob/block_model.hpp>
#include <edgeprob/errors.hpp>
#include <edgeprob/graphon_grid.hpp>
#include <edgeprob/report.hpp>
#include <edgeprob/tau.hpp>
#include <edgeprob/theta.hpp>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/bipartite.hpp>
#include <boost/graph/reverse_graph.hpp>

namespace edgeprob::testing {
namespace {

using boost::make_iterator_range;
using digraph = boost::adjacency_list<boost::vecS, boost::vecS, boost::bidirectionalS, std::string, link>;
using plain_graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, std::string, link>;
using pairs = std::vector<std::pair<std::size_t, std::size_t>>;

simple_graph core_of(const pair_domain& domain, const pairs& entries) {
  simple_graph::builder builder(domain);
  for (const auto& [u, v] : entries) builder.add(u, v);
  return std::move(builder).build();
}

/// The even vertices are the first side.
struct two_sides {
  static vertex_id id(std::size_t v) { return static_cast<vertex_id>(v % 2 * (order / 2) + v / 2); }

  two_sides() {
    pairs numbered;
    for (std::size_t u = 0; u < order; u += 2) {
      for (std::size_t v = 1; v < order; v += 2) {
        if ((u * v + u / 2 + v) % 5 > 1 && u + 1 != v && u != v + 1) continue;
        add_edge(v, u, g);
        numbered.emplace_back(id(u), id(v));
      }
    }
    core = core_of(pair_domain::bipartite(order / 2, order / 2), numbered);
    BOOST_REQUIRE(is_bipartite(g, get(boost::vertex_index, g), colours.data()));
  }

  plain_graph g{order};
  std::vector<boost::default_color_type> colours{order};
  simple_graph core{0, {}};
};

}  // namespace

BOOST_AUTO_TEST_SUITE(shapes)

BOOST_AUTO_TEST_CASE(each_arc_has_its_own_value) {
  digraph g(order);
  add_arcs(g);
  const auto [u, v] = arcs().front();
  const auto forth = edge(u, v, g).first;
  const auto back = add_edge(v, u, g).first;
  pairs all = arcs();
  all.emplace_back(v, u);
  const estimates core = estimate(core_of(pair_domain::directed(order), all), method::stacked);

  const fit_summary summary =
      edge_probabilities(g, get(&link::p, g), get(&link::lower, g), get(&link::upper, g));
  BOOST_TEST((summary.method == method::stacked && summary.shape == network_shape::directed));
  BOOST_TEST(g[forth].p != g[back].p);
  for (const auto& e : make_iterator_range(edges(g))) {
    const pair_estimate value = core(source(e, g), target(e, g));
    BOOST_TEST((g[e].p == value.probability && g[e].upper == value.upper));
  }

  const auto reversed = boost::make_reverse_graph(g);
  BOOST_TEST((indexed_graph(reversed).core().edges() == core.graph().reversed().edges()));
  BOOST_TEST(blended_smoother()(g).summary().ignored_directions);
  BOOST_TEST(tau_estimator()(g).upper == tau_estimator()(g, symmetrize).upper);
}

BOOST_AUTO_TEST_CASE(a_directed_graph_is_drawn_as_the_core_draws_it) {
  digraph g(order);
  add_arcs(g);
  const network net = numbered_network(core_of(pair_domain::directed(order), arcs()));
  for (std::size_t v = 0; v < order; ++v) g[v] = net.names[v];
  const report_options titled{.title = "Arcs"};
  BOOST_CHECK(html_report(g, get(boost::vertex_bundle, g), titled) == html_report(net, titled));

  const auto result = spectral_estimator()(g);
  BOOST_TEST(grid_graphon(result, order_vertices(result))(0.1, 0.7) ==
             grid_graphon(result.indexed(), order_vertices(net.graph))(0.1, 0.7));
}

BOOST_AUTO_TEST_CASE(arcs_that_all_go_both_ways_are_edges_unless_directions_are_kept) {
  digraph g(order);
  add_arcs(g);
  for (const auto& [u, v] : arcs()) add_edge(v, u, g);
  const auto result = blended_smoother()(g);
  check_fit(result);
  BOOST_TEST(!result.summary().ignored_directions);
  BOOST_TEST(indexed_graph(g, keep_directions).core().edge_count() == num_edges(g));
}

BOOST_AUTO_TEST_CASE(unobserved_pairs_are_ordered_only_with_directions) {
  digraph g(order);
  add_arcs(g);
  const auto untested = with_unobserved(pairs{{5, 1}});
  const simple_graph directed = indexed_graph(g, untested).core();
  BOOST_TEST(
      (directed.state(5, 1) == pair_state::unobserved && directed.state(1, 5) != pair_state::unobserved));
  BOOST_TEST((indexed_graph(g, symmetrize | untested).core().state(1, 5) == pair_state::unobserved));
  BOOST_CHECK_THROW(indexed_graph(g, with_unobserved(pairs{{1, order}})), std::out_of_range);
}

BOOST_FIXTURE_TEST_CASE(the_sides_come_from_the_partition_of_is_bipartite, two_sides) {
  const auto sides = with_sides(colours.data());
  const spectral_estimator spectral;
  const auto result = spectral(g, sides);
  const estimates by_number = estimate(core, method::spectral);
  for (std::size_t u = 0; u < order; ++u)
    for (std::size_t v = 0; v < order; ++v) BOOST_TEST(result(u, v).upper == by_number(id(u), id(v)).upper);
  for (const auto& link : result.missing_links(20))
    BOOST_TEST((link.source % 2 == 0 && link.target % 2 == 1));

  const auto of_one = spectral(g, sides, ranked_pairs{.missing = 2, .vertex = 3}).missing_links(2, 3);
  BOOST_TEST((of_one.at(1).target == 3 && of_one[1].source == result.missing_links(2, 3)[1].source));
}

BOOST_FIXTURE_TEST_CASE(the_other_algorithms_take_the_sides_or_refuse_them, two_sides) {
  const auto sides = with_sides(colours.data());
  std::vector<int> labels(order);
  block_classes(g, sides, labels.data());
  const block_structure blocks = fit_block_model(core);
  for (std::size_t v = 0; v < order; ++v) BOOST_TEST(labels[v] == blocks.labels()[id(v)]);

  const auto drawn = order_vertices(spectral_estimator()(g, sides));
  BOOST_TEST(id(drawn.vertices.back()) == order_vertices(core).vertices.back());
  BOOST_TEST(html_report(g, sides, get(boost::vertex_bundle, g)).find(R"("shape":"bipartite")") !=
             std::string::npos);
  BOOST_CHECK_THROW(theta_estimator()(g, sides), graph_error);
  BOOST_CHECK_THROW(tau_estimator()(g, sides), graph_error);
}

BOOST_FIXTURE_TEST_CASE(an_edge_that_is_listed_as_unobserved_is_predicted, two_sides) {
  const auto how = with_sides(colours.data()) | with_unobserved(pairs{{1, 0}, {4, 9}});
  const std::vector<vertex_pair> hidden = {{id(0), id(1)}, {id(4), id(9)}};
  const estimates by_number = estimate(core.with_unobserved(hidden), method::stacked);
  const auto e = edge(0, 1, g).first;

  BOOST_TEST((edge_probabilities(g, how, get(&link::p, g)).method == method::stacked));
  BOOST_TEST(g[e].p == by_number(id(0), id(1)).probability);
  BOOST_TEST(get(stacked_estimator()(g, how, edges_only).probability_map(), e) == g[e].p);
  BOOST_TEST(stacked_estimator()(g, how).missing_links(10).size() == hidden.size());
}

BOOST_FIXTURE_TEST_CASE(wrong_sides_are_refused, two_sides) {
  add_edge(3, 3, g);
  BOOST_TEST(indexed_graph(g, with_sides(colours.data())).core().folded().loops == 1);
  add_edge(3, 7, g);
  BOOST_CHECK_EXCEPTION(indexed_graph(g, with_sides(colours.data())), graph_error,
                        [](const graph_error& error) {
                          return std::string(error.what()).find("vertices at 3 and 7") != std::string::npos;
                        });
  colours[7] = boost::gray_color;
  BOOST_CHECK_THROW(indexed_graph(g, with_sides(colours.data())), graph_error);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace edgeprob::testing
