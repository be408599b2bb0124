#include "estimators/features/peer_table.hpp"

#include <functional>
#include <utility>

namespace edgeprob::detail {

float peer_cutoff(std::span<float> likeness) {
  if (likeness.size() <= most_peers) return 0;
  std::ranges::nth_element(likeness, likeness.begin() + most_peers, std::greater());
  return std::max(likeness[most_peers], 0.0F);
}

peer_table::peer_table(const graph_side& side)
    : side_(side),
      blank_votes_(side.graph.vertex_count()),
      peers_(blank_votes_.size()),
      followers_(peers_.size()) {
  constexpr std::size_t bytes_for_each_entry = 256;
  if (bit_matrix::bytes(peers_.size()) < bytes_for_each_entry * side.edges().size())
    bits_.emplace(side.edges());
}

void peer_table::choose(std::size_t vertex, std::span<const float> likeness) {
  peer_weigher weigh;
  std::vector<float> highest;
  for (const float value : likeness) {
    if (value <= weigh.cutoff) continue;
    highest.push_back(value);
    weigh.nearest = std::max(weigh.nearest, value);
    if (highest.size() < 3 * most_peers) continue;
    weigh.cutoff = peer_cutoff(highest);
    highest.resize(most_peers + 1);
  }
  weigh.cutoff = peer_cutoff(highest);

  blank_votes_[vertex].nearest = weigh.nearest;
  for (std::size_t k = 0; k < likeness.size(); ++k) {
    if (likeness[k] <= weigh.cutoff) continue;
    peers_[vertex].push_back({static_cast<vertex_id>(side_.vertices.first + k), weigh(likeness[k])});
    blank_votes_[vertex].observed += peers_[vertex].back().weight;
  }
}

void peer_table::index() {
  for (vertex_id v = 0; v < peers_.size(); ++v)
    for (const peer& like : peers_[v]) followers_[like.vertex].push_back({v, like.weight});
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
      for (const peer& like : peers_[i])
        for (const std::size_t j : pairs[like.vertex])
          if (!add(j, like.weight)) break;
    } else {
      for (const std::size_t l : pairs[i])
        for (const peer& follower : followers_[l])
          if (!add(follower.vertex, follower.weight)) break;
    }
  }
}

std::vector<peer_vote> peer_table::votes(const pair_block& block, bool of_rows) const {
  std::vector<peer_vote> all(block.size());
  block.for_each([&](std::size_t at, std::size_t i, std::size_t j) {
    const auto [end, other] = of_rows ? std::pair(i, j) : std::pair(j, i);
    all[at] = blank_votes_[end];
    if (block.is_panel()) return;
    for (const auto [vertex, weight] : peers_[end]) {
      if (joins(vertex, other)) all[at].joined += weight;
      if (skips(vertex, other)) all[at].observed += {-weight.wide, -weight.narrow};
    }
  });
  const graph_side rows = of_rows ? side_ : side_.opposite();
  count(block, of_rows, rows.edges(), 1, &peer_vote::joined, all);
  count(block, of_rows, rows.unobserved(), -1, &peer_vote::observed, all);
  return all;
}

}  // namespace edgeprob::detail
