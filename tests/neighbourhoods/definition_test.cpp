// The kernels against the literal definitions, on every SIMD target.

#include "estimators/smoothing/leave_one_out.hpp"
#include "neighbourhoods/dense/distances.hpp"
#include "neighbourhoods/fixtures.hpp"

#include <climits>

namespace edgeprob::testing {
namespace {

using neighbourhood = reference::smoother::neighbourhood;

constexpr double tolerance = 2e-6;

constexpr auto undirected = pair_domain::undirected, directed = pair_domain::directed;
constexpr auto bipartite = pair_domain::bipartite;

std::vector<int> some_sizes(const simple_graph& g) {
  const int most =
      std::max(reference::side(g, false).capped(INT_MAX), reference::side(g, true).capped(INT_MAX));
  return {1, std::min(most, 4), std::max(1, most / 3), most};
}

/// Appends each pair's cutoff and sums of some values, at a size that varies, in the network's own order.
void add_side(const detail::neighbourhoods& engine, std::size_t side, const std::vector<int>& sizes,
              std::vector<float>& entries) {
  const auto rows = engine.rows(side), columns = engine.columns(side);
  const auto is_pair = [&](std::size_t i, std::size_t j) {
    return i != j || !engine.graph(side).same_vertices();
  };
  detail::matrix<std::uint32_t> by_row(rows.size(), columns.size()), by_column(columns.size(), rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (std::size_t j = 0; j < columns.size(); ++j)
      by_row[i][j] = by_column[j][i] = is_pair(i, j) ? (rows[i] + 1U) * (columns[j] + 7U) % 1009 : 0;
  }
  const detail::pair_values values{by_row, by_column};
  detail::side_request request{
      sizes,
      [&](std::size_t i, std::size_t j) { return (rows[i] + 2U * columns[j]) % sizes.size(); },
      {&values, 1},
      {}};
  if (rows.size() < 100) request.columns = [&](std::size_t) { return detail::natural_order(columns.size()); };

  const std::size_t start = entries.size();
  entries.resize(start + 3 * rows.size() * columns.size());
  engine.for_each_row("", side, request, [&](const detail::side_row& row) {
    for (std::size_t j = 0; j < columns.size(); ++j) {
      if (!is_pair(row.row(), j)) continue;
      const std::array<float, 3> found = {row[j].estimate(), static_cast<float>(row.sums(0, false)[j]),
                                          static_cast<float>(row.sums(0, true)[j])};
      std::ranges::copy(found, &entries[start + 3 * (rows[row.row()] * columns.size() + columns[j])]);
    }
  });
  const std::vector<std::uint16_t> nearest =
      engine.nearest_distances(side, std::vector(rows.size(), sizes.back()));
  for (const std::size_t place : detail::places_in(rows)) entries.push_back(nearest[place]);
}

/// All that an engine gives, with the rows up to that count left to the sparse kernel.
std::vector<float> every_entry(const simple_graph& g, const std::vector<int>& sizes, int count_limit) {
  const detail::neighbourhoods engine(g, detail::plan_kernels(g, sizes.back(), count_limit), {});
  auto surfaces = detail::smooth_leaving_out(engine, sizes);
  surfaces.push_back(detail::smooth_classically(engine, {{sizes[1]}}));
  std::vector<float> entries;
  for (const auto& surface : surfaces) {
    const detail::pair_block all(g.domain(), {0, g.domain().rows()});
    const detail::buffer<float> values = surface->evaluate(all);
    all.for_each([&](std::size_t at, auto...) { entries.push_back(values[at]); });
  }
  for (std::size_t side = 0; side < engine.sides().size(); ++side) add_side(engine, side, sizes, entries);
  return entries;
}

void check_intervals(const simple_graph& g, int h) {
  constexpr double level = 0.9, z = 1.6448536269514722, c_bias = 0.2;
  const double t = std::log(2 / (1 - level)), n = std::min(g.domain().rows(), g.domain().columns());
  const reference::smoother loo(g, true);
  const reference::table p = loo.estimate(h);
  const auto variance = [&](const neighbourhood& near) {
    return near.sum(2, p, [](double q) { return q * (1 - q); });
  };
  const auto bound = loo.tabulate(h, false, [&](const neighbourhood& near) {
    const double third = near.sum(3, p, [](double q) { return q * (1 - q) * (q * q + (1 - q) * (1 - q)); });
    return variance(near) > 0 ? std::min(1.0, 0.56 * third / std::pow(variance(near), 1.5)) : 1;
  });
  const auto sizes = loo.tabulate(h, false, [](const neighbourhood& near) { return near.h; });
  const auto squares = loo.tabulate(
      h, false, [&](const neighbourhood& near) { return near.sum(2, p, [](double) { return 1; }); });
  const auto wilson = reference::side(g, false).tabulate([&](auto i, auto j) {
    const double m = 1 / squares[i][j], q = p[i][j];
    return std::sqrt(q * (1 - q) / m + z * z / (4 * m * m)) / (1 + z * z / m);
  });
  for (const interval_kind kind : {interval_kind::bousquet, interval_kind::normal}) {
    for (const bool one_sided : {false, true}) {
      const auto end = [&](int sign) {
        return loo.tabulate(h, one_sided, [&](const neighbourhood& near) {
          const double half = kind == interval_kind::bousquet
                                  ? std::sqrt(2 * variance(near) * t) + t / (3 * near.h)
                                  : z * std::sqrt(variance(near)) + c_bias * std::pow(std::log(n) / n, 0.25);
          return std::clamp(near.estimate + sign * half, 0.0, 1.0);
        });
      };
      const reference::table lower = end(-1), upper = end(+1);
      on_every_target([&] {
        BOOST_TEST_INFO_SCOPE(name_of(kind) << (one_sided ? ", one-sided" : ""));
        const estimates fit = estimate(g, method::loo,
                                       {.neighbours = h,
                                        .one_sided = one_sided,
                                        .interval = kind,
                                        .level = level,
                                        .c_bias = c_bias,
                                        .diagnostics = true});
        BOOST_TEST(largest_difference(fit, quantity::lower, lower) < 2e-5);
        BOOST_TEST(largest_difference(fit, quantity::upper, upper) < 2e-5);
        if (one_sided) return;
        BOOST_TEST(largest_difference(fit, quantity::standard_error, wilson) < 2e-5);
        BOOST_TEST(largest_difference(fit, quantity::berry_esseen, bound) < 1e-4);
        BOOST_TEST(largest_difference(fit, quantity::neighbours, sizes) == 0);
      });
    }
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(definition)

BOOST_AUTO_TEST_CASE(every_entry_of_small_networks) {
  for (const pair_domain& domain :
       {undirected(3), undirected(4), undirected(7), undirected(33), undirected(66), directed(3), directed(4),
        directed(9), directed(40), bipartite(2, 2), bipartite(2, 90), bipartite(3, 5), bipartite(70, 4),
        bipartite(20, 20), bipartite(65, 17)}) {
    for (const named_graph& example : networks_of_every_kind(domain)) {
      const reference::smoother loo(example.graph, true), classical(example.graph, false);
      for (const int h : some_sizes(example.graph)) {
        const reference::table by_rows = loo.estimate(h, true), mean = loo.estimate(h),
                               whole_graph = classical.estimate(h);
        on_every_target([&] {
          BOOST_TEST_INFO_SCOPE(example.name << ", " << label_of(example.graph) << ", h = " << h);
          const auto error = [&](method how, bool one_sided, const reference::table& expected) {
            const options settings{.neighbours = h, .one_sided = one_sided, .interval = interval_kind::none};
            return largest_difference(estimate(example.graph, how, settings), quantity::probability,
                                      expected);
          };
          BOOST_TEST(error(method::loo, true, by_rows) < tolerance);
          BOOST_TEST(error(method::loo, false, mean) < tolerance);
          BOOST_TEST(error(method::classical, false, whole_graph) < tolerance);
        });
      }
    }
  }
}

// The sizes cross the edges of a tile, of a vector of bits, and of chunks of one word and of two.
BOOST_AUTO_TEST_CASE(sampled_pairs_of_larger_networks) {
  for (const auto& [kind, domain] : {std::pair{0, undirected(128)},
                                     {3, undirected(129)},
                                     {1, undirected(257)},
                                     {12, undirected(300)},
                                     {4, undirected(320)},
                                     {3, undirected(513)},
                                     {2, undirected(700)},
                                     {3, undirected(1090)},
                                     {1, directed(257)},
                                     {9, directed(200)},
                                     {3, directed(600)},
                                     {0, bipartite(30, 530)},
                                     {4, bipartite(128, 200)},
                                     {3, bipartite(1090, 260)}}) {
    const named_graph example = networks_of_every_kind(domain)[kind];
    const simple_graph& g = example.graph;
    const std::vector<int> sizes = {3, static_cast<int>(g.vertex_count()) / 8};
    std::vector<std::vector<estimates>> fits(sizes.size());
    for (std::size_t s = 0; s < sizes.size(); ++s)
      on_every_target([&] { fits[s].push_back(loo_at(g, sizes[s])); });

    const reference::side rows(g, false), columns(g, true);
    detail::random_stream random(g.vertex_count());
    for (int sample = 0; sample < 12; ++sample) {
      const std::size_t i = sample == 0 ? rows.rows() - 1 : random.below(rows.rows());
      std::size_t j = (i + 1 + random.below(rows.columns() - 1)) % rows.columns();
      if (sample % 2 == 0 && g.degree(i) > 0)
        j = g.neighbours(i)[random.below(g.degree(i))] - domain.first_column();
      const auto from_i = reference::distances_without(rows, j).from(i),
                 from_j = reference::distances_without(columns, i).from(j);
      for (std::size_t s = 0; s < sizes.size(); ++s) {
        BOOST_TEST_INFO(example.name << ", " << label_of(g) << ", h = " << sizes[s] << ", cell " << i << " "
                                     << j);
        const double sum = reference::one_sided(rows, from_i, j, sizes[s]) +
                           reference::one_sided(columns, from_j, i, sizes[s]);
        BOOST_TEST(std::abs(fits[s].front()(i, domain.first_column() + j).probability - sum / 2) < tolerance);
      }
    }
    for (const std::vector<estimates>& by_target : fits) {
      for (const estimates& fit : by_target) BOOST_TEST(identical(fit, by_target.front()));
    }
  }
}

// The dense kernel is held to the definition above, on networks of any kind.
BOOST_AUTO_TEST_CASE(the_sparse_kernel_agrees_with_the_dense_one) {
  for (const pair_domain& domain :
       {undirected(3), undirected(5), undirected(64), undirected(131), directed(3), directed(70),
        bipartite(2, 3), bipartite(7, 70), bipartite(70, 33)}) {
    for (const named_graph& example : networks_of_every_kind(domain)) {
      const int n = static_cast<int>(domain.vertex_count());
      const std::vector<int> sizes = n > 5 ? std::vector{1, 3, 17, n / 2} : std::vector{1, 1};
      const std::vector<float> expected = every_entry(example.graph, sizes, -1);
      on_every_target([&] {
        BOOST_TEST_INFO_SCOPE(example.name << ", " << label_of(example.graph));
        BOOST_TEST((every_entry(example.graph, sizes, detail::most_sparse_count) == expected));
        BOOST_TEST((every_entry(example.graph, sizes, 3) == expected));
      });
    }
  }
}

// Several blocks of tiles, a few dense ones, and counts that saturate a byte.
BOOST_AUTO_TEST_CASE(the_kernels_share_a_large_network) {
  for (const pair_domain& domain : {undirected(1500), directed(1500), bipartite(500, 420)}) {
    const simple_graph g = network_where(domain, [](std::size_t i, std::size_t j) {
      return i < 3 && j < 400 ? 0.9 : i / 12 == j / 12 ? 0.3 : 0.001;
    });
    BOOST_TEST_INFO_SCOPE(label_of(g));
    for (const detail::kernel_plan& plan : detail::plan_kernels(g, 200, 6))
      BOOST_TEST((plan.dense_tiles > 0 && plan.dense_tiles < 4));
    BOOST_TEST((every_entry(g, {2, 30, 200}, 6) == every_entry(g, {2, 30, 200}, -1)));
  }
}

BOOST_AUTO_TEST_CASE(the_papers_intervals_and_diagnostics) {
  for (const pair_domain& domain : {undirected(67), directed(35), bipartite(13, 67)}) {
    for (const named_graph& example : networks_of_every_kind(domain)) {
      BOOST_TEST_INFO_SCOPE(example.name << ", " << label_of(example.graph));
      check_intervals(example.graph, example.name.size() % 2 == 0 ? 3 : 20);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_trimming_threshold) {
  const options settings{.neighbours = 9, .trim = 0.8, .interval = interval_kind::none, .diagnostics = true};
  for (const pair_domain& domain : {undirected(70), directed(70), bipartite(6, 64)}) {
    const simple_graph g = networks_of_every_kind(domain)[1].graph;
    std::vector<double> expected(70);
    for (const bool by_columns : {false, true}) {
      const reference::side matrix(g, by_columns);
      const reference::distances_without whole(matrix, reference::nobody);
      for (std::size_t i = 0; i < matrix.rows(); ++i) {
        std::vector<int> distances = whole.from(i);
        std::ranges::sort(distances);
        expected[(by_columns ? domain.first_column() : 0) + i] += distances[matrix.capped(9) - 1] /
                                                                  static_cast<double>(matrix.columns()) /
                                                                  (matrix.same_vertices ? 2 : 1);
      }
    }
    const trimming found = estimate(g, method::loo, settings).summary().trimming.value();
    BOOST_TEST(found.distance == expected);
    std::ranges::sort(expected);
    BOOST_TEST(found.threshold == expected[55]);
  }
}

// Such counts need over 32,768 vertices, so they are made up.
BOOST_AUTO_TEST_CASE(distances_between_counts_that_use_all_16_bits) {
  constexpr std::size_t n = 200;
  detail::matrix<std::uint16_t> counts(256, n);
  detail::random_stream random(1);
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t k = 0; k < i; ++k) counts[i][k] = counts[k][i] = random.below(max_dense_vertices - 1);
  }
  on_every_target([&] {
    detail::gap_rows rows(n);
    detail::distance_table(counts, n, 4, {}).read(1, rows);
    for (std::size_t i = 64; i < 128; i += 9) {
      for (std::size_t l = 0; l < n; ++l) {
        int expected = l == i ? detail::no_distance : 0;
        for (std::size_t k = 0; k < n; ++k) {
          if (k != i && k != l) expected = std::max(expected, std::abs(counts[i][k] - counts[l][k]));
        }
        BOOST_REQUIRE_EQUAL(rows.distance[i - 64][l], expected);
      }
    }
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace edgeprob::testing
