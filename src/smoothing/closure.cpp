// Scores go into bins about 1% wide, so the isotonic fit needs only a histogram, and a pair only a look-up.

#include "smoothing/closure.hpp"

#include "kernels/common_neighbours.hpp"
#include "smoothing/isotonic.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <mutex>
#include <utility>

namespace edgeprob::detail {
namespace {

static_assert(common_neighbour_rows == panel::height);

// A score's bin is its exponent as a float, and the first 6 bits of its mantissa. Bin 0 is for 0 alone.
constexpr unsigned dropped_bits = 23 - 6;
constexpr std::uint32_t bin_of_half = std::bit_cast<std::uint32_t>(0.5F) >> dropped_bits;
constexpr std::size_t bin_count = 33 * 64;

std::uint16_t bin_of(std::uint32_t score) {
  const float value = std::max(static_cast<float>(static_cast<std::int32_t>(score)), 0.5F);
  return static_cast<std::uint16_t>((std::bit_cast<std::uint32_t>(value) >> dropped_bits) - bin_of_half);
}

double score_of(std::uint32_t bin) {
  return bin == 0 ? 0 : std::bit_cast<float>((bin + bin_of_half) << dropped_bits);
}

std::size_t triangle(std::size_t i) { return i * (i - 1) / 2; }

/// As fine as they can be while every score stays below 2^31. A vertex of degree 1 is no common neighbour.
std::vector<std::uint32_t> fixed_point_weights(const simple_graph& graph) {
  const std::size_t n = graph.vertex_count();
  std::vector<double> inverses(n);
  for (std::size_t k = 0; k < n; ++k)
    if (graph.degree(k) > 1) inverses[k] = 1 / static_cast<double>(graph.degree(k));
  double total = 1;
  for (const double inverse : inverses) total += inverse;

  std::vector<std::uint32_t> weights(n);
  for (std::size_t k = 0; k < n; ++k)
    weights[k] = static_cast<std::uint32_t>(std::ldexp(inverses[k], 30 - std::ilogb(total)));
  return weights;
}

/// Whether a pair has so many common neighbours on average that the bit matrix finds them faster than lists.
bool is_crowded(const simple_graph& graph) {
  const std::size_t n = graph.vertex_count();
  std::size_t paths = 0;
  for (std::size_t k = 0; k < n; ++k) paths += graph.degree(k) * graph.degree(k);
  return paths > n * n * (2 + n / 400);
}

}  // namespace

std::size_t closure_surface::memory_needed(const simple_graph& graph) {
  return graph.vertex_count() * sizeof(std::uint32_t) +
         (is_crowded(graph) ? graph.pair_count() * sizeof(std::uint16_t) : 0);
}

void closure_surface::store_bins(index_range rows) {
  const buffer<std::uint32_t> scores = weigh_common_neighbours(graph_, rows, weights_);
  for (std::size_t i = rows.first; i < rows.last; ++i) {
    std::uint16_t* const bins = bins_.data() + triangle(i);
    for (std::size_t j = 0; j < i; ++j) bins[j] = bin_of(scores[j * panel::height + i - rows.first]);
  }
}

template <class Visit>
void closure_surface::for_each_bin(index_range rows, const Visit& visit) const {
  if (!bins_.empty()) {
    for (std::size_t i = rows.first; i < rows.last; ++i) {
      const std::uint16_t* const bins = bins_.data() + triangle(i);
      for (std::size_t j = 0; j < i; ++j) visit(i, j, bins[j]);
    }
    return;
  }

  std::vector<std::uint32_t> scores(rows.last);
  std::vector<std::uint16_t> reached(rows.last + 1);
  for (std::size_t i = rows.first; i < rows.last; ++i) {
    std::size_t count = 0;
    for (const std::size_t k : graph_.neighbours(i)) {
      const std::uint32_t weight = weights_[k];
      for (const std::uint16_t j : graph_.neighbours(k)) {
        if (j >= i) break;
        reached[count] = j;
        count += static_cast<std::size_t>(scores[j] == 0);
        scores[j] += weight;
      }
    }
    for (const std::size_t j : std::span(reached).first(count))
      visit(i, j, bin_of(std::exchange(scores[j], 0)));
  }
}

closure_surface::closure_surface(simple_graph graph, const monitor& run)
    : graph_(std::move(graph)), weights_(fixed_point_weights(graph_)) {
  if (is_crowded(graph_)) {
    require_memory(memory_needed(graph_), "scoring common neighbours");
    bins_ = buffer<std::uint16_t>(graph_.pair_count());
  }

  std::vector<scored_pairs> bins(bin_count);
  std::mutex adding;  // Sums of whole numbers are exact, so their order does not matter.
  run.for_ranges("common neighbours", graph_.vertex_count(), panel::height, [&](index_range rows) {
    if (!bins_.empty()) store_bins(rows);
    std::vector<std::uint64_t> counts(bin_count);  // Edges in the upper half, pairs in the lower.
    for_each_bin(rows, [&](std::size_t i, std::size_t j, std::size_t bin) {
      counts[bin] += 1 + (std::uint64_t{graph_.has_edge(i, j)} << 32U);
    });
    const std::scoped_lock lock(adding);
    for (std::size_t b = 1; b < bin_count; ++b) {
      bins[b].pairs += static_cast<std::uint32_t>(counts[b]);
      bins[b].edges += static_cast<std::uint32_t>(counts[b] >> 32U);
    }
  });

  const auto edges = static_cast<double>(graph_.edge_count());
  bins[0] = {.pairs = static_cast<double>(graph_.pair_count()), .edges = edges};
  for (std::uint32_t b = 1; b < bin_count; ++b) {
    bins[b].score = score_of(b);
    bins[0].pairs -= bins[b].pairs;
    bins[0].edges -= bins[b].edges;
  }
  // Pools grow with the graph, so that one pair counts for ever less in its own; but far more slowly than the
  // edges, so that the likeliest pairs of a sparse graph are still told apart.
  probabilities_ = isotonic_fit(bins, 4 * std::sqrt(edges));
}

panel closure_surface::evaluate(index_range rows) const {
  panel result(rows);
  const std::size_t stride = result.stride();
  float* const out = result.row(rows.first).data();
  const float* const table = probabilities_.data();
  if (bins_.empty()) std::fill_n(out, rows.size() * stride, table[0]);
  for_each_bin(rows, [=](std::size_t i, std::size_t j, std::size_t bin) {
    out[(i - rows.first) * stride + j] = table[bin];
  });
  return result;
}

}  // namespace edgeprob::detail
