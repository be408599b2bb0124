#include "smoothing/leave_one_out.hpp"

#include "kernels/tile_exchange.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace edgeprob::detail {
namespace {

struct as_float {
  using type = float;
  static float encode(float value) { return value; }
  static float decode(float value) { return value; }
};

/// A number in (2^-16, 1], as its distance from 1 in steps of the fourth bit of a float's fraction.
struct as_log_byte {
  using type = std::uint8_t;
  static constexpr std::uint32_t one = std::bit_cast<std::uint32_t>(1.0F);
  static constexpr unsigned dropped_bits = 19;

  static type encode(float value) {
    return std::min(255U,
                    (one + (1U << (dropped_bits - 1)) - std::bit_cast<std::uint32_t>(value)) >> dropped_bits);
  }
  static float decode(type code) { return std::bit_cast<float>(one - (std::uint32_t{code} << dropped_bits)); }
};

template <class Code>
class triangle final : public surface {
 public:
  explicit triangle(std::size_t vertices) : values_(start(vertices)) {}

  panel evaluate(index_range rows) const override {
    panel out(rows);
    for (std::size_t i = rows.first; i < rows.last; ++i) {
      const auto* const row = values_.data() + start(i);
      std::transform(row, row + i, out.row(i).begin(), [](auto code) { return Code::decode(code); });
    }
    return out;
  }

  /// Stores the mean of a tile on or below the diagonal and of its mirror image.
  void store_mean(std::span<const std::uint16_t> order, std::size_t row_tile, std::size_t column_tile,
                  const float* lower, const float* upper) {
    alignas(64) std::array<float, tile_area> mirrored;
    transpose_tile(upper, tile_side, mirrored.data(), tile_side);
    std::array<typename Code::type, tile_area> means;
    for (std::size_t e = 0; e < tile_area; ++e) means[e] = Code::encode((lower[e] + mirrored[e]) / 2);

    const index_range rows = tile_range(row_tile, order.size());
    const auto columns = order.subspan(column_tile * tile_side, tile_range(column_tile, order.size()).size());
    const bool consecutive = std::adjacent_find(columns.begin(), columns.end(),
                                                [](int a, int b) { return b != a + 1; }) == columns.end();
    for (std::size_t r = 0; r < rows.size(); ++r) {
      const std::size_t i = order[rows.first + r];
      const std::size_t count = row_tile == column_tile ? r : columns.size();
      if (consecutive && columns.front() + count <= i) {
        std::copy_n(&means[r * tile_side], count, values_.data() + start(i) + columns.front());
        continue;
      }
      for (std::size_t c = 0; c < count; ++c) {
        const std::size_t j = columns[c];
        values_[start(std::max(i, j)) + std::min(i, j)] = means[r * tile_side + c];
      }
    }
  }

 private:
  static std::size_t start(std::size_t row) { return row * (row - 1) / 2; }

  buffer<typename Code::type> values_;
};

/// Copies, for each pair, the layer of its own size.
void pick_sizes(const estimate_tile& tile, const float* by_size, std::span<const std::uint16_t> order,
                const size_choice& choice, float* out) {
  if (choice.folds == 0) {
    std::copy_n(by_size, tile_area, out);
    return;
  }
  const index_range rows = tile_range(tile.row_tile, order.size());
  const index_range columns = tile_range(tile.column_tile, order.size());
  for (std::size_t r = 0; r < rows.size(); ++r) {
    for (std::size_t c = 0; c < columns.size(); ++c) {
      const std::size_t size = choice.index(order[rows.first + r], order[columns.first + c]);
      out[r * tile_side + c] = by_size[size * tile_area + r * tile_side + c];
    }
  }
}

smoothed smooth(const neighbourhoods& engine, const size_choice& choice, bool leave_out,
                bool with_weight_squares) {
  const auto order = engine.order();
  const auto estimate = std::make_shared<triangle<as_float>>(order.size());
  const auto squares = with_weight_squares ? std::make_shared<triangle<as_log_byte>>(order.size()) : nullptr;
  tile_exchange<float> exchange((squares ? 2 : 1) * tile_area);
  engine.for_each_tile(
      "smoothing", {choice.sizes, leave_out, with_weight_squares}, [&](const estimate_tile& tile) {
        const auto pick = [&](float* out) {
          pick_sizes(tile, tile.values.data(), order, choice, out);
          if (squares) pick_sizes(tile, &tile.values[tile.values.size() / 2], order, choice, out + tile_area);
        };
        exchange.offer(tile.row_tile, tile.column_tile, pick, [&](const float* lower, const float* upper) {
          const auto [column_tile, row_tile] = std::minmax(tile.row_tile, tile.column_tile);
          estimate->store_mean(order, row_tile, column_tile, lower, upper);
          if (squares)
            squares->store_mean(order, row_tile, column_tile, lower + tile_area, upper + tile_area);
        });
      });
  return {estimate, squares};
}

}  // namespace

smoothed smooth_leaving_out(const neighbourhoods& engine, const size_choice& choice,
                            bool with_weight_squares) {
  return smooth(engine, choice, true, with_weight_squares);
}

std::shared_ptr<const surface> smooth_classically(const neighbourhoods& engine, const size_choice& choice) {
  return smooth(engine, choice, false, false).estimate;
}

std::vector<std::shared_ptr<const surface>> smooth_leaving_out(const neighbourhoods& engine,
                                                               std::span<const int> sizes) {
  std::vector<std::shared_ptr<triangle<as_float>>> each(sizes.size());
  for (auto& estimate : each) estimate = std::make_shared<triangle<as_float>>(engine.order().size());
  tile_exchange<float> exchange(sizes.size() * tile_area);
  engine.for_each_tile("smoothing", {.sizes = sizes}, [&](const estimate_tile& tile) {
    const auto copy = [&](float* out) { std::copy(tile.values.begin(), tile.values.end(), out); };
    exchange.offer(tile.row_tile, tile.column_tile, copy, [&](const float* lower, const float* upper) {
      const auto [column_tile, row_tile] = std::minmax(tile.row_tile, tile.column_tile);
      for (std::size_t s = 0; s < each.size(); ++s) {
        each[s]->store_mean(engine.order(), row_tile, column_tile, lower + s * tile_area,
                            upper + s * tile_area);
      }
    });
  });
  return {each.begin(), each.end()};
}

}  // namespace edgeprob::detail
