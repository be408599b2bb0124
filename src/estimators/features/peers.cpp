#include "estimators/features/peers.hpp"

#include "estimators/features/peer_table.hpp"
#include "estimators/features/shared_partners.hpp"
#include "graph/large_graphs.hpp"
#include "graph/sparse_sums.hpp"
#include "numerics/degrees.hpp"
#include "support/pool.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

namespace edgeprob::detail {
namespace {

/// One edge seldom brings a vertex from further down among the peers.
constexpr std::size_t few_candidates = 2 * most_peers;

/// A vertex with more edges looks no further than twice those. One edge hardly changes their order, and to
/// look further for each would take cubic time on a large clique.
constexpr std::size_t most_exact_degree = 128;

/// A vertex that may be a peer once an edge is left out. Its likeness is the cosine of the two rows, times
/// the root of the degree of the vertex that it is like.
struct candidate {
  vertex_id vertex;
  float likeness;
  float less_one;  ///< If the edge led to one of the partners that they share.
  float highest;   ///< If the edge led to the candidate itself, whose degree is then lower.
};

/// One thread's work on one vertex after another.
struct workspace {
  list_probe joined;
  list_probe skipped;
  std::vector<candidate> candidates = {};
  std::vector<like_vertex> likest = {};
  std::vector<float> likeness = {};
  std::vector<float> ordered = {};
};

/// The peers of one side's vertices by the partners that they share, hubs apart.
class structural_peers {
 public:
  structural_peers(const graph_side& side, const float_column& degrees, bool large, const monitor& run)
      : side_(side),
        table_(side),
        scales_(degrees.max(1.0F).sqrt().inverse()),
        scales_without_an_edge_((degrees - 1).max(1.0F).sqrt().inverse()),
        counted_((list_sizes(side.graph.lists_into()) <= static_cast<float>(hub_degree(side.graph)))
                     .cast<float>()),
        edge_votes_(side.edges().size()) {
    const shared_partners shared(side, side, counted_);
    pool<sparse_sums<float>> spreads([&] { return sparse_sums<float>(side.graph.vertex_count()); });
    run.for_ranges(
        "similar vertices", side.vertices.size(), large ? 256 : pair_block::height, [&](index_range part) {
          const index_range vertices{side.vertices.first + part.first, side.vertices.first + part.last};
          workspace work{table_.joined_probe(), table_.skipped_probe()};
          large ? choose_near(vertices, shared, *spreads.borrow(), work)
                : choose_in_rows(vertices, shared, work);
        });
  }

  /// With the likeness as a cosine.
  std::vector<peer_vote> votes(const pair_block& block, bool of_rows) const {
    std::vector<peer_vote> all = table_.votes(block, of_rows);
    block.for_each([&](std::size_t at, Index i, Index j) { all[at].nearest *= scales_[of_rows ? i : j]; });
    block.for_each_in(of_rows ? side_.edges() : side_.graph.lists_into(),
                      [&](std::size_t at, std::size_t i, std::size_t j) {
                        all[at] = of_rows ? edge_vote(i, j) : edge_vote(j, i);
                      });
    return all;
  }

 private:
  const peer_vote& edge_vote(std::size_t vertex, std::size_t partner) const {
    const std::span<const vertex_id> partners = side_.edges()[vertex];
    return edge_votes_[side_.edges().start(vertex) +
                       (std::ranges::lower_bound(partners, partner) - partners.begin())];
  }

  void choose_in_rows(index_range vertices, const shared_partners& shared, workspace& work) {
    const pair_block panel(vertices, side_.vertices);
    const buffer<float> counts = shared.observed(panel), scales = shared.scales(panel);
    for (std::size_t v = vertices.first; v < vertices.last; ++v) {
      begin(v, work);
      for (std::size_t other = side_.vertices.first, at = panel.position(v, other);
           other < side_.vertices.last; ++other, ++at)
        if (counts[at] > 0) consider(v, static_cast<vertex_id>(other), counts[at], scales[at], work);
      choose(v, work);
    }
  }

  void choose_near(index_range vertices, const shared_partners& shared, sparse_sums<float>& counts,
                   workspace& work) {
    std::vector<vertex_pair> cells;
    for (auto v = static_cast<vertex_id>(vertices.first); v < vertices.last; ++v) {
      prefetch(side_.graph.lists_into(), side_.edges()[v]);
      counts.clear();
      for (const vertex_id partner : side_.edges()[v])
        counts.add(side_.graph.lists_into()[partner], counted_[partner]);
      const std::span<const vertex_id> others = counts.reached();
      buffer<float> scales;
      if (side_.unobserved().size() > 0) {
        cells.resize(others.size());
        std::ranges::transform(others, cells.begin(), [&](vertex_id other) { return vertex_pair{v, other}; });
        scales = shared.scales(pair_block(cells));
      }
      begin(v, work);
      for (std::size_t k = 0; k < others.size(); ++k)
        consider(v, others[k], counts[others[k]], scales.empty() ? 1 : scales[k], work);
      choose(v, work);
    }
  }

  void begin(std::size_t vertex, workspace& work) const {
    work.candidates.clear();
    if (is_triangular(side_.graph.domain())) work.joined.aim_at(vertex);
  }

  /// `scale` takes the count of their partners that were observed to that of all.
  void consider(std::size_t vertex, vertex_id other, float count, float scale, workspace& work) const {
    if (other == vertex) return;
    const float unit = scale * scales_[other], likeness = count * unit;
    const bool is_end = is_triangular(side_.graph.domain()) && work.joined.holds(other);
    work.candidates.push_back({other, likeness, (count - 1) * unit,
                               is_end ? count * scale * scales_without_an_edge_[other] : likeness});
  }

  /// The vertex's peers, and what they say of each of its edges once they are chosen again without it.
  void choose(std::size_t vertex, workspace& work) {
    const std::span<const vertex_id> partners = side_.edges()[vertex];
    const bool exact = partners.size() <= most_exact_degree;
    const std::span<candidate> all = work.candidates,
                               few = all.first(std::min(all.size(), (exact ? 1 : 2) * few_candidates));
    std::ranges::nth_element(all, few.end(), std::greater(), &candidate::highest);
    const float next = few.size() < all.size() ? all[few.size()].highest : 0;

    work.likest.resize(all.size());
    std::ranges::transform(all, work.likest.begin(), [](const candidate& c) {
      return like_vertex{c.vertex, c.likeness};
    });
    table_.choose(vertex, work.likest);

    for (std::size_t k = 0; k < partners.size(); ++k) {
      work.joined.aim_at(partners[k]);
      work.skipped.aim_at(partners[k]);
      std::span<const candidate> among = few;
      peer_weigher weigh = weigher_without(partners[k], among, work);
      if (weigh.cutoff < next && exact) {
        among = all;
        weigh = weigher_without(partners[k], among, work);
      }
      peer_vote& vote = edge_votes_[side_.edges().start(vertex) + k];
      vote = vote_among(among, weigh, work);
      vote.nearest = weigh.nearest * scales_without_an_edge_[static_cast<Index>(vertex)];
    }
  }

  /// It leaves each candidate's likeness in the workspace.
  peer_weigher weigher_without(vertex_id partner, std::span<const candidate> among, workspace& work) const {
    const bool counted = counted_[partner] > 0;
    peer_weigher weigh;
    work.likeness.resize(among.size());
    work.ordered.resize(among.size());
    std::size_t like = 0;
    for (std::size_t k = 0; k < among.size(); ++k) {
      const candidate& other = among[k];
      const float value = other.vertex == partner                      ? other.highest
                          : counted && work.joined.holds(other.vertex) ? other.less_one
                                                                       : other.likeness;
      work.likeness[k] = value;
      work.ordered[like] = value;
      like += static_cast<std::size_t>(value > 0);
      weigh.nearest = std::max(weigh.nearest, value);
    }
    weigh.cutoff = peer_cutoff(std::span(work.ordered).first(like));
    return weigh;
  }

  static peer_vote vote_among(std::span<const candidate> among, const peer_weigher& weigh,
                              const workspace& work) {
    peer_vote vote;
    for (std::size_t k = 0; k < among.size(); ++k) {
      if (work.likeness[k] <= weigh.cutoff) continue;
      const peer_weights weight = weigh(work.likeness[k]);
      if (work.joined.holds(among[k].vertex)) vote.joined += weight;
      if (!work.skipped.holds(among[k].vertex)) vote.observed += weight;
    }
    return vote;
  }

  graph_side side_;
  peer_table table_;
  float_column scales_;
  float_column scales_without_an_edge_;
  float_column counted_;          ///< 1 for a partner that is no hub.
  buffer<peer_vote> edge_votes_;  ///< For each entry of the side's lists.
};

}  // namespace

feature_group peer_features(const simple_graph& graph, bool large, const monitor& run) {
  const expected_degrees degrees(graph);
  const auto rows = std::make_shared<const structural_peers>(row_side(graph), degrees.out, large, run);
  const auto columns = is_triangular(graph.domain()) ? rows
                                                     : std::make_shared<const structural_peers>(
                                                           column_side(graph), degrees.in, large, run);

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
