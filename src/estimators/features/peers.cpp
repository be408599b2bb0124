#include "estimators/features/peers.hpp"

#include "estimators/features/peer_table.hpp"
#include "estimators/features/shared_partners.hpp"
#include "numerics/degrees.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

namespace edgeprob::detail {
namespace {

constexpr std::size_t few_candidates = 4 * most_peers;

/// A vertex with more edges keeps just its few nearest candidates. One edge hardly changes their order, and
/// to look further for each would take cubic time on a large clique.
constexpr std::size_t most_exact_degree = 128;

/// A vertex that may be a peer once an edge is left out. Its likeness is the cosine of the two rows, times
/// the root of the degree of the vertex that it is like.
struct candidate {
  vertex_id vertex;
  float likeness;
  float less_one;    ///< If the edge led to one of the partners that they share.
  float as_the_end;  ///< If the edge led to the candidate itself, whose degree is then lower.

  float highest() const { return std::max(likeness, as_the_end); }
};

/// The peers of one side's vertices by their shared partners.
class structural_peers {
 public:
  structural_peers(const graph_side& side, const float_column& degrees, const monitor& run)
      : side_(side),
        table_(side),
        degrees_(degrees),
        scales_(degrees.max(1.0F).sqrt().inverse()),
        candidates_(side.graph.vertex_count()) {
    const shared_partners shared(side, side);
    run.for_ranges("similar vertices", side.vertices.size(), pair_block::height, [&](index_range part) {
      const pair_block panel({side.vertices.first + part.first, side.vertices.first + part.last},
                             side.vertices);
      buffer<float> counts = shared.observed(panel), scales = shared.scales(panel);
      for (std::size_t v = panel.rows().first; v < panel.rows().last; ++v)
        choose(v, panel.row(counts.data(), v), panel.row(scales.data(), v));
    });
    table_.index();
  }

  /// With the likeness as a cosine.
  std::vector<peer_vote> votes(const pair_block& block, bool of_rows) const {
    std::vector<peer_vote> all = table_.votes(block, of_rows);
    block.for_each([&](std::size_t at, Index i, Index j) { all[at].nearest *= scales_[of_rows ? i : j]; });
    std::vector<float> likeness;
    block.for_each_in(of_rows ? side_.edges() : side_.graph.lists_into(),
                      [&](std::size_t at, std::size_t i, std::size_t j) {
                        all[at] = of_rows ? vote_without(i, j, likeness) : vote_without(j, i, likeness);
                      });
    return all;
  }

 private:
  void choose(std::size_t vertex, std::span<float> counts, std::span<const float> scales) {
    const std::size_t first = side_.vertices.first;
    counts[vertex - first] = 0;
    std::vector<candidate> all;
    for (std::size_t k = 0; k < counts.size(); ++k) {
      if (counts[k] == 0) continue;
      const auto other = static_cast<vertex_id>(first + k);
      const float unit = scales[k] * scales_[other], likeness = counts[k] * unit;
      const bool is_end = is_triangular(side_.graph.domain()) && table_.joins(vertex, other);
      all.push_back({other, likeness, (counts[k] - 1) * unit,
                     is_end ? counts[k] * scales[k] * scale_without_an_edge(other) : likeness});
      counts[k] = likeness;
    }
    table_.choose(vertex, counts);
    candidates_[vertex] = needed(vertex, std::move(all));
  }

  /// Those that are a peer, or the cutoff, without some edge of the vertex.
  std::vector<candidate> needed(std::size_t vertex, std::vector<candidate> all) const {
    std::vector<float> likeness(all.size());
    std::ranges::transform(all, likeness.begin(), &candidate::less_one);
    std::erase_if(all, [least = peer_cutoff(likeness)](const candidate& c) { return c.highest() < least; });
    if (all.size() <= few_candidates) return all;
    std::ranges::sort(all, std::greater(), &candidate::highest);
    if (side_.edges()[vertex].size() > most_exact_degree) return {all.begin(), all.begin() + few_candidates};

    // That bound is weak for a vertex of few edges beside a hub. So each edge marks what it needs, from the
    // top.
    std::vector<bool> marked(all.size());
    std::vector<std::pair<float, std::size_t>> seen;
    for (const std::size_t partner : side_.edges()[vertex]) {
      seen.clear();
      for (std::size_t k = 0, whole = 0; k < all.size() && whole <= most_peers; ++k) {
        const float value = likeness_without(all[k], partner);
        if (value > 0) seen.emplace_back(value, k);
        whole += static_cast<std::size_t>(value == all[k].highest());
      }
      const auto last = seen.begin() + static_cast<std::ptrdiff_t>(std::min(seen.size(), most_peers + 1));
      std::nth_element(seen.begin(), last, seen.end(), std::greater());
      std::for_each(seen.begin(), last, [&](const auto& entry) { marked[entry.second] = true; });
    }
    std::vector<candidate> kept;
    for (std::size_t k = 0; k < all.size(); ++k)
      if (marked[k]) kept.push_back(all[k]);
    return kept;
  }

  float scale_without_an_edge(std::size_t vertex) const {
    return 1 / std::sqrt(std::max(degrees_[static_cast<Index>(vertex)] - 1, 1.0F));
  }

  float likeness_without(const candidate& other, std::size_t partner) const {
    if (other.vertex == partner) return other.as_the_end;
    return table_.joins(other.vertex, partner) ? other.less_one : other.likeness;
  }

  peer_vote vote_without(std::size_t vertex, std::size_t partner, std::vector<float>& likeness) const {
    const std::vector<candidate>& all = candidates_[vertex];
    likeness.resize(2 * all.size());
    const std::span<float> values(likeness.data(), all.size()),
        ordered(likeness.data() + all.size(), all.size());
    peer_weigher weigh;
    for (std::size_t k = 0; k < all.size(); ++k) {
      values[k] = likeness_without(all[k], partner);
      weigh.nearest = std::max(weigh.nearest, values[k]);
    }
    std::ranges::copy(values, ordered.begin());
    weigh.cutoff = peer_cutoff(ordered);

    peer_vote vote{.joined = {}, .observed = {}, .nearest = weigh.nearest * scale_without_an_edge(vertex)};
    for (std::size_t k = 0; k < all.size(); ++k) {
      const peer_weights weight = weigh(values[k]);
      if (table_.joins(all[k].vertex, partner)) vote.joined += weight;
      if (!table_.skips(all[k].vertex, partner)) vote.observed += weight;
    }
    return vote;
  }

  graph_side side_;
  peer_table table_;
  float_column degrees_;
  float_column scales_;
  std::vector<std::vector<candidate>> candidates_;
};

}  // namespace

feature_group peer_features(const simple_graph& graph, const monitor& run) {
  const expected_degrees degrees(graph);
  const auto rows = std::make_shared<const structural_peers>(row_side(graph), degrees.out, run);
  const auto columns = is_triangular(graph.domain())
                           ? rows
                           : std::make_shared<const structural_peers>(column_side(graph), degrees.in, run);

  feature_group group;
  const auto wide = group.add_ends("wide peers", 0.06F), narrow = group.add_ends("narrow peers", 0.06F),
             joined = group.add_ends("joined peers", 0.03F), nearest = group.add_ends("nearest peer", 0.2F);
  group.fill = [=](const pair_block& block, Eigen::Ref<float_matrix> out) {
    for (const auto end : {&feature_group::end_slots::first, &feature_group::end_slots::second}) {
      const bool of_rows = end == &feature_group::end_slots::first;
      const std::vector<peer_vote> votes = (of_rows ? rows : columns)->votes(block, of_rows);
      for (Index at = 0; at < out.cols(); ++at) {
        const peer_vote& vote = votes[at];
        const peer_weights shares = vote.shares();
        out(wide.*end, at) = shares.wide;
        out(narrow.*end, at) = shares.narrow;
        out(joined.*end, at) = vote.nearest * vote.nearest * vote.nearest * vote.joined.wide;
        out(nearest.*end, at) = vote.nearest;
      }
    }
  };
  return group;
}

}  // namespace edgeprob::detail
