#include "estimators/features/short_walks.hpp"

#include <memory>
#include <utility>

namespace edgeprob::detail {
namespace {

/// A walk that starts along a random edge and takes random steps is as likely as its weight says. So it ends
/// at a pair as often as the sum of that pair's walks says.
pair_lottery walk_lottery(const walk_graph& ground, const float_column& weights, feature_group::slot sum,
                          int steps) {
  const neighbour_lists lists = ground.walked.lists();
  const auto shift = static_cast<vertex_id>(ground.shift);
  const bool one_way = ground.network.domain().is_directed() && shift == 0;
  const float each_start = (one_way ? 1.0F : 2.0F) / static_cast<float>(lists.size());
  return {[=](random_stream& random) -> std::optional<vertex_pair> {
            const vertex_pair start = random_entry(lists, random);
            vertex_id end = start.v;
            for (int step = 1; step < steps; ++step) {
              if (weights[end] == 0) return std::nullopt;
              end = lists[end][random.below(lists[end].size())];
              if (end == start.u || end == start.v) return std::nullopt;
            }
            if (shift == 0) return vertex_pair{start.u, end};
            return vertex_pair{std::min(start.u, end), std::max(start.u, end) - shift};
          },
          [=](const Eigen::Ref<const float_matrix>& values) -> float_row {
            return each_start * values.row(sum).max(0.0F);
          }};
}

}  // namespace

walk_graph walk_graph::plain(const simple_graph& network, const simple_graph& folded) {
  return {network, folded, folded.lists(), 0, ""};
}

walk_graph walk_graph::alternating(const simple_graph& network) {
  const std::size_t n = network.vertex_count();
  simple_graph::builder tails_and_heads(pair_domain::bipartite(n, n));
  for (const auto [tail, head] : network.edges()) tails_and_heads.add(tail, n + head);
  return {network, std::move(tails_and_heads).build(), network.lists(), n, "alternating "};
}

short_walks::short_walks(const walk_graph& ground, float_column weights, float_column round_trips,
                         feature_group& group)
    : has_triangles_(!ground.walked.domain().is_bipartite()) {
  for (Index v = 0; v < weights.size(); ++v) {
    const std::span<const vertex_id> neighbours = ground.walked.neighbours(v);
    sums_.push_back({static_cast<float>(neighbours.size()), weights[v],
                     static_cast<float>(weights(neighbours).cast<double>().sum()), round_trips[v]});
  }
  const std::string& prefix = ground.prefix;
  if (has_triangles_) two_ = group.add({prefix + "walks of two steps", 0.03F});
  three_ = group.add({prefix + "walks of three steps", 0.01F});
  returns_ = group.add_ends(prefix + "returns in two steps", 0.03F);
  if (has_triangles_) triangles_ = group.add_ends(prefix + "returns in three steps", 0.03F);

  if (has_triangles_) group.lotteries.push_back(walk_lottery(ground, weights, two_, 2));
  group.lotteries.push_back(walk_lottery(ground, weights, three_, 3));
}

}  // namespace edgeprob::detail
