#include "kernels/small_counts.hpp"

#include "kernels/tile.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/small_counts.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace edgeprob::detail::HWY_NAMESPACE {

buffer<std::uint64_t> slice_row(const std::uint16_t* counts, std::size_t vertices, std::size_t words) {
  const lanes_of<std::uint16_t> d;
  for (std::size_t k = 0; k < vertices; k += hn::Lanes(d)) {
    if (any_bit(d, hn::ShiftRight<small_counts::digits>(hn::Load(d, counts + k)))) return {};
  }
  buffer<std::uint64_t> sliced(small_counts::digits * words);
  for (std::size_t place = 0; place < small_counts::digits; ++place) {
    for (std::size_t w = 0; w < tile_count(vertices); ++w) {
      sliced[place * words + w] = word_where(d, [&](std::size_t lane) HWY_ATTR {
        return hn::TestBit(hn::Load(d, counts + w * 64 + lane), hn::Set(d, 1U << place));
      });
    }
  }
  return sliced;
}

}  // namespace edgeprob::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace edgeprob::detail {

HWY_EXPORT(slice_row);

small_counts::small_counts(const simple_graph& graph, const matrix<std::uint16_t>& two_hops,
                           const monitor& run)
    : rows_(graph.vertex_count()) {
  run.for_ranges("two-hop counts", rows_.size(), 4 * tile_side, [&](index_range rows) {
    for (std::size_t v = rows.first; v < rows.last; ++v) {
      rows_[v] = HWY_DYNAMIC_DISPATCH(slice_row)(two_hops[v], rows_.size(), graph.row(v).size());
    }
  });
}

}  // namespace edgeprob::detail
#endif
