#include "estimators/features/peer_table.hpp"

#include <hwy/cache_control.h>

#include <functional>
#include <utility>

namespace edgeprob::detail {

float peer_cutoff(std::span<float> likeness) {
  if (likeness.size() <= most_peers) return 0;
  std::ranges::nth_element(likeness, likeness.begin() + most_peers, std::greater());
  return std::max(likeness[most_peers], 0.0F);
}

peer_table::peer_table(const graph_side& side) : side_(side), choices_(side.vertices.size()) {
  constexpr std::size_t bytes_for_each_entry = 32;
  if (bit_matrix::bytes(side.graph.vertex_count()) < bytes_for_each_entry * side.edges().size())
    bits_.emplace(side.graph.lists_into());
}

void peer_table::choose(std::size_t vertex, std::span<const like_vertex> others) {
  peer_weigher weigh;
  std::vector<float> highest;
  highest.reserve(3 * most_peers);
  for (const like_vertex& other : others) {
    if (other.likeness <= weigh.cutoff) continue;
    highest.push_back(other.likeness);
    weigh.nearest = std::max(weigh.nearest, other.likeness);
    if (highest.size() < 3 * most_peers) continue;
    weigh.cutoff = peer_cutoff(highest);
    highest.resize(most_peers + 1);
  }
  weigh.cutoff = peer_cutoff(highest);

  choice& own = choices_[vertex - side_.vertices.first];
  std::array<like_vertex, most_peers> chosen{};
  const auto last = std::ranges::copy_if(others, chosen.begin(), [&](like_vertex v) {
                      return v.likeness > weigh.cutoff;
                    }).out;
  std::ranges::sort(chosen.begin(), last, {}, &like_vertex::vertex);
  own.blank_vote.nearest = weigh.nearest;
  for (const like_vertex& peer : std::span(chosen.begin(), last)) {
    own.peers[own.count] = peer.vertex;
    own.weights[own.count] = weigh(peer.likeness);
    own.blank_vote.observed += own.weights[own.count++];
  }
}

const std::vector<std::vector<peer_table::follower>>& peer_table::followers() const {
  std::call_once(following_, [&] {
    followers_.resize(side_.graph.vertex_count());
    for (auto v = static_cast<vertex_id>(side_.vertices.first); v < side_.vertices.last; ++v)
      for (std::size_t k = 0; k < choice_of(v).count; ++k)
        followers_[choice_of(v).peers[k]].push_back({v, choice_of(v).weights[k]});
  });
  return followers_;
}

void peer_table::count(const pair_block& panel, bool of_rows, const neighbour_lists& pairs, float sign,
                       peer_weights peer_vote::*sum, std::vector<peer_vote>& votes) const {
  for (std::size_t i = panel.rows().first; i < panel.rows().last; ++i) {
    const auto add = [=, columns = panel.columns_of(i), row = panel.row(votes.data(), i).data()](
                         std::size_t j, peer_weights weight) {
      if (j < columns.last) row[j - columns.first].*sum += {sign * weight.wide, sign * weight.narrow};
      return j < columns.last;
    };
    if (of_rows) {
      const choice& own = choice_of(i);
      for (std::size_t k = 0; k < own.count; ++k)
        for (const std::size_t j : pairs[own.peers[k]])
          if (!add(j, own.weights[k])) break;
    } else {
      const std::vector<std::vector<follower>>& following = followers();
      for (const std::size_t l : pairs[i])
        for (const follower& each : following[l])
          if (!add(each.vertex, each.weight)) break;
    }
  }
}

void peer_table::count(std::span<const vertex_pair> cells, bool of_rows, list_probe pairs, float sign,
                       peer_weights peer_vote::*sum, std::vector<peer_vote>& votes) const {
  for (std::size_t at = 0; at < cells.size(); ++at) {
    const auto [i, j] = cells[at];
    const vertex_pair soon = cells[std::min(at + 4, cells.size() - 1)];
    hwy::Prefetch(&choice_of(of_rows ? soon.u : soon.v).peers[most_peers / 2]);
    hwy::Prefetch(&choice_of(of_rows ? soon.u : soon.v).peers.back());
    pairs.aim_at(of_rows ? j : i);
    const choice& own = choice_of(of_rows ? i : j);
    for (std::size_t k = 0; k < own.count; ++k)
      if (pairs.holds(own.peers[k]))
        votes[at].*sum += {sign * own.weights[k].wide, sign * own.weights[k].narrow};
  }
}

std::vector<peer_vote> peer_table::votes(const pair_block& block, bool of_rows) const {
  std::vector<peer_vote> all(block.size());
  block.for_each(
      [&](std::size_t at, std::size_t i, std::size_t j) { all[at] = choice_of(of_rows ? i : j).blank_vote; });
  if (block.is_panel()) {
    const graph_side rows = of_rows ? side_ : side_.opposite();
    count(block, of_rows, rows.edges(), 1, &peer_vote::joined, all);
    count(block, of_rows, rows.unobserved(), -1, &peer_vote::observed, all);
  } else {
    count(block.cells(), of_rows, joined_probe(), 1, &peer_vote::joined, all);
    if (side_.unobserved().size() > 0)
      count(block.cells(), of_rows, skipped_probe(), -1, &peer_vote::observed, all);
  }
  return all;
}

}  // namespace edgeprob::detail
