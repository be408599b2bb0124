// A column's counts differ from those on the whole graph only by a few anchors: j's neighbours, j itself,
// and the vertices that jump in it. They are tallied in bytes, for all lanes at once.

#include "kernels/sparse_columns.hpp"

#include "kernels/bits.hpp"
#include "kernels/cutoff.hpp"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sparse_columns.cpp"
#include <hwy/foreach_target.h>

#include "kernels/anchors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace edgeprob::detail::HWY_NAMESPACE {
namespace {

constexpr std::size_t distance_count = most_sparse_count + 2;

template <class T>
struct alignas(64) by_lane : std::array<T, tile_side> {};

class column_sweep {
 public:
  column_sweep(const lane_tile& lanes, const sparse_survey& survey, const tile_request& request,
               std::size_t first_column)
      : lanes_(lanes),
        survey_(survey),
        tile_(survey.tiles[lanes.vertices().first / tile_side]),
        request_(request),
        column_(lanes),
        jumping_(std::ranges::lower_bound(tile_.jumping, key(first_column, 0))),
        own_jumps_(tile_.own_jumps.lower_bound(key(first_column, 0))) {
    for (const int size : request.sizes) {
      int distance = 0;
      const auto too_few = [&](std::uint16_t count) { return count <= size; };
      while (std::any_of(within(distance), within(distance) + lanes.vertices().size(), too_few)) ++distance;
      reach_of_.push_back(distance + 1);
    }
    reach_ = reach_of_.back();
    lowest_ = reach_ + 1;
    for (int distance = 0; distance <= reach_; ++distance) reset(distance);
  }

  /// Writes the lanes' values for column j, one size every tile_area floats.
  void run(std::size_t j, float* out) {
    column_.select(j);
    request_.leave_out ? count_leaving_out(j) : count_classically();
    for (std::size_t s = 0; s < request_.sizes.size(); ++s) write(s, out + s * tile_area);
    for (; lowest_ <= reach_; ++lowest_) reset(lowest_);
  }

 private:
  using key = std::pair<std::uint16_t, std::uint16_t>;

  const std::uint16_t* within(int distance) const { return &tile_.within[distance * tile_side]; }
  by_lane<std::uint16_t>& counts(int distance) { return counts_[distance + 1]; }
  by_lane<std::uint16_t>& edges(int distance) { return edges_[distance + 1]; }

  HWY_INLINE void reset(int distance) {
    std::copy_n(within(distance), tile_side, counts(distance).begin());
    edges(distance) = {};
  }

  template <bool Joined>
  HWY_INLINE void tally(moved_distances moved, std::size_t lane) {
    const bytes d;
    const byte_vector nearer = hn::Min(moved.before, moved.after);
    while (lowest_ > 0 && !settled(nearer, hn::Set(d, lowest_))) --lowest_;
    for (int distance = lowest_, reach = reach_; distance <= reach; ++distance) {
      const byte_vector most = hn::Set(d, distance);
      const byte_vector minus_after = hn::VecFromMask(d, at_most(moved.after, most));
      const byte_vector change = hn::Sub(hn::VecFromMask(d, at_most(moved.before, most)), minus_after);
      std::uint8_t *const changes = &new_changes_[distance][lane], *const edges = &new_edges_[distance][lane];
      hn::Store(hn::Add(hn::Load(d, changes), change), d, changes);
      if (Joined) hn::Store(hn::Sub(hn::Load(d, edges), minus_after), d, edges);
    }
  }

  /// Tallies the anchor whose distances are distances_from(lane).
  template <bool Joined, class Distances>
  HWY_INLINE void take(const Distances& distances_from) {
    for (std::size_t lane = 0; lane < tile_side; lane += hn::Lanes(bytes()))
      tally<Joined>(distances_from(lane), lane);
    if (++tallied_ == INT8_MAX) carry();
  }

  /// Empties the bytes into the counts.
  void carry() {
    for (int distance = lowest_; distance <= reach_; ++distance) {
      const by_lane<std::uint8_t> changes = std::exchange(new_changes_[distance], {}),
                                  joined = std::exchange(new_edges_[distance], {});
      for (std::size_t lane = 0; lane < tile_side; ++lane)
        counts(distance)[lane] += static_cast<std::int8_t>(changes[lane]);
      for (std::size_t lane = 0; lane < tile_side; ++lane) edges(distance)[lane] += joined[lane];
    }
    tallied_ = 0;
  }

  void count_classically() {
    for (const std::size_t l : column_.neighbours()) {
      take<true>([&](std::size_t lane) HWY_ATTR {
        const byte_vector distances = column_.of_stranger(l, lane).before;
        return moved_distances{distances, distances};
      });
    }
    carry();
  }

  void count_leaving_out(std::size_t j) {
    const auto neighbours = column_.neighbours();
    for (std::size_t index = 0; index < neighbours.size(); ++index) {
      take<true>([&](std::size_t lane) HWY_ATTR { return column_.of_neighbour(index, lane); });
    }
    for (; jumping_ != tile_.jumping.end() && jumping_->first == j; ++jumping_) {
      take<false>([&](std::size_t lane) HWY_ATTR { return column_.of_stranger(jumping_->second, lane); });
    }
    take<false>([&](std::size_t lane) HWY_ATTR {
      return moved_distances{column_.of_stranger(j, lane).before, hn::Set(bytes(), far_away)};
    });
    carry();

    for (; own_jumps_ != tile_.own_jumps.end() && own_jumps_->first.first == j; ++own_jumps_) {
      for (int distance = 0; distance <= reach_; ++distance)
        counts(distance)[own_jumps_->first.second] += own_jumps_->second[distance];
      lowest_ = 0;
    }
    for_each_bit(*lanes_.joined_to(j), 0, [&](std::size_t lane) {
      const auto index =
          std::ranges::lower_bound(neighbours, lanes_.vertices().first + lane) - neighbours.begin();
      const std::uint16_t* const edge =
          &survey_.edge_counts[survey_.edge_starts[lanes_.counts().first_end(j) + index]];
      for (int distance = 0; distance <= reach_; ++distance) {
        counts(distance)[lane] = within(distance)[lane] + edge[2 * distance];
        edges(distance)[lane] = edge[2 * distance + 1];
      }
      lowest_ = 0;
    });
  }

  void write(std::size_t s, float* HWY_RESTRICT out) {
    const lanes_of<std::uint16_t> d;
    const int size = request_.sizes[s];
    auto any_edge = hn::Zero(d);
    for (std::size_t lane = 0; lane < tile_side; lane += hn::Lanes(d))
      any_edge = hn::Or(any_edge, hn::Load(d, &edges(reach_of_[s])[lane]));
    if (!any_bit(d, any_edge)) {
      std::fill_n(out, tile_side, 0.0F);
      return;
    }

    std::array<by_lane<std::uint16_t>, 4> found;
    for (std::size_t lane = 0; lane < tile_side; lane += hn::Lanes(d)) {
      auto inside = hn::Zero(d), inside_edges = inside, reached = hn::Set(d, size), reached_edges = inside;
      for (int distance = reach_of_[s];; --distance) {
        const auto count = hn::Load(d, &counts(distance)[lane]);
        const auto short_of = hn::Lt(count, hn::Set(d, size));
        if (hn::AllTrue(d, short_of)) break;
        reached = hn::IfThenElse(short_of, reached, count);
        reached_edges = hn::IfThenElse(short_of, reached_edges, hn::Load(d, &edges(distance)[lane]));
        inside = hn::IfThenElse(short_of, inside, hn::Load(d, &counts(distance - 1)[lane]));
        inside_edges = hn::IfThenElse(short_of, inside_edges, hn::Load(d, &edges(distance - 1)[lane]));
      }
      hn::Store(inside, d, &found[0][lane]), hn::Store(inside_edges, d, &found[1][lane]);
      hn::Store(reached, d, &found[2][lane]), hn::Store(reached_edges, d, &found[3][lane]);
    }
    for (std::size_t lane = 0; lane < tile_side; ++lane) {
      const auto get = [&](std::size_t field) -> float { return found[field][lane]; };
      out[lane] = cutoff{static_cast<float>(size), get(0), get(1), get(2), get(3)}.estimate();
    }
  }

  const lane_tile& lanes_;
  const sparse_survey& survey_;
  const sparse_survey::tile& tile_;
  const tile_request& request_;
  column_repair column_;
  decltype(tile_.jumping.cbegin()) jumping_;
  decltype(tile_.own_jumps.cbegin()) own_jumps_;
  std::vector<int> reach_of_;  // by size
  int reach_ = 0;
  int lowest_ = 0;  // the counts of nearer distances are still those of the whole graph
  int tallied_ = 0;
  std::array<by_lane<std::uint8_t>, distance_count> new_changes_ = {};
  std::array<by_lane<std::uint8_t>, distance_count> new_edges_ = {};
  std::array<by_lane<std::uint16_t>, distance_count + 1> counts_ = {};  // from the distance -1
  std::array<by_lane<std::uint16_t>, distance_count + 1> edges_ = {};
};

}  // namespace

void sweep_columns(const lane_tile& lanes, const sparse_survey& survey, index_range column_tiles,
                   const tile_request& request, std::span<float> scratch, const tile_visitor& visit) {
  const std::span<float> by_column = scratch.first(request.floats()), by_row = scratch.last(request.floats());
  column_sweep sweep(lanes, survey, request, column_tiles.first * tile_side);
  for (std::size_t tile = column_tiles.first; tile < column_tiles.last; ++tile) {
    const index_range columns = tile_range(tile, lanes.counts().graph().vertex_count());
    for (std::size_t c = 0; c < columns.size(); ++c) sweep.run(columns.first + c, &by_column[c * tile_side]);
    for (std::size_t layer = 0; layer < by_row.size(); layer += tile_area) {
      transpose_tile(&by_column[layer], tile_side, &by_row[layer], tile_side);
    }
    visit({lanes.vertices().first / tile_side, tile, by_row});
  }
}

}  // namespace edgeprob::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace edgeprob::detail {

HWY_EXPORT(sweep_columns);

void sweep_columns(const lane_tile& lanes, const sparse_survey& survey, index_range column_tiles,
                   const tile_request& request, std::span<float> scratch, const tile_visitor& visit) {
  HWY_DYNAMIC_DISPATCH(sweep_columns)(lanes, survey, column_tiles, request, scratch, visit);
}

}  // namespace edgeprob::detail
#endif
