#pragma once

#include "support/monitor.hpp"
#include "support/random.hpp"

#include <edgeprob/simple_graph.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace edgeprob::detail {

/// Who hides pairs. A fit that is being scored on hidden pairs hides others to tune itself, and the two
/// choices must be independent.
enum class hiding_purpose : std::uint64_t { tuning = 0x100000000, scoring, learning, regions };

/// A random division of all pairs, edges or not, into folds of equal chance. Nothing is stored.
class pair_folds {
 public:
  static constexpr std::size_t usual_count = 10;

  pair_folds(std::uint64_t seed, hiding_purpose purpose, double share = 1.0 / usual_count)
      : key_(random_stream(seed, static_cast<std::uint64_t>(purpose))()), share_(share), folds_(1 / share) {}

  /// The number of whole folds.
  std::size_t count() const noexcept { return static_cast<std::size_t>(folds_ + 1e-9); }

  /// The share of the pairs that is left when one fold is hidden.
  float kept() const noexcept { return static_cast<float>(1 - share_); }

  /// A probability in a graph without a fold, as one in the whole graph.
  float restored(float probability) const noexcept { return std::clamp(probability / kept(), 0.0F, 1.0F); }

  /// For the cell (i, j): see pair_block.hpp.
  std::size_t fold_of(std::size_t i, std::size_t j) const {
    return static_cast<std::size_t>(random_stream(key_, (i << 32U) | j).uniform() * folds_);
  }

  /// The graph in which the pairs of the fold are absent.
  simple_graph without(const simple_graph& graph, std::size_t fold) const;

  /// The graph in which they are unobserved, which takes memory for each of them.
  simple_graph with_unobserved(const simple_graph& graph, std::size_t fold) const;

  /// The cells of the fold's edges.
  std::vector<vertex_pair> edges_in(const simple_graph& graph, std::size_t fold) const;

  /// How many folds are expected to hide `wanted` of `available` things: from 1 to count().
  std::size_t folds_to_hide(double wanted, double available) const;

 private:
  std::uint64_t key_;
  double share_;
  double folds_;
};

}  // namespace edgeprob::detail
