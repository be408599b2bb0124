#pragma once

// Each vertex's peers are the few that are most like it, by any measure. What they are joined to predicts
// what it is joined to.

#include "graph/graph_side.hpp"
#include "graph/pair_block.hpp"
#include "neighbourhoods/list_probe.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

namespace edgeprob::detail {

inline constexpr std::size_t most_peers = 32;

/// A peer's two weights, or sums of them. The nearest peer has about 1.
struct peer_weights {
  float wide = 0;
  float narrow = 0;

  void operator+=(peer_weights other) {
    wide += other.wide;
    narrow += other.narrow;
  }
};

/// The likeness that the first vertex left out has: the next after the `most_peers` highest values, or 0. It
/// reorders them.
float peer_cutoff(std::span<float> likeness);

/// The powers 3 and 10 of a likeness, less those of the cutoff. So the order of the vertices breaks no ties.
struct peer_weigher {
  peer_weights operator()(float likeness) const {
    const peer_weights own = powers(likeness), least = powers(cutoff);
    return likeness > cutoff ? peer_weights{own.wide - least.wide, own.narrow - least.narrow}
                             : peer_weights{};
  }

  peer_weights powers(float likeness) const {
    const float x = likeness / nearest, cube = x * x * x;
    return {cube, cube * cube * cube * x};
  }

  float nearest = 1e-9F;
  float cutoff = 0;
};

/// What one end's peers say of a pair.
struct peer_vote {
  /// The share of those that were observed with the other end that are joined to it.
  peer_weights shares() const {
    constexpr float prior = 0.01F;
    return {joined.wide / (std::max(observed.wide, joined.wide) + prior),
            joined.narrow / (std::max(observed.narrow, joined.narrow) + prior)};
  }

  peer_weights joined;
  peer_weights observed;
  float nearest = 0;  ///< The highest likeness.
};

struct like_vertex {
  vertex_id vertex;
  float likeness;
};

/// The peers of each vertex of one side of a graph. Every sum goes by increasing peer, so a panel and a list
/// agree to the bit.
class peer_table {
 public:
  explicit peer_table(const graph_side& side);

  /// Among some other vertices of the side, in any order. Threads may choose for different vertices at once.
  void choose(std::size_t vertex, std::span<const like_vertex> others);

  /// In increasing order.
  std::span<const vertex_id> peers_of(std::size_t vertex) const {
    return std::span(choice_of(vertex).peers).first(choice_of(vertex).count);
  }

  /// For each position, the vote of the peers of its row, or else of its column. Not before the last choice.
  std::vector<peer_vote> votes(const pair_block& block, bool of_rows) const;

  /// Aimed at a partner, these hold the side's vertices that are joined to it, and those not observed with
  /// it.
  list_probe joined_probe() const { return list_probe(side_.graph.lists_into(), bits_); }
  list_probe skipped_probe() const { return list_probe(side_.graph.domain().unobserved_into()); }

 private:
  struct choice {
    peer_vote blank_vote;  ///< With every peer observed, and none joined.
    std::uint32_t count;
    std::array<vertex_id, most_peers> peers;
    std::array<peer_weights, most_peers> weights;
  };

  struct follower {
    vertex_id vertex;
    peer_weights weight;
  };

  const choice& choice_of(std::size_t vertex) const { return choices_[vertex - side_.vertices.first]; }

  /// For each vertex, those that have it as a peer, in increasing order. Only panels need them.
  const std::vector<std::vector<follower>>& followers() const;

  /// Adds `sign` times the weight of each peer that `pairs` joins to the other end, to that sum of each vote.
  void count(const pair_block& panel, bool of_rows, const neighbour_lists& pairs, float sign,
             peer_weights peer_vote::*sum, std::vector<peer_vote>& votes) const;

  /// The same for a list, with a probe that is aimed at the other end.
  void count(std::span<const vertex_pair> cells, bool of_rows, list_probe pairs, float sign,
             peer_weights peer_vote::*sum, std::vector<peer_vote>& votes) const;

  graph_side side_;
  std::optional<bit_matrix> bits_;
  buffer<choice> choices_;
  mutable std::once_flag following_;
  mutable std::vector<std::vector<follower>> followers_;
};

}  // namespace edgeprob::detail
