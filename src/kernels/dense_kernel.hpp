#pragma once

#include "kernels/counting.hpp"
#include "kernels/distances.hpp"
#include "kernels/estimate_tile.hpp"

#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace edgeprob::detail {

using row_visitor = std::function<void(const row_moves&, const row_cutoffs&)>;

/// The estimates of the rows in a graph's first tiles, pair by pair.
class dense_kernel {
 public:
  dense_kernel(const simple_graph& graph, std::size_t row_tiles, const monitor& run);

  /// Whether S is kept from one pass to the next. For a few rows of a sparse graph it is counted anew, to
  /// leave room for the other rows' results.
  static bool keeps_counts(std::size_t vertices, std::size_t row_tiles) {
    return 8 * row_tiles > tile_count(vertices);
  }

  /// With S, kept or not.
  static std::size_t bytes(std::size_t vertices, std::size_t row_tiles, std::size_t sizes);

  void for_each_tile(std::string_view stage, const tile_request& request, const monitor& run,
                     const tile_visitor& visit) const;

  /// Visits the leave-one-out neighbourhoods of each wanted vertex, from many threads.
  void for_each_row(std::string_view stage, std::span<const int> sizes, const monitor& run,
                    const std::function<bool(std::size_t)>& wanted, const row_visitor& visit) const;

  /// The distance from each vertex v to its sizes[v]-th nearest.
  std::vector<std::uint16_t> nearest_distances(std::span<const int> sizes, const monitor& run) const;

 private:
  using shared_counts = std::shared_ptr<const counted_graph>;
  struct row_scratch;

  shared_counts two_hops(const monitor& run) const;

  simple_graph graph_;
  std::size_t row_tiles_;
  shared_counts two_hops_;
  distance_table distances_;
};

}  // namespace edgeprob::detail
