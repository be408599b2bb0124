#include "shaped_graphs.hpp"

#include <edgeprob/errors.hpp>
#include <edgeprob/estimators.hpp>
#include <edgeprob/graphon_grid.hpp>
#include <edgeprob/ordering.hpp>
#include <edgeprob/report.hpp>
#include <edgeprob/sampling.hpp>

#include <boost/graph/adjacency_list.hpp>
#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <cmath>

using namespace edgeprob;

namespace {

/// Of the positions in the order with the true ones. Either direction is as good.
double rank_correlation(const vertex_order<>& order, const std::vector<double>& truth) {
  const auto n = static_cast<double>(truth.size());
  double squares = 0;
  for (std::size_t i = 0; i < truth.size(); ++i) {
    const auto rank = std::ranges::count_if(truth, [&](double x) { return x < truth[order.vertices[i]]; });
    squares += std::pow(static_cast<double>(rank) - static_cast<double>(i), 2);
  }
  return std::abs(1 - 6 * squares / (n * (n * n - 1)));
}

/// Passes over the pairs whose value is NaN.
template <class Value>
void check_means(const graphon_grid& grid, const std::vector<float>& layer, const vertex_order<>& order,
                 const Value& value) {
  const grid_axis rows = grid.rows(), columns = grid.columns();
  std::vector<double> sums(rows.cells * columns.cells), counts(sums.size());
  for (std::size_t i = 0; i < rows.vertices; ++i) {
    for (std::size_t j = 0; j < columns.vertices; ++j) {
      const vertex_id u = order.vertices[i], v = order.vertices[order.vertices.size() - columns.vertices + j];
      if (u == v || std::isnan(value(u, v))) continue;
      const std::size_t cell = i / rows.cell_size * columns.cells + j / columns.cell_size;
      sums[cell] += value(u, v);
      ++counts[cell];
    }
  }
  BOOST_REQUIRE_EQUAL(layer.size(), sums.size());
  for (std::size_t cell = 0; cell < sums.size(); ++cell)
    BOOST_REQUIRE(counts[cell] == 0 ? std::isnan(layer[cell])
                                    : std::abs(layer[cell] - sums[cell] / counts[cell]) < 1e-6);
}

void check_grid(const estimates& fit) {
  const simple_graph& graph = fit.graph();
  const vertex_order<> order = order_vertices(graph);
  const auto is_unobserved = [&](auto u, auto v) { return graph.state(u, v) == pair_state::unobserved; };
  for (const std::size_t max_cells : {1, 7, 13, 30, 49, 500}) {
    const graphon_grid grid = grid_graphon(fit, order, max_cells);
    for (const grid_axis& axis : {grid.rows(), grid.columns()})
      BOOST_TEST((axis.cells <= max_cells && (axis.cell_size - 1) * max_cells < axis.vertices));
    check_means(grid, grid.observed, order, [&](auto u, auto v) {
      return is_unobserved(u, v) ? NAN : static_cast<float>(graph.has_edge(u, v));
    });
    if (graph.domain().unobserved_count() > 0) check_means(grid, grid.unobserved, order, is_unobserved);
    for (const auto& [layer, which] :
         {std::pair(&grid.probability, quantity::probability), std::pair(&grid.lower, quantity::lower),
          std::pair(&grid.upper, quantity::upper)}) {
      check_means(grid, *layer, order, [&, shown = which](auto u, auto v) {
        return fit.summary().one_sided ? (fit.at(shown, u, v) + fit.at(shown, v, u)) / 2
                                       : fit.at(shown, u, v);
      });
    }
  }
}

double band(double x, double y) { return 0.8 * std::exp(-20 * (x - y) * (x - y)); }

}  // namespace

BOOST_AUTO_TEST_CASE(the_order_recovers_latent_positions) {
  for (const graphon& model : {graphon(band), graphon([](double x, double y) { return x * y; })}) {
    const graphon_sample sample = sample_graph(model, 240, {.seed = 3});
    BOOST_TEST(rank_correlation(order_vertices(sample.graph), sample.positions) > 0.97);
  }
}

BOOST_AUTO_TEST_CASE(hubs_come_first) {
  const simple_graph graph = sample_graph([](double x, double y) { return x * y; }, 100).graph;
  const vertex_order<> order = order_vertices(graph, std::vector<int>(100));
  BOOST_TEST(
      std::ranges::is_sorted(order.vertices, std::greater(), [&](vertex_id v) { return graph.degree(v); }));
}

BOOST_AUTO_TEST_CASE(groups_inside_a_small_class_come_apart) {
  simple_graph::builder cliques(12);
  for (std::size_t u = 0; u < 12; ++u)
    for (std::size_t v = u + 2; v < 12; v += 2) cliques.add(u, v);
  const vertex_order<> order = order_vertices(std::move(cliques).build(), std::vector<int>(12));
  BOOST_TEST(std::ranges::is_partitioned(order.vertices,
                                         [&](vertex_id v) { return v % 2 == order.vertices[0] % 2; }));
}

BOOST_AUTO_TEST_CASE(classes_are_runs_with_the_unlabelled_last) {
  const std::vector<vertex_pair> edges = {{1, 3}, {2, 3}, {3, 4}, {2, 4}, {5, 6}, {6, 7}};
  const std::vector<int> labels = {no_class, 2, 2, 2, 2, 0, 0, 0};
  const vertex_order<> order = order_vertices(simple_graph(8, edges), labels);
  BOOST_TEST(std::ranges::is_permutation(order.vertices, std::vector<vertex_id>{0, 1, 2, 3, 4, 5, 6, 7}));
  BOOST_TEST(order.vertices.back() == 0U);
  BOOST_REQUIRE_EQUAL(order.classes.size(), 3U);
  std::size_t position = 0;
  for (const auto& [label, first, size] : order.classes) {
    BOOST_TEST(first == position);
    for (; position < first + size; ++position) BOOST_TEST(labels[order.vertices[position]] == label);
  }
  BOOST_TEST(position == labels.size());
}

BOOST_AUTO_TEST_CASE(a_grid_holds_the_mean_of_each_cell) {
  const simple_graph graph = sample_graph(band, 49).graph;
  for (const bool one_sided : {false, true})
    check_grid(estimate(graph, method::loo, {.one_sided = one_sided}));
  for (const auto& example : testing::rings_of_every_shape(49))
    check_grid(estimate(example.graph, method::spectral));
}

BOOST_AUTO_TEST_CASE(a_grid_estimates_the_graphon) {
  const simple_graph graph = sample_graph(band, 300, {.seed = 1}).graph;
  const estimates fit = estimate(graph, method::blended, {.interval = interval_kind::none});
  const graphon_grid grid = grid_graphon(fit, order_vertices(graph), 20);
  BOOST_TEST(grid.lower.empty());
  for (const double x : {0.0, 0.32, 0.52, 1.0})
    for (const double y : {0.02, 0.42, 0.98}) BOOST_TEST(std::abs(grid(x, y) - band(x, y)) < 0.15);
  BOOST_CHECK_THROW(grid(0.5, 1.01), std::out_of_range);
  BOOST_CHECK_THROW(grid(NAN, 0), std::out_of_range);
}

BOOST_AUTO_TEST_CASE(wrong_orders_and_labels_are_refused) {
  const simple_graph graph(3, std::vector<vertex_pair>{{0, 1}});
  const estimates fit = estimate(graph, method::loo);
  for (const std::vector<vertex_id>& vertices : {std::vector<vertex_id>{0, 1}, {0, 1, 1}, {0, 1, 3}})
    BOOST_CHECK_THROW(grid_graphon(fit, {vertices, {}}), std::invalid_argument);
  const vertex_order<> order = order_vertices(graph);
  BOOST_CHECK_THROW(grid_graphon(fit, order, 0), std::invalid_argument);
  BOOST_CHECK_THROW(grid_graphon(estimate(graph, method::loo, {}, edges_only), order), std::invalid_argument);
  for (const std::vector<int>& labels : {std::vector<int>{0, 1}, {0, 0, -2}, {0, 0, block_class_limit}})
    BOOST_CHECK_THROW(order_vertices(graph, labels), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(a_bgl_graph_gives_the_same_in_its_own_descriptors) {
  boost::adjacency_list<boost::listS, boost::listS, boost::undirectedS,
                        boost::property<boost::vertex_name_t, std::string>>
      g;
  network net = numbered_network(graphon_sampler(band)(g, 40).graph);
  auto name = get(boost::vertex_name, g);
  std::size_t next = 0;
  for (auto* const v : boost::make_iterator_range(vertices(g))) name[v] = net.names[next++];

  const auto fit = blended_smoother()(g);
  const auto order = order_vertices(fit);
  const vertex_order<> indexed = order_vertices(net.graph);
  for (std::size_t i = 0; i < next; ++i)
    BOOST_TEST(name[order.vertices[i]] == net.names[indexed.vertices[i]]);
  BOOST_CHECK(grid_graphon(fit, order, 8).upper == grid_graphon(fit.indexed(), indexed, 8).upper);
  BOOST_CHECK(html_report(g, name) == html_report(net));
}

BOOST_AUTO_TEST_CASE(each_side_is_ordered_on_its_own) {
  const std::vector<vertex_pair> pairs = {{0, 4}, {1, 4}, {1, 5}};
  const simple_graph sides(pair_domain::bipartite(3, 3), pairs);
  vertex_order<> order = order_vertices(sides, std::vector<int>{0, 0, no_class, no_class, 1, 1});
  BOOST_TEST(order.vertices == (std::vector<vertex_id>{1, 0, 2, 4, 5, 3}));
  BOOST_TEST(order.classes.size() == 4U);
  std::ranges::reverse(order.vertices);
  BOOST_CHECK_THROW(grid_graphon(estimate(sides, method::spectral), order), std::invalid_argument);
}
