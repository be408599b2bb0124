// A sparse graph sums x over its neighbour lists. A dense one tabulates the 256 subset sums of each 8 entries
// of x, and then adds one table entry for each byte of the bit matrix (the method of Four Russians).

#include "numerics/adjacency_product.hpp"

#include "support/bits.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

namespace edgeprob::detail {

adjacency_product::adjacency_product(const simple_graph& graph) : graph_(graph) {
  const std::size_t n = graph.vertex_count();
  const std::size_t words = divide_up(n, 64);
  // For each word, a row costs 8 look-ups and the tables about 1000.
  if (graph.lists().size() <= words * (8 * n + 1000)) return;
  require_memory(words * n * sizeof(std::uint64_t), "products with the adjacency matrix");
  strips_ = buffer<std::uint64_t>(words * n);
  for (std::size_t v = 0; v < n; ++v) {
    std::vector<std::uint64_t> row(words);
    set_bits(graph.neighbours(v), row.data());
    for (std::size_t w = 0; w < words; ++w) strips_[w * n + v] = row[w];
  }
}

void adjacency_product::operator()(std::span<const double> x, std::span<double> y) const {
  const std::size_t n = graph_.vertex_count();
  std::vector<double> padded(strips_.empty() ? 0 : round_up(n, 64));
  if (!padded.empty()) std::ranges::copy(x, padded.begin());

  const auto sum = [&](index_range rows) {
    strips_.empty() ? sum_lists(rows, x.data(), y.data()) : sum_bits(rows, padded.data(), y.data());
  };
  if (graph_.edge_count() < 100'000)
    sum({0, n});
  else
    monitor().for_ranges("product", n, 1024, sum);
}

void adjacency_product::sum_lists(index_range rows, const double* x, double* y) const {
  if (rows.size() == 0) return;
  // Where x outgrows the cache, its entries are fetched ahead along the lists, which lie end to end.
  constexpr std::ptrdiff_t ahead = 64;
  const bool fetches = graph_.vertex_count() > (std::size_t{1} << 17U);
  const vertex_id* const end = std::to_address(graph_.neighbours(rows.last - 1).end());
  const auto at = [&](const vertex_id& entry) {
    if (fetches && end - &entry > ahead) __builtin_prefetch(x + (&entry)[ahead]);
    return x[entry];
  };
  for (std::size_t v = rows.first; v < rows.last; ++v) {
    const auto neighbours = graph_.neighbours(v);
    std::array<double, 4> sums{};
    std::size_t i = 0;
    for (; i + 4 <= neighbours.size(); i += 4)
      for (std::size_t lane = 0; lane < 4; ++lane) sums[lane] += at(neighbours[i + lane]);
    for (; i < neighbours.size(); ++i) sums[0] += at(neighbours[i]);
    y[v] = (sums[0] + sums[1]) + (sums[2] + sums[3]);
  }
}

void adjacency_product::sum_bits(index_range rows, const double* x, double* y) const {
  const std::size_t n = graph_.vertex_count();
  std::fill(y + rows.first, y + rows.last, 0.0);
  std::array<std::array<double, 256>, 8> tables{};
  for (std::size_t w = 0; w * 64 < n; ++w) {
    for (std::size_t byte = 0; byte < 8; ++byte) {
      double* sums = tables[byte].data();
      for (std::size_t bit = 0, half = 1; bit < 8; ++bit, half *= 2) {
        const double entry = x[w * 64 + byte * 8 + bit];
        for (std::size_t low = 0; low < half; ++low) sums[half + low] = sums[low] + entry;
      }
    }
    const std::uint64_t* strip = strips_.data() + w * n;
    for (std::size_t v = rows.first; v < rows.last; ++v) {
      const auto part = [&, word = strip[v]](std::size_t byte) {
        return tables[byte][(word >> (8 * byte)) & 255U];
      };
      y[v] += ((part(0) + part(1)) + (part(2) + part(3))) + ((part(4) + part(5)) + (part(6) + part(7)));
    }
  }
}

}  // namespace edgeprob::detail
