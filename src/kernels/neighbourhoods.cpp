#include "kernels/neighbourhoods.hpp"

#include "kernels/two_hops.hpp"
#include "support/pool.hpp"

#include <numeric>

namespace edgeprob::detail {

struct neighbourhoods::row_scratch {
  row_scratch(const simple_graph& graph, std::span<const int> sizes, std::size_t tile_floats)
      : gaps(graph.vertex_count()),
        moves(graph),
        cutoffs(graph.vertex_count(), sizes),
        tiles(tile_count(graph.vertex_count()) * tile_floats) {}

  /// Needs the row's tile in `gaps`.
  void solve(const neighbourhoods& engine, std::size_t row, bool leave_out) {
    engine.run_.check();
    find_moves(engine.graph_, engine.two_hops_, gaps, row, cutoffs.sizes().back(), leave_out, moves);
    find_cutoffs(engine.graph_, moves, cutoffs);
  }

  gap_rows gaps;
  row_moves moves;
  row_cutoffs cutoffs;
  buffer<float> tiles;
};

neighbourhoods::neighbourhoods(const simple_graph& graph, int, access, monitor run)
    : run_(std::move(run)),
      order_(graph.vertex_count()),
      graph_(graph),
      two_hops_(two_hop_counts(graph_, run_)),
      distances_(two_hops_, graph.vertex_count(), tile_count(graph.vertex_count()), run_) {
  std::iota(order_.begin(), order_.end(), 0);
}

std::size_t neighbourhoods::bytes(const simple_graph& graph, int, std::size_t sizes, access) {
  const std::size_t n = graph.vertex_count();
  const std::size_t tiles = tile_count(n);
  const std::size_t scratch = n * n / 4 + tiles * tile_area * (8 * sizes + 6);
  return matrix<std::uint16_t>::bytes(n, n) + distance_table::bytes(n, tiles) +
         std::min(tiles, thread_count()) * scratch;
}

std::size_t neighbourhoods::most_unmatched_tiles(const simple_graph& graph, int, access) {
  const std::size_t tiles = tile_count(graph.vertex_count());
  return tiles * tiles / 4 + tiles;
}

void neighbourhoods::for_each_tile(std::string_view stage, const tile_request& request,
                                   const tile_visitor& visit) const {
  const std::size_t n = graph_.vertex_count();
  const std::size_t floats = request.floats();
  pool<row_scratch> scratch([&] { return row_scratch(graph_, request.sizes, floats); });
  run_.for_each(stage, tile_count(n), [&](std::size_t row_tile) {
    const auto space = scratch.borrow();
    distances_.read(row_tile, space->gaps);
    const index_range rows = tile_range(row_tile, n);
    for (std::size_t i = rows.first; i < rows.last; ++i) {
      space->solve(*this, i, request.leave_out);
      for (std::size_t s = 0; s < request.sizes.size(); ++s) {
        float* const out = &space->tiles[s * tile_area + (i - rows.first) * tile_side];
        write_estimates(space->cutoffs, s, n, floats, out,
                        request.weight_squares ? out + floats / 2 : nullptr);
      }
    }
    for (std::size_t tile = 0; tile < tile_count(n); ++tile) {
      visit({row_tile, tile, {&space->tiles[tile * floats], floats}});
    }
  });
}

void neighbourhoods::for_each_row(
    std::string_view stage, std::span<const int> sizes, const std::function<bool(std::size_t)>& wanted,
    const std::function<void(const row_moves&, const row_cutoffs&)>& visit) const {
  pool<row_scratch> scratch([&] { return row_scratch(graph_, sizes, 0); });
  run_.for_ranges(stage, graph_.vertex_count(), tile_side, [&](index_range rows) {
    const auto space = scratch.borrow();
    distances_.read(rows.first / tile_side, space->gaps);
    for (std::size_t i = rows.first; i < rows.last; ++i) {
      if (!wanted(i)) continue;
      space->solve(*this, i, true);
      visit(space->moves, space->cutoffs);
    }
  });
}

std::vector<std::uint16_t> neighbourhoods::nearest_distances(std::span<const int> sizes) const {
  const std::size_t n = graph_.vertex_count();
  std::vector<std::uint16_t> nearest(n);
  pool<gap_rows> scratch([&] { return gap_rows(n); });
  run_.for_ranges("trimming", n, tile_side, [&](index_range rows) {
    const auto gaps = scratch.borrow();
    distances_.read(rows.first / tile_side, *gaps);
    for (std::size_t i = rows.first; i < rows.last; ++i) {
      nearest[i] = nearest_distance(gaps->distance[i - rows.first], n, sizes[i]);
    }
  });
  return nearest;
}

}  // namespace edgeprob::detail
