// Label propagation with soft labels. Each vertex starts with a random direction, and turns again and again
// to the sum of its own and its neighbours'. Vertices that are near each other, or in one group, come to
// agree, however many groups there are. That reads every edge, so each fold of the pairs has its own run
// without it.

#include "estimators/features/regions.hpp"

#include "graph/pair_folds.hpp"

#include <array>
#include <memory>

namespace edgeprob::detail {
namespace {

constexpr int rounds = 8;

using direction = std::array<float, 16>;

auto vector_of(const direction& values) { return Eigen::Vector<float, 16>::Map(values.data()); }
auto vector_of(direction& values) { return Eigen::Vector<float, 16>::Map(values.data()); }

/// A vertex without edges has none.
buffer<direction> directions(const simple_graph& graph, random_stream random, const monitor& run) {
  buffer<direction> all(graph.vertex_count());
  for (std::size_t v = 0; v < all.size(); ++v) {
    std::uint64_t signs = random();
    for (float& value : std::span(all[v]).first(graph.degree(v) > 0 ? all[v].size() : 0))
      value = ((signs >>= 1U) & 1U) != 0 ? 0.25F : -0.25F;
  }
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t v = 0; v < all.size(); ++v) {
      if (v % 65536 == 0) run.check();
      Eigen::Vector<float, 16> sum = vector_of(all[v]);
      for (const vertex_id neighbour : graph.neighbours(v)) sum += vector_of(all[neighbour]);
      vector_of(all[v]) = sum * (1 / std::sqrt(sum.squaredNorm() + 1e-12F));
    }
  }
  return all;
}

}  // namespace

feature_group region_features(const simple_graph& graph, std::uint64_t seed, const monitor& run) {
  const pair_folds folds(seed, hiding_purpose::regions, 1.0 / region_folds);
  const auto found = std::make_shared<const std::vector<buffer<direction>>>(
      run.map("regions", folds.count(), [&](std::size_t fold) {
        return directions(folds.without(graph, fold), random_stream(seed, fold), run);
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
