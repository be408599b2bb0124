#include "estimators/surface.hpp"

#include "graph/pair_batches.hpp"

namespace edgeprob::detail {

std::vector<float> values_at(const surface& estimate, const simple_graph& graph,
                             std::span<const vertex_pair> cells, const monitor& run) {
  std::vector<float> result(cells.size());
  for_each_batch(graph, cells, run, "evaluating", [&](const pair_batch& batch) {
    const buffer<float> values = estimate.evaluate(batch.block);
    batch.for_each([&](std::size_t place, std::size_t at) { result[place] = values[at]; });
  });
  return result;
}

}  // namespace edgeprob::detail
