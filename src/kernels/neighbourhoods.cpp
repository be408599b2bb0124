#include "kernels/neighbourhoods.hpp"

namespace edgeprob::detail {
namespace {

kernel_plan plan_for(const simple_graph& graph, int largest_size, neighbourhoods::access kind) {
  return plan_kernels(graph, largest_size,
                      kind == neighbourhoods::access::by_tiles ? sparse_count_limit(graph) : -1);
}

/// The dense rows go first, and by the x-th of t tiles x (t - x) are waiting.
std::size_t most_unmatched_tiles(std::size_t dense_tiles, std::size_t tiles) {
  const std::size_t worst = std::min(dense_tiles, tiles / 2);
  const std::size_t sparse =
      dense_tiles < tiles ? sparse_kernel::most_unmatched_tiles(tiles - dense_tiles) : 0;
  return worst * (tiles - worst) + std::min(dense_tiles, thread_count()) * tiles + sparse;
}

}  // namespace

neighbourhoods::neighbourhoods(const simple_graph& graph, int largest_size, access kind, monitor run)
    : neighbourhoods(graph, plan_for(graph, largest_size, kind), std::move(run)) {}

neighbourhoods::neighbourhoods(const simple_graph& graph, kernel_plan plan, monitor run)
    : run_(std::move(run)), plan_(std::move(plan)), graph_(renumbered(graph, plan_)) {
  if (plan_.dense_tiles > 0) dense_.emplace(graph_, plan_.dense_tiles, run_);
  if (!plan_.all_dense()) sparse_.emplace(graph_, plan_, run_);
}

std::size_t neighbourhoods::bytes(const simple_graph& graph, int largest_size, access kind,
                                  std::initializer_list<pass> passes) {
  const std::size_t n = graph.vertex_count();
  constexpr std::size_t worth_planning = 3000;  // below this, a looser bound refuses nobody
  const kernel_plan plan = plan_for(graph, largest_size, n < worth_planning ? access::by_rows_too : kind);
  const std::size_t sparse = plan.all_dense() ? 0 : sparse_kernel::bytes(graph, plan) + n * n / 8;
  std::size_t peak = 0;
  for (const pass& each : passes) {
    const std::size_t dense =
        plan.dense_tiles == 0 ? 0 : dense_kernel::bytes(n, plan.dense_tiles, each.sizes);
    const std::size_t waiting =
        most_unmatched_tiles(plan.dense_tiles, tile_count(n)) * tile_area * each.waiting;
    const std::size_t stored = graph.pair_count() * each.stored;
    const bool together = dense_kernel::keeps_counts(n, plan.dense_tiles);
    peak = std::max(
        peak, waiting + (together ? dense + stored
                                  : std::max(dense, stored + distance_table::bytes(n, plan.dense_tiles))));
  }
  return sparse + peak;
}

void neighbourhoods::for_each_tile(std::string_view stage, const tile_request& request,
                                   const tile_visitor& visit) const {
  if (dense_) dense_->for_each_tile(stage, request, run_, visit);
  if (sparse_) sparse_->for_each_tile(stage, request, run_, visit);
}

}  // namespace edgeprob::detail
