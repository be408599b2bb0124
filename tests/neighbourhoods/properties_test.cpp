#include "neighbourhoods/fixtures.hpp"
#include "support/memory.hpp"

#include <edgeprob/errors.hpp>

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <future>
#include <numeric>

namespace edgeprob::testing {
namespace {

simple_graph with_flipped(const simple_graph& g, std::vector<vertex_pair> flips) {
  const pair_domain& domain = g.domain();
  for (vertex_pair& pair : flips) pair = domain.canonical(pair);
  return network_where(domain, [&](vertex_id u, std::size_t column) {
    const auto v = static_cast<vertex_id>(domain.first_column() + column);
    return g.has_edge(u, v) != (std::ranges::count(flips, vertex_pair{u, v}) > 0);
  });
}

std::vector<quantity> held_by(const estimates& fit) {
  std::vector<quantity> held;
  for (std::size_t q = 0; q < names_of<quantity>.size(); ++q) {
    if (const auto which = static_cast<quantity>(q); fit.has(which)) held.push_back(which);
  }
  return held;
}

void check_identical(const estimates& a, const estimates& b) {
  for (const quantity which : held_by(a)) BOOST_TEST(identical(a, b, which), name_of(which));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(properties)

BOOST_AUTO_TEST_CASE(an_estimate_never_reads_its_own_pair) {
  for (const simple_graph& g : examples()) {
    const options by_rows{.neighbours = size_rule::cv_rows, .interval = interval_kind::none};
    const estimates before = loo_at(g, 7), tuned = estimate(g, method::loo, by_rows);
    const auto last = static_cast<vertex_id>(g.vertex_count() - 1);
    const std::vector<vertex_pair> edges = g.edges();
    for (const vertex_pair pair :
         {vertex_pair{0, last - 1}, {3, last}, edges.back(), edges[edges.size() / 2]}) {
      BOOST_TEST_INFO_SCOPE(label_of(g) << ", pair " << pair.u << " " << pair.v);
      const estimates after = loo_at(with_flipped(g, {pair}), 7);
      BOOST_TEST(after(pair.u, pair.v).probability == before(pair.u, pair.v).probability);
      BOOST_TEST(!identical(after, before));
      BOOST_TEST(estimate(with_flipped(g, {pair}), method::loo, by_rows)(pair.u, pair.v).probability ==
                 tuned(pair.u, pair.v).probability);
    }
  }
}

// With the weights of column j fixed, its estimates are linear in j's edges: flipping all of them turns
// each into its complement, and flipping one moves each by that vertex's weight.
BOOST_AUTO_TEST_CASE(the_weights_of_a_column_never_read_its_edges) {
  const options settings{.neighbours = 9, .one_sided = true, .interval = interval_kind::none};
  const simple_graph g = graded_graph(80);
  const vertex_id j = 17, l = 40;
  std::vector<vertex_pair> column;
  for (vertex_id v = 0; v < 80; ++v) column.push_back({v, j});
  const estimates before = estimate(g, method::loo, settings);
  const estimates all = estimate(with_flipped(g, column), method::loo, settings);
  const estimates one = estimate(with_flipped(g, {{l, j}}), method::loo, settings);
  const reference::distances_without distances(reference::side(g, false), j);
  for (vertex_id i = 0; i < 80; ++i) {
    if (i == j) continue;
    BOOST_TEST(std::abs(all(i, j).probability + before(i, j).probability - 1) < 1e-6);
    const double weight = reference::nearest_weights(distances.from(i), 9)[l];
    BOOST_TEST(std::abs(std::abs(one(i, j).probability - before(i, j).probability) - weight) < 1e-6);
  }
}

BOOST_AUTO_TEST_CASE(relabelling_only_permutes_the_tuned_estimate) {
  for (const simple_graph& g : examples()) {
    const pair_domain& domain = g.domain();
    std::vector<std::size_t> old(g.vertex_count());
    std::iota(old.begin(), old.end(), 0);
    detail::random_stream(5).shuffle(old);
    std::stable_partition(old.begin(), old.end(), [&](std::size_t v) { return v < domain.first_column(); });
    const std::size_t* const old_column = &old[domain.first_column()];
    const simple_graph shuffled =
        network_where(domain, [&](auto i, auto j) { return g.has_edge(old[i], old_column[j]); });
    const estimates a = estimate(g, method::loo, {.interval = interval_kind::none});
    const estimates b = estimate(shuffled, method::loo, {.interval = interval_kind::none});
    const auto expected = reference::side(g, false).tabulate(
        [&](auto i, auto j) { return a(old[i], old_column[j]).probability; });
    BOOST_TEST(largest_difference(b, quantity::probability, expected) == 0, label_of(g));
  }
}

BOOST_AUTO_TEST_CASE(transposing_a_network_transposes_every_quantity) {
  for (const simple_graph& g : examples()) {
    for (const size_rule rule : {size_rule::cv, size_rule::cv_rows, size_rule::paper}) {
      BOOST_TEST_INFO_SCOPE(label_of(g) << ", " << name_of(rule));
      const options settings{.neighbours = rule, .interval = interval_kind::normal, .diagnostics = true};
      const estimates a = estimate(g, method::loo, settings),
                      b = estimate(transposed(g), method::loo, settings);
      for (const quantity which : held_by(a))
        BOOST_TEST(largest_difference(b, which, reference::transposed(table_of(a, which))) == 0,
                   name_of(which));

      const tuning &of_a = a.summary().tuning.value(), &of_b = b.summary().tuning.value();
      BOOST_TEST(of_a.neighbours == of_b.neighbours);
      BOOST_TEST(
          std::ranges::equal(of_a.risk_curve, of_b.risk_curve, {}, &risk_point::risk, &risk_point::risk));
      BOOST_TEST(a.summary().trimming.value().threshold == b.summary().trimming.value().threshold);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_number_of_threads_changes_no_bit) {
  const tbb::global_control more_than_the_cores(tbb::global_control::max_allowed_parallelism, 5);
  for (const simple_graph& g : examples()) {
    for (const options& settings : {options{}, options{.neighbours = size_rule::cv_rows,
                                               .interval = interval_kind::normal,
                                               .diagnostics = true}}) {
      const auto on = [&](int threads) {
        return tbb::task_arena(threads).execute([&] { return estimate(g, method::loo, settings); });
      };
      check_identical(on(1), on(5));
    }
  }
}

BOOST_AUTO_TEST_CASE(fits_at_once_equal_fits_in_turn) {
  const std::vector<simple_graph> graphs = examples();
  std::vector<std::future<estimates>> running;
  const std::array methods = {method::blended, method::blocks, method::loo, method::spectral};
  const auto fit = [&](std::size_t job) { return estimate(graphs[job % 2], methods.at(job)); };
  for (std::size_t job = 0; job < methods.size(); ++job)
    running.push_back(std::async(std::launch::async, fit, job));
  std::vector<estimates> together;
  together.reserve(running.size());
  for (auto& each : running) together.push_back(each.get());
  for (std::size_t job = 0; job < methods.size(); ++job) check_identical(together[job], fit(job));
}

BOOST_AUTO_TEST_CASE(a_selection_holds_the_same_values_and_no_others) {
  for (const pair_domain& domain :
       {pair_domain::undirected(130), pair_domain::directed(130), pair_domain::bipartite(50, 80)}) {
    const simple_graph g = networks_of_every_kind(domain)[3].graph;
    BOOST_TEST_INFO_SCOPE(label_of(g));
    for (const options& settings : {options{}, options{.one_sided = true},
                                    options{.interval = interval_kind::bousquet, .diagnostics = true}}) {
      const estimates all = estimate(g, method::loo, settings);
      const estimates edges = estimate(g, method::loo, settings, edges_only);
      const estimates listed =
          estimate(g, method::loo, settings,
                   std::vector<vertex_pair>{{129, 2}, {5, 5}, {7, 90}, {129, 2}, {90, 7}, {3, 4}});
      BOOST_TEST(edges.pairs().size() == g.edge_count() * (settings.one_sided && domain.is_plain() ? 2 : 1));
      for (const estimates& some : {edges, listed}) {
        for (std::size_t position = 0; const auto& [u, v] : some.pairs()) {
          for (const quantity which : held_by(all))
            BOOST_REQUIRE_EQUAL(some.values(which)[position], all.at(which, u, v));
          BOOST_REQUIRE(some(u, v).lower <= some(u, v).probability &&
                        some(u, v).probability <= some(u, v).upper);
          ++position;
        }
      }
      BOOST_CHECK_THROW(listed(7, 91), std::out_of_range);
      BOOST_CHECK_THROW(all(7, 130), std::out_of_range);
    }
  }
}

// The long side needs a byte for each two of its vertices, and nothing else may be that large.
BOOST_AUTO_TEST_CASE(memory_follows_the_two_sides) {
  const options settings{.interval = interval_kind::bousquet};
  const auto needed = [&](const pair_domain& domain) {
    return memory_needed(simple_graph(domain, {}), method::loo, settings, all_pairs);
  };
  BOOST_TEST(needed(pair_domain::bipartite(50, 20000)) == needed(pair_domain::bipartite(20000, 50)));
  BOOST_TEST(needed(pair_domain::bipartite(50, 20000)) < 2 * 20000 * 20000);
}

BOOST_AUTO_TEST_CASE(progress_rises_within_each_stage_and_a_stop_ends_the_call) {
  std::vector<progress> seen;
  estimate(graded_graph(200), method::loo,
           {.on_progress = [&](const progress& now) { seen.push_back(now); }});
  BOOST_TEST(seen.size() > 10);
  BOOST_TEST(seen.back().fraction == 1);
  for (std::size_t i = 1; i < seen.size(); ++i)
    BOOST_TEST((seen[i].fraction > seen[i - 1].fraction || seen[i - 1].fraction == 1));

  for (const simple_graph& g : examples()) {
    for (const std::string_view stage : {"distances", "tuning", "smoothing"}) {
      std::stop_source source;
      const auto stop_there = [&](const progress& now) {
        if (now.stage == stage) source.request_stop();
      };
      BOOST_CHECK_THROW(estimate(g, method::loo, {.stop = source.get_token(), .on_progress = stop_there}),
                        cancelled);
    }
  }
}

BOOST_AUTO_TEST_CASE(wrong_arguments_are_refused) {
  const simple_graph g = uniform_graph(10, 0.5);
  for (const options& wrong : {options{.neighbours = 0}, options{.neighbours = 9}, options{.grid = {4, -1}},
                               options{.folds = 1}, options{.folds = 101}, options{.trim = 1},
                               options{.level = 0}, options{.level = NAN}, options{.c_bias = -1}}) {
    BOOST_CHECK_THROW(estimate(g, method::loo, wrong), std::invalid_argument);
  }
  BOOST_CHECK_THROW(estimate(g, method::spectral, {.interval = interval_kind::normal}),
                    std::invalid_argument);
  BOOST_CHECK_THROW(loo_at(simple_graph(pair_domain::bipartite(3, 9), {}), 9), std::invalid_argument);
  BOOST_CHECK_THROW(estimate(uniform_graph(2, 1), method::loo), graph_error);
  BOOST_CHECK_THROW(estimate(g, method::loo, {}, std::vector<vertex_pair>{{0, 10}}), std::out_of_range);
  BOOST_CHECK_THROW(estimate(simple_graph(max_dense_vertices + 1, {}), method::loo), limit_error);
  BOOST_CHECK_THROW(detail::require_memory(std::size_t{1} << 60U, "a test"), limit_error);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace edgeprob::testing
