// Label propagation with soft labels. Each vertex starts with a random direction, and turns again and again
// to the sum of its own and its neighbours'. Vertices that are near each other, or in one group, come to
// agree, however many groups there are. That reads every edge, so each fold of the pairs has its own run
// without it.

#include "estimators/features/regions.hpp"

#include "graph/pair_folds.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <array>
#include <memory>

namespace edgeprob::detail {
namespace {

constexpr std::size_t region_folds = 6;
constexpr int rounds = 8;

using direction = std::array<float, 16>;

auto vector_of(const direction& values) { return Eigen::Vector<float, 16>::Map(values.data()); }
auto vector_of(direction& values) { return Eigen::Vector<float, 16>::Map(values.data()); }

/// The fold of each entry of the graph's lists.
std::vector<std::uint8_t> folds_of_entries(const simple_graph& graph, const pair_folds& folds,
                                           const monitor& run) {
  std::vector<std::uint8_t> all(graph.lists().size());
  run.for_ranges("regions", graph.vertex_count(), 4096, [&](index_range part) {
    std::size_t entry = graph.lists().start(part.first);
    for (auto u = static_cast<vertex_id>(part.first); u < part.last; ++u) {
      for (const vertex_id v : graph.neighbours(u)) {
        const vertex_pair cell = cell_of(graph.domain(), {u, v});
        all[entry++] = static_cast<std::uint8_t>(folds.fold_of(cell.u, cell.v));
      }
    }
  });
  return all;
}

/// Without the edges of a fold. A vertex that has no others has no direction.
buffer<direction> directions(const neighbour_lists& lists, std::span<const std::uint8_t> folds,
                             std::size_t fold, random_stream random, const monitor& run) {
  buffer<direction> all(lists.vertex_count());
  for (std::size_t v = 0; v < all.size(); ++v) {
    std::uint64_t signs = random();
    if (std::ranges::count(folds.subspan(lists.start(v), lists[v].size()), fold) == std::ssize(lists[v]))
      continue;
    for (float& value : all[v]) value = ((signs >>= 1U) & 1U) != 0 ? 0.25F : -0.25F;
  }
  const std::span<const vertex_id> entries(lists[0].data(), lists.size());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t v = 0; v < all.size(); ++v) {
      if (v % 65536 == 0) run.check();
      Eigen::Vector<float, 16> sum = vector_of(all[v]);
      for (std::size_t k = lists.start(v), last = lists.start(v + 1); k < last; ++k) {
        hwy::Prefetch(&all[entries[std::min(k + 32, entries.size() - 1)]]);
        if (folds[k] != fold) sum += vector_of(all[entries[k]]);
      }
      vector_of(all[v]) = sum * (1 / std::sqrt(sum.squaredNorm() + 1e-12F));
    }
  }
  return all;
}

}  // namespace

feature_group region_features(const simple_graph& graph, std::uint64_t seed, const monitor& run) {
  const pair_folds folds(seed, hiding_purpose::regions, 1.0 / region_folds);
  const std::vector<std::uint8_t> of_entries = folds_of_entries(graph, folds, run.quiet());
  const auto found = std::make_shared<const std::vector<buffer<direction>>>(
      run.map("regions", folds.count(), [&](std::size_t fold) {
        return directions(graph.lists(), of_entries, fold, random_stream(seed, fold), run);
      }));

  feature_group group;
  const auto angle = group.add({"angle of the regions", 0.01F});
  group.fill = [=, domain = graph.domain()](const pair_block& block, Eigen::Ref<float_matrix> out) {
    block.for_each([&](Index at, vertex_id i, vertex_id j) {
      const vertex_pair cell = cell_of(domain, {i, j});
      const buffer<direction>& all = (*found)[folds.fold_of(cell.u, cell.v)];
      out(angle, at) = 1 - vector_of(all[i]).dot(vector_of(all[j]));
    });
  };
  return group;
}

}  // namespace edgeprob::detail
