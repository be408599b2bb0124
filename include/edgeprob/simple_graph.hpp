#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace edgeprob {

/// A vertex of a simple_graph, counted from 0.
using vertex_id = std::uint32_t;

/// Two-hop counts are held in 16 bits.
inline constexpr std::size_t max_vertices = 65535;

struct vertex_pair {
  vertex_id u;
  vertex_id v;

  friend bool operator==(const vertex_pair&, const vertex_pair&) = default;
};

/// What was lost in turning a list of entries into a simple graph.
struct folding {
  std::size_t merged = 0;  ///< Entries that repeated a pair, in either direction.
  std::size_t loops = 0;
};

/// The undirected simple graph that the compiled core works on: a bit matrix with sorted neighbour lists.
/// It is immutable, and copies share their storage.
class simple_graph {
 public:
  class builder;

  simple_graph(std::size_t vertices, std::span<const vertex_pair> entries);

  std::size_t vertex_count() const noexcept { return vertices_; }
  std::size_t edge_count() const noexcept { return offsets_[vertices_] / 2; }
  std::size_t pair_count() const noexcept { return vertices_ * (vertices_ - 1) / 2; }
  double density() const noexcept {
    return vertices_ < 2 ? 0 : static_cast<double>(edge_count()) / static_cast<double>(pair_count());
  }
  folding folded() const noexcept { return folded_; }

  std::size_t degree(std::size_t v) const noexcept { return offsets_[v + 1] - offsets_[v]; }
  bool has_edge(std::size_t u, std::size_t v) const noexcept {
    return ((bits_[u * words_ + v / 64] >> (v % 64)) & 1U) != 0;
  }

  /// In increasing order.
  std::span<const std::uint16_t> neighbours(std::size_t v) const noexcept {
    return {neighbours_ + offsets_[v], degree(v)};
  }

  /// Row v of the adjacency matrix, aligned and padded with zeros to a multiple of 512 bits.
  std::span<const std::uint64_t> row(std::size_t v) const noexcept { return {bits_ + v * words_, words_}; }

 private:
  struct storage;
  simple_graph(std::shared_ptr<storage> owner, std::size_t entries, std::size_t loops);

  std::shared_ptr<const storage> owner_;
  std::size_t vertices_;
  std::size_t words_;
  const std::uint64_t* bits_;
  const std::size_t* offsets_;
  const std::uint16_t* neighbours_;
  folding folded_;
};

/// Collects entries in any order and either direction. Parallel entries merge and loops drop.
class simple_graph::builder {
 public:
  /// Throws limit_error beyond max_vertices.
  explicit builder(std::size_t vertices);

  /// Throws std::out_of_range unless both vertices are below the count.
  void add(std::size_t u, std::size_t v) {
    if (u >= vertices_ || v >= vertices_) out_of_range(u, v);
    bits_[u * words_ + v / 64] |= std::uint64_t{1} << (v % 64);
    ++entries_;
    loops_ += static_cast<std::size_t>(u == v);
  }

  /// Adds the entry (u, v) for each nonzero joined[v]: the fast way in for a row of a matrix.
  void add_row(std::size_t u, std::span<const std::uint8_t> joined);

  simple_graph build() &&;

 private:
  [[noreturn]] void out_of_range(std::size_t u, std::size_t v) const;

  std::shared_ptr<storage> owner_;
  std::size_t vertices_;
  std::size_t words_;
  std::uint64_t* bits_;
  std::size_t entries_ = 0;
  std::size_t loops_ = 0;
};

}  // namespace edgeprob
