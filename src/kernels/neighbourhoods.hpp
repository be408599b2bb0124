#pragma once

// The engine of neighbourhood smoothing: one-sided estimates for all pairs, tile by tile.

#include "kernels/counting.hpp"
#include "kernels/distances.hpp"
#include "kernels/estimate_tile.hpp"
#include "support/monitor.hpp"

#include <edgeprob/simple_graph.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace edgeprob::detail {

class neighbourhoods {
 public:
  enum class access { by_tiles, by_rows_too };

  /// Measures the distances. No size asked for later may exceed `largest_size`, which is at most n - 2.
  neighbourhoods(const simple_graph& graph, int largest_size, access kind, monitor run);

  /// What the engine itself holds while it works on that many sizes.
  static std::size_t bytes(const simple_graph& graph, int largest_size, std::size_t sizes, access kind);

  /// The most tiles that for_each_tile() ever has delivered without their mirror images.
  static std::size_t most_unmatched_tiles(const simple_graph& graph, int largest_size, access kind);

  /// Tiles are of this graph, whose vertex p is the caller's order()[p]. With row access the two agree.
  const simple_graph& graph() const noexcept { return graph_; }
  std::span<const std::uint16_t> order() const noexcept { return order_; }

  /// Visits every tile once, from many threads.
  void for_each_tile(std::string_view stage, const tile_request& request, const tile_visitor& visit) const;

  /// Visits the leave-one-out neighbourhoods of each wanted vertex, from many threads. Needs row access.
  void for_each_row(std::string_view stage, std::span<const int> sizes,
                    const std::function<bool(std::size_t)>& wanted,
                    const std::function<void(const row_moves&, const row_cutoffs&)>& visit) const;

  /// The distance from each vertex v to its sizes[v]-th nearest. Needs row access.
  std::vector<std::uint16_t> nearest_distances(std::span<const int> sizes) const;

 private:
  struct row_scratch;

  monitor run_;
  std::vector<std::uint16_t> order_;
  simple_graph graph_;
  matrix<std::uint16_t> two_hops_;
  distance_table distances_;
};

}  // namespace edgeprob::detail
