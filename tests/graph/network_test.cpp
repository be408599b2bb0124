#include "graph/edge_numbers.hpp"
#include "graph/pair_block.hpp"
#include "graph/pair_folds.hpp"
#include "shaped_graphs.hpp"

#include <edgeprob/errors.hpp>

#include <boost/test/unit_test.hpp>

#include <array>
#include <set>

using namespace edgeprob;
using namespace edgeprob::detail;
using namespace edgeprob::testing;

namespace {

using pair_set = std::set<std::pair<std::size_t, std::size_t>>;

pair_set entries_of(const neighbour_lists& lists) {
  pair_set all;
  for (std::size_t u = 0; u < lists.vertex_count(); ++u) {
    BOOST_TEST_REQUIRE(std::ranges::is_sorted(lists[u]));
    for (const vertex_id v : lists[u]) all.emplace(u, v);
  }
  BOOST_TEST_REQUIRE(all.size() == lists.size());
  return all;
}

}  // namespace

// Few entries stay a list, and many become bits.
BOOST_AUTO_TEST_CASE(entries_merge_and_loops_drop) {
  const std::size_t n = 150;
  for (const std::size_t count : {0, 60, 5000}) {
    for (const bool directed : {false, true}) {
      random_stream random(count);
      simple_graph::builder builder(directed ? pair_domain::directed(n) : pair_domain::undirected(n));
      pair_set expected, reversed;
      std::size_t entries = 0, loops = 0;
      const auto note = [&](std::size_t u, std::size_t v) {
        ++entries;
        loops += static_cast<std::size_t>(u == v);
        if (u != v) expected.emplace(u, v);
        if (u != v && !directed) expected.emplace(v, u);
      };
      for (std::size_t k = 0; k < count; ++k) {
        const std::size_t u = random.below(n), v = k % 2 == 0 ? random.below(n) : u / 2 * 2;
        builder.add(u, v);
        note(u, v);
      }
      std::vector<std::uint8_t> row(140);
      for (std::size_t k = 0; k < row.size(); k += 9) {
        row[k] = 128;
        note(70, 7 + k);
      }
      builder.add_row(70, row, 7);

      const simple_graph graph = std::move(builder).build();
      for (const auto& [u, v] : expected) reversed.emplace(v, u);
      BOOST_TEST((entries_of(graph.lists()) == expected));
      BOOST_TEST((entries_of(graph.lists_into()) == reversed));
      BOOST_TEST((entries_of(graph.reversed().lists()) == reversed));
      BOOST_TEST(graph.folded().loops == loops);
      BOOST_TEST(graph.folded().merged == entries - loops - graph.edge_count());
    }
  }
}

BOOST_AUTO_TEST_CASE(vertices_are_numbered_in_32_bits) {
  const std::vector<vertex_pair> edges = {{3, 999'999}, {65'539, 70'000}};
  const simple_graph graph(1'000'000, edges);
  BOOST_TEST((graph.edges() == edges));
  BOOST_TEST(graph.pair_count() == 499'999'500'000U);
  BOOST_TEST(!graph.has_edge(3, 70'000));
  BOOST_CHECK_THROW(pair_domain::undirected(std::size_t{1} << 31U), limit_error);
}

BOOST_AUTO_TEST_CASE(bad_entries_are_refused) {
  const std::vector<vertex_pair> outside = {{0, 5}}, within_first = {{0, 3}, {1, 0}},
                                 within_second = {{0, 3}, {4, 3}};
  BOOST_CHECK_THROW(simple_graph(5, outside), std::out_of_range);
  BOOST_CHECK_THROW(pair_domain::directed(5).with_unobserved(outside), std::out_of_range);
  BOOST_CHECK_THROW(simple_graph(pair_domain::bipartite(2, 3), within_first), graph_error);
  BOOST_CHECK_THROW(simple_graph(pair_domain::bipartite(2, 3), within_second), graph_error);
}

BOOST_AUTO_TEST_CASE(folding_keeps_a_pair_unobserved_only_if_both_arcs_were) {
  const std::vector<vertex_pair> arcs = {{0, 1}, {1, 0}, {2, 0}, {1, 3}},
                                 skipped = {{0, 2}, {1, 3}, {3, 1}, {2, 3}};
  const simple_graph folded =
      simple_graph(pair_domain::directed(4), arcs).with_unobserved(skipped).symmetrized();
  BOOST_TEST((folded.edges() == std::vector<vertex_pair>{{0, 1}, {0, 2}}));
  BOOST_TEST((entries_of(folded.domain().unobserved()) == pair_set{{1, 3}, {3, 1}}));
  BOOST_TEST(folded.folded().merged == 1U);
}

BOOST_AUTO_TEST_CASE(the_panels_hold_each_possible_pair_once) {
  for (const shaped_graph& example : rings_of_every_shape(47)) {
    BOOST_TEST_INFO_SCOPE(example.name);
    const simple_graph& graph = example.graph;
    const edge_numbers numbers(graph);
    std::array<std::size_t, 4> counts{};
    pair_set seen;
    for (std::size_t first = 0, rows = graph.domain().rows(); first < rows; first += pair_block::height) {
      const pair_block panel(graph.domain(), {first, std::min(rows, first + pair_block::height)});
      const buffer<pair_state> states = panel.states(graph);
      panel.for_each([&](std::size_t at, std::size_t i, std::size_t j) {
        const vertex_pair cell{static_cast<vertex_id>(i), static_cast<vertex_id>(j)};
        std::vector<pair_state> row(graph.vertex_count());
        graph.states_from(j, row);
        BOOST_TEST_REQUIRE((states[at] == graph.state(i, j) && row[i] == graph.state(j, i)));
        if (states[at] == pair_state::edge) BOOST_TEST_REQUIRE(numbers.of(cell) == counts[1]);
        ++counts[static_cast<std::size_t>(states[at])];
        if (i != j) seen.emplace(graph.domain().canonical(cell).u, graph.domain().canonical(cell).v);
      });
    }
    pair_set possible;
    for_each_pair(graph.domain(), [&](vertex_id u, vertex_id v) { possible.emplace(u, v); });
    BOOST_TEST((seen == possible && possible.size() == graph.domain().possible_count()));
    BOOST_TEST(counts[0] + counts[1] == graph.pair_count());
    BOOST_TEST(counts[1] == graph.edge_count());
    BOOST_TEST(counts[2] == graph.domain().unobserved_count());
  }
}

BOOST_AUTO_TEST_CASE(each_edge_is_in_one_fold) {
  const pair_folds folds(3, hiding_purpose::tuning);
  for (const shaped_graph& example : rings_of_every_shape(40)) {
    std::size_t hidden = 0;
    for (std::size_t fold = 0; fold < folds.count(); ++fold) {
      const simple_graph rest = folds.without(example.graph, fold);
      const std::vector<vertex_pair> cells = folds.edges_in(example.graph, fold);
      BOOST_TEST(
          std::ranges::none_of(cells, [&](vertex_pair cell) { return rest.has_edge(cell.u, cell.v); }));
      BOOST_TEST(rest.edge_count() + cells.size() == example.graph.edge_count());
      BOOST_TEST(rest.pair_count() == example.graph.pair_count());
      hidden += cells.size();
    }
    BOOST_TEST(hidden == example.graph.edge_count());
  }
}
