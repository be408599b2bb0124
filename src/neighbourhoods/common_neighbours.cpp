// A sparse graph walks its paths. A crowded one takes the method of Four Russians, with one lane for each row
// of a panel: for every 4 vertices k, tabulate what each of their 16 subsets adds to each row's sum. A column
// then adds one table entry for each 4 bits of its own.

#include "neighbourhoods/common_neighbours.hpp"

#include "neighbourhoods/list_probe.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "neighbourhoods/common_neighbours.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace edgeprob::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t lanes = pair_block::height;
constexpr std::size_t table_size = 16 * lanes;

/// Fills the 16 tables of one word of vertices. Returns the vertices that any of the rows has.
std::uint64_t tabulate(const std::uint32_t* members, const std::uint32_t* weights, std::uint32_t* tables) {
  const hn::CappedTag<std::uint32_t, lanes> d;
  std::uint64_t joined = 0;
  for (std::size_t b = 0; b < 64; ++b) {
    joined |= std::uint64_t{members[b] != 0} << b;
    std::uint32_t* table = tables + b / 4 * table_size;
    const std::size_t half = lanes << (b % 4);
    for (std::size_t lane = 0; lane < lanes; lane += hn::Lanes(d)) {
      const auto own_bit = hn::Shl(hn::Set(d, 1), hn::Iota(d, lane));
      const auto added =
          hn::IfThenElseZero(hn::TestBit(hn::Set(d, members[b]), own_bit), hn::Set(d, weights[b]));
      for (std::size_t at = lane; at < half; at += lanes)
        hn::Store(hn::Add(hn::Load(d, table + at), added), d, table + half + at);
    }
  }
  return joined;
}

/// members[k] has a bit for each row that has k. The sums lie column by column.
void add_common(std::span<const std::uint32_t> members, const std::uint32_t* weights, const bit_matrix& bits,
                index_range columns, std::uint32_t* sums) {
  const hn::CappedTag<std::uint32_t, lanes> d;
  buffer<std::uint32_t> storage(16 * table_size);
  std::uint32_t* const tables = storage.data();
  const std::uint64_t* const matrix = bits.row(columns.first).data();
  const std::size_t words = bits.row(0).size();
  for (std::size_t word = 0; word * 64 < members.size(); ++word) {
    const std::uint64_t joined = tabulate(&members[word * 64], weights + word * 64, tables);
    if (joined == 0) continue;
    for (std::size_t c = 0; c < columns.size(); ++c) {
      const std::uint64_t common = matrix[c * words + word] & joined;
      if (common == 0) continue;
      for (std::size_t lane = 0; lane < lanes; lane += hn::Lanes(d)) {
        auto sum = hn::Load(d, sums + c * lanes + lane);
        for (std::size_t nibble = 0; nibble < 16; ++nibble) {
          const std::size_t subset = (common >> (4 * nibble)) & 15U;
          sum = hn::Add(sum, hn::Load(d, tables + nibble * table_size + subset * lanes + lane));
        }
        hn::Store(sum, d, sums + c * lanes + lane);
      }
    }
  }
}

}  // namespace edgeprob::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace edgeprob::detail {

HWY_EXPORT(add_common);

namespace {

double largest_sum(const neighbour_lists& lists, std::span<const float> weights) {
  double largest = 0;
  for (std::size_t i = 0; i < lists.vertex_count(); ++i) {
    double sum = 0;
    for (const vertex_id k : lists[i]) sum += weights[k];
    largest = std::max(largest, sum);
  }
  return largest;
}

}  // namespace

common_neighbours::common_neighbours(neighbour_lists of_rows, neighbour_lists of_columns,
                                     neighbour_lists into_columns, index_range rows, index_range columns,
                                     std::span<const float> weights)
    : of_rows_(std::move(of_rows)),
      of_columns_(std::move(of_columns)),
      into_columns_(std::move(into_columns)),
      unit_(std::ldexp(1.0F, std::ilogb(1 + largest_sum(of_rows_, weights)) - 30)),
      weights_(round_up(weights.size(), 64)) {
  std::ranges::transform(weights, weights_.begin(),
                         [&](float w) { return static_cast<std::uint32_t>(w / unit_); });
  if (is_crowded(of_rows_, into_columns_, rows, columns)) column_bits_.emplace(of_columns_);
}

bool common_neighbours::is_crowded(const neighbour_lists& of_rows, const neighbour_lists& into_columns,
                                   index_range rows, index_range columns) {
  std::size_t paths = 0;
  for (std::size_t i = rows.first; i < rows.last; ++i)
    for (const std::size_t k : of_rows[i]) paths += into_columns[k].size();
  return paths > rows.size() * columns.size() * (2 + of_rows.vertex_count() / 400);
}

void common_neighbours::intersect(std::span<const vertex_pair> cells, std::uint32_t* sums) const {
  list_probe in_row(of_rows_), in_column(of_columns_, column_bits_);
  for (const auto& [i, j] : cells) {
    const bool by_column = column_bits_ || of_rows_[i].size() < of_columns_[j].size();
    list_probe& longer = by_column ? in_column : in_row;
    longer.aim_at(by_column ? j : i);
    std::uint32_t sum = 0;
    for (const vertex_id k : by_column ? of_rows_[i] : of_columns_[j])
      sum += longer.holds(k) ? weights_[k] : 0;
    *sums++ = sum;
  }
}

void common_neighbours::walk(const pair_block& panel, std::uint32_t* sums) const {
  for (std::size_t i = panel.rows().first; i < panel.rows().last; ++i) {
    const auto [first, last] = panel.columns_of(i);
    std::uint32_t* const row = panel.row(sums, i).data();
    for (const std::size_t k : of_rows_[i]) {
      const std::uint32_t weight = weights_[k];
      if (weight == 0) continue;
      for (const std::size_t j : into_columns_[k]) {
        if (j >= last) break;
        row[j - first] += weight;
      }
    }
  }
}

buffer<float> common_neighbours::evaluate(const pair_block& block) const {
  const auto value = [unit = unit_](std::uint32_t sum) {
    return static_cast<float>(static_cast<std::int32_t>(sum)) * unit;
  };
  buffer<float> values(block.size());
  if (!block.is_panel() || !column_bits_) {
    buffer<std::uint32_t> sums(block.size());
    block.is_panel() ? walk(block, sums.data()) : intersect(block.cells(), sums.data());
    std::ranges::transform(sums, values.begin(), value);
    return values;
  }

  const index_range rows = block.rows(), columns = block.columns();
  std::vector<std::uint32_t> members(weights_.size());
  for (std::size_t i = rows.first; i < rows.last; ++i)
    for (const std::size_t k : of_rows_[i]) members[k] |= 1U << (i - rows.first);
  buffer<std::uint32_t> sums(columns.size() * pair_block::height);
  HWY_DYNAMIC_DISPATCH(add_common)(members, weights_.data(), *column_bits_, columns, sums.data());
  block.for_each([&](std::size_t at, std::size_t i, std::size_t j) {
    values[at] = value(sums[(j - columns.first) * pair_block::height + i - rows.first]);
  });
  return values;
}

}  // namespace edgeprob::detail
#endif
