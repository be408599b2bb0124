#include "neighbourhoods/dense/dense_kernel.hpp"
#include "neighbourhoods/fixtures.hpp"
#include "neighbourhoods/two_hops.hpp"

namespace edgeprob::testing {
namespace {

/// The definition again, for a graph on which it cannot keep two-hop counts in ints.
std::vector<int> distances_without(const simple_graph& g, const detail::matrix<std::uint16_t>& two_hops,
                                   std::size_t i, std::size_t j) {
  const std::size_t n = g.vertex_count();
  std::vector<int> joined(n), distances(n), gaps(n);
  for (const std::size_t k : g.neighbours(j)) joined[k] = 1;
  for (std::size_t l = 0; l < n; ++l) {
    const std::uint16_t *const mine = two_hops[i], *const theirs = two_hops[l];
    const int delta = joined[i] - joined[l];
    for (std::size_t k = 0; k < n; ++k) gaps[k] = std::abs(mine[k] - theirs[k] - delta * joined[k]);
    gaps[i] = gaps[l] = gaps[j] = 0;
    distances[l] = l == i || l == j ? reference::infinitely_far : std::ranges::max(gaps);
  }
  return distances;
}

}  // namespace

// It takes 11 GB and a minute, so it runs only by name: test_neighbourhoods -t
// the_counts_hold_at_the_vertex_limit
BOOST_AUTO_TEST_CASE(the_counts_hold_at_the_vertex_limit, *boost::unit_test::disabled()) {
  // Two hubs are joined to everything, and the rest form a path.
  constexpr std::size_t n = max_dense_vertices;
  simple_graph::builder builder(n);
  for (std::size_t v = 0; v < n; ++v) {
    for (const std::size_t other : {std::size_t{0}, std::size_t{1}, v < 3 ? v : v - 1}) builder.add(v, other);
  }
  const simple_graph g = std::move(builder).build();

  const std::vector<int> sizes = {1, 3, n - 2};
  const auto size_index = [](std::size_t /*i*/, std::size_t j) { return j % 3; };
  const std::vector<vertex_pair> pairs = {{0, 9}, {0, 1}, {0, 11}, {7, 0}, {7, 1}, {7, 8}};
  const auto columns = [](std::size_t i) { return std::vector<std::uint16_t>(i == 0 || i == 7 ? 1 : 0); };
  std::vector<float> found(pairs.size());
  const detail::adjacency matrix(g);
  detail::dense_kernel(matrix, 1, {})
      .for_each_row("", {sizes, size_index, {}, columns}, {}, [&](const detail::side_row& side) {
        for (std::size_t p = 0; p < pairs.size(); ++p) {
          if (pairs[p].u == side.row()) found[p] = side[pairs[p].v].estimate();
        }
      });

  const detail::matrix<std::uint16_t> two_hops = detail::two_hop_counts(matrix, {});
  BOOST_TEST(two_hops[0][1] == n - 2);
  for (std::size_t p = 0; p < pairs.size(); ++p) {
    const auto [i, j] = pairs[p];
    const auto weights =
        reference::nearest_weights(distances_without(g, two_hops, i, j), sizes[size_index(i, j)]);
    const double expected =
        reference::weighted_sum(weights, 1, [&, j = j](std::size_t l) { return g.has_edge(l, j); });
    BOOST_TEST(std::abs(found[p] - expected) < 1e-6);
  }
}

}  // namespace edgeprob::testing
