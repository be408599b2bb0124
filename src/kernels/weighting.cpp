// Bit sets say in which columns a candidate is inside or tied, and mask the additions. Nothing is ever
// subtracted: a variance that should be 0 must be exactly 0, as its square root would magnify any error.

#include "kernels/weighting.hpp"

#include "kernels/bits.hpp"

#include <algorithm>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/weighting.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace edgeprob::detail::HWY_NAMESPACE {
namespace {

/// The columns whose last place is at `distance` or beyond.
void columns_reaching(const std::uint16_t* last_distance, std::size_t words, int distance,
                      std::uint64_t* out) {
  const lanes_of<std::uint16_t> d;
  const auto least = hn::Set(d, std::clamp<int>(distance, 0, no_distance));
  for (std::size_t w = 0; w < words; ++w) {
    out[w] = ~word_where(d, [&](std::size_t lane) HWY_ATTR {
      return hn::Lt(hn::Load(d, last_distance + w * 64 + lane), least);
    });
  }
}

/// Adds a few rows at once, to load and store the sums less often.
class masked_rows {
 public:
  static constexpr std::size_t batch = 8;

  masked_rows(std::size_t words, float* inside, float* tied)
      : words_(words), inside_(inside), tied_(tied), masks_(2 * batch * words + 1) {}

  /// Where the next row's masks go: the inside columns, then the tied ones.
  std::uint64_t* next_masks() { return &masks_[2 * count_ * words_]; }

  void add(const float* row) {
    rows_[count_++] = row;
    if (count_ == batch) flush();
  }

  void flush() {
    const lanes_of<float> d;
    const std::size_t step = hn::Lanes(d);
    for (std::size_t j = 0; j < words_ * 64; j += 2 * step) {
      auto inside0 = hn::Load(d, inside_ + j), inside1 = hn::Load(d, inside_ + j + step);
      auto tied0 = hn::Load(d, tied_ + j), tied1 = hn::Load(d, tied_ + j + step);
      for (std::size_t r = 0; r < count_; ++r) {
        const std::uint64_t* const in = &masks_[2 * r * words_];
        const auto value0 = hn::Load(d, rows_[r] + j), value1 = hn::Load(d, rows_[r] + j + step);
        inside0 = hn::IfThenElse(from_bits(d, in, j), hn::Add(inside0, value0), inside0);
        inside1 = hn::IfThenElse(from_bits(d, in, j + step), hn::Add(inside1, value1), inside1);
        tied0 = hn::IfThenElse(from_bits(d, in + words_, j), hn::Add(tied0, value0), tied0);
        tied1 = hn::IfThenElse(from_bits(d, in + words_, j + step), hn::Add(tied1, value1), tied1);
      }
      hn::Store(inside0, d, inside_ + j), hn::Store(inside1, d, inside_ + j + step);
      hn::Store(tied0, d, tied_ + j), hn::Store(tied1, d, tied_ + j + step);
    }
    count_ = 0;
  }

 private:
  std::size_t words_;
  float* inside_;
  float* tied_;
  buffer<std::uint64_t> masks_;
  const float* rows_[batch] = {};
  std::size_t count_ = 0;
};

}  // namespace

void sum_over_neighbours(const row_moves& moves, std::size_t vertices, const std::uint16_t* last_distance,
                         const matrix<float>& values, float* inside, float* tied) {
  const std::size_t words = tile_count(vertices);
  std::fill_n(inside, words * 64, 0.0F);
  std::fill_n(tied, words * 64, 0.0F);
  masked_rows rows(words, inside, tied);
  std::vector<std::uint64_t> reaching(4 * words);  // for the distances m - 1, m, m + 1 and m + 2
  auto jump = moves.jumps.begin();                 // the candidates' jumps come first, in their order

  for (std::size_t index = 0; index < moves.candidates.size(); ++index) {
    const auto [l, m] = moves.candidates[index];
    if (index == 0 || m != moves.candidates[index - 1].distance) {
      for (int step = 0; step < 4; ++step)
        columns_reaching(last_distance, words, m - 1 + step, &reaching[step * words]);
    }
    std::uint64_t* HWY_RESTRICT const masks = rows.next_masks();
    const std::uint64_t *const holds = moves.holds(index), *const falls = moves.falls(index);
    for (std::size_t w = 0; w < words; ++w) {
      const auto reached = [&](const std::uint64_t* from) {
        return (falls[w] & from[w]) | (holds[w] & from[words + w]) | from[2 * words + w];
      };
      masks[w] = reached(&reaching[words]);
      masks[words + w] = reached(reaching.data()) & ~masks[w];
    }
    const auto leave_out = [&](std::size_t j) { masks[j / 64] &= ~bit(j), masks[words + j / 64] &= ~bit(j); };
    leave_out(l);
    for (; jump != moves.jumps.end() && jump->vertex == l; ++jump) leave_out(jump->column);

    std::size_t columns = 0;
    for (std::size_t w = 0; w < 2 * words; ++w) columns += std::popcount(masks[w]);
    if (columns > words) {
      rows.add(values[l]);
      continue;
    }
    const float* const row = values[l];
    for_each_bit({masks, words}, [&](std::size_t j) { inside[j] += row[j]; });
    for_each_bit({masks + words, words}, [&](std::size_t j) { tied[j] += row[j]; });
  }
  rows.flush();

  for (const auto& [l, j, from, to] : moves.jumps) {
    if (to <= last_distance[j]) (to < last_distance[j] ? inside : tied)[j] += values[l][j];
  }
}

}  // namespace edgeprob::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace edgeprob::detail {

HWY_EXPORT(sum_over_neighbours);

void sum_over_neighbours(const row_moves& moves, std::size_t vertices, const std::uint16_t* last_distance,
                         const matrix<float>& values, float* inside, float* tied) {
  HWY_DYNAMIC_DISPATCH(sum_over_neighbours)(moves, vertices, last_distance, values, inside, tied);
}

}  // namespace edgeprob::detail
#endif
