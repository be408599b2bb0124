// Each loop keeps several independent sums in flight, which hides the latency of an addition.

#include "numerics/float_products.hpp"

#include "support/memory.hpp"

#include <algorithm>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numerics/float_products.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace edgeprob::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using float_lanes = hn::CappedTag<float, product_lanes>;

/// Adds the terms `ks` to four rows of the product, two vectors at a time. Past the end, the last row or
/// vector is simply computed again.
HWY_INLINE void multiply_four(const strided_floats& left, std::size_t first, index_range ks,
                              const float* right, std::size_t width, float* out) {
  const float_lanes d;
  const auto row = [&](std::size_t i) { return std::min(first + i, left.rows - 1); };
  const float *a0 = left.data + row(0) * left.row_step, *a1 = left.data + row(1) * left.row_step;
  const float *a2 = left.data + row(2) * left.row_step, *a3 = left.data + row(3) * left.row_step;
  for (std::size_t c = 0; c < width; c += 2 * hn::Lanes(d)) {
    const std::size_t next = std::min(c + hn::Lanes(d), width - hn::Lanes(d));
    const auto so_far = [&](std::size_t i, std::size_t column) HWY_ATTR {
      return ks.first == 0 ? hn::Zero(d) : hn::LoadU(d, out + row(i) * width + column);
    };
    auto s0 = so_far(0, c), s1 = so_far(1, c), s2 = so_far(2, c), s3 = so_far(3, c);
    auto t0 = so_far(0, next), t1 = so_far(1, next), t2 = so_far(2, next), t3 = so_far(3, next);
    for (std::size_t k = ks.first, at = k * left.column_step; k < ks.last; ++k, at += left.column_step) {
      const auto b = hn::LoadU(d, right + k * width + c), b_next = hn::LoadU(d, right + k * width + next);
      const auto add = [&](float a, auto& s, auto& t) HWY_ATTR {
        s = hn::MulAdd(hn::Set(d, a), b, s);
        t = hn::MulAdd(hn::Set(d, a), b_next, t);
      };
      add(a0[at], s0, t0), add(a1[at], s1, t1), add(a2[at], s2, t2), add(a3[at], s3, t3);
    }
    const auto store = [&](std::size_t i, auto s, auto t) HWY_ATTR {
      hn::StoreU(s, d, out + row(i) * width + c);
      hn::StoreU(t, d, out + row(i) * width + next);
    };
    store(0, s0, t0), store(1, s1, t1), store(2, s2, t2), store(3, s3, t3);
  }
}

void multiply_rows(const strided_floats& left, const float* right, std::size_t width, float* out) {
  constexpr std::size_t terms = 64;  // Their rows of `right` stay in the first-level cache.
  for (std::size_t k = 0; k == 0 || k < left.columns; k += terms) {
    for (std::size_t first = 0; first < left.rows; first += 4)
      multiply_four(left, first, {k, std::min(left.columns, k + terms)}, right, width, out);
  }
}

/// Rows of product_lanes go two vectors at a time, which on most targets are the whole row.
using half_lanes = hn::CappedTag<float, product_lanes / 2>;

/// Calls take(column, sum) for the vectors of the sum of some rows of x.
template <class Take>
HWY_INLINE void sum_rows(std::span<const vertex_id> rows, const float* x, const Take& take) {
  const half_lanes d;
  const std::size_t lanes = hn::Lanes(d);
  for (std::size_t c = 0; c < product_lanes; c += 2 * lanes) {
    auto s0 = hn::Zero(d), s1 = s0, t0 = s0, t1 = s0;
    const auto add = [&](std::size_t row, auto& s, auto& t) HWY_ATTR {
      s = hn::Add(s, hn::Load(d, x + row * product_lanes + c));
      t = hn::Add(t, hn::Load(d, x + row * product_lanes + c + lanes));
    };
    std::size_t i = 0;
    for (; i + 2 <= rows.size(); i += 2) add(rows[i], s0, t0), add(rows[i + 1], s1, t1);
    if (i < rows.size()) add(rows[i], s0, t0);
    take(c, hn::Add(s0, s1));
    take(c + lanes, hn::Add(t0, t1));
  }
}

void gather_rows(const neighbour_lists& lists, index_range rows, const float* x, std::size_t width,
                 float* out) {
  // One strip of each row at a time, packed and aligned, takes the least room in the cache.
  buffer<float> strip(lists.vertex_count() * product_lanes);
  for (std::size_t first = 0; first < width; first += product_lanes) {
    for (std::size_t v = 0; v < lists.vertex_count(); ++v)
      std::copy_n(x + v * width + first, product_lanes, &strip[v * product_lanes]);
    for (std::size_t v = rows.first; v < rows.last; ++v) {
      sum_rows(lists[v], strip.data(), [&](std::size_t c, auto sum) HWY_ATTR {
        hn::StoreU(sum, half_lanes(), out + v * width + first + c);
      });
    }
  }
}

void recur_rows(const neighbour_lists& lists, index_range rows, const float* scales, const float* x, float* y,
                std::span<const weighted_sum> sums) {
  const half_lanes d;
  for (std::size_t v = rows.first; v < rows.last; ++v) {
    sum_rows(lists[v], x, [&](std::size_t c, auto around) HWY_ATTR {
      const std::size_t at = v * product_lanes + c;
      const auto next = hn::MulSub(hn::Set(d, scales[v]), around, hn::Load(d, y + at));
      hn::Store(next, d, y + at);
      for (const weighted_sum& sum : sums)
        hn::Store(hn::MulAdd(hn::Set(d, sum.weight), next, hn::Load(d, sum.rows + at)), d, sum.rows + at);
    });
  }
}

}  // namespace edgeprob::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace edgeprob::detail {

HWY_EXPORT(multiply_rows);
HWY_EXPORT(gather_rows);
HWY_EXPORT(recur_rows);

void multiply_floats(const strided_floats& left, const float* right, std::size_t width, float* out) {
  HWY_DYNAMIC_DISPATCH(multiply_rows)(left, right, width, out);
}

void sum_over_neighbours(const neighbour_lists& lists, index_range rows, const float* x, std::size_t width,
                         float* out) {
  HWY_DYNAMIC_DISPATCH(gather_rows)(lists, rows, x, width, out);
}

void recur_over_neighbours(const neighbour_lists& lists, index_range rows, const float* scales,
                           const float* x, float* y, std::span<const weighted_sum> sums) {
  HWY_DYNAMIC_DISPATCH(recur_rows)(lists, rows, scales, x, y, sums);
}

}  // namespace edgeprob::detail
#endif
