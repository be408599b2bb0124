#include "evaluation/candidates.hpp"

#include "graph/graph_side.hpp"
#include "graph/large_graphs.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>

namespace edgeprob::detail {
namespace {

constexpr std::size_t beyond_a_hub = 32;
constexpr std::size_t work_for_each = 20;  ///< Third steps, for each candidate.
constexpr float third_step = 3;            ///< What a walk of three steps counts, beside one of two.
constexpr float degree_power = 0.3F;  ///< The sum of the walks is multiplied by this power of the degree.
constexpr std::size_t least_popular = 8;
constexpr std::size_t most_popular = 4096;

/// How many candidates the walks give. A vertex with many edges has more of the graph's likeliest pairs.
std::size_t candidate_count(std::size_t wanted, std::size_t degree) { return 40 + 4 * wanted + degree; }

/// Leaves the `count` items of the highest weight, in no order.
template <class Items>
void keep_heaviest(Items& items, std::size_t count) {
  if (items.size() <= count) return;
  std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(count), std::greater(),
                           &Items::value_type::weight);
  items.resize(count);
}

std::vector<vertex_id> by_degree(const simple_graph& folded) {
  std::vector<vertex_id> order(folded.vertex_count());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](vertex_id v) {
    return std::pair(v >= folded.domain().first_column(), ~folded.degree(v));
  });
  return order;
}

neighbour_lists beyond_hubs(const simple_graph& folded, std::span<const vertex_id> by_degree) {
  neighbour_lists::builder lists(folded.vertex_count());
  std::vector<std::uint8_t> taken(folded.vertex_count());
  for (const vertex_id v : by_degree) {
    for (const vertex_id hub : folded.neighbours(v)) {
      if (folded.degree(hub) <= hub_degree(folded) || taken[hub] == beyond_a_hub) continue;
      lists.add(hub, v);
      ++taken[hub];
    }
  }
  return std::move(lists).build(false);
}

}  // namespace

link_candidates::link_candidates(const simple_graph& graph)
    : graph_(graph),
      folded_(graph.domain().is_directed() ? graph.symmetrized() : graph),
      hub_degree_(hub_degree(folded_)),
      by_degree_(by_degree(folded_)),
      ranks_(by_degree_.size()),
      beyond_hubs_(beyond_hubs(folded_, by_degree_)),
      scratch_([n = graph.vertex_count()] { return scratch{sparse_sums<float>(n)}; }) {
  const std::size_t second_side = graph.domain().first_column();
  for (std::size_t k = 0; k < by_degree_.size(); ++k) {
    ranks_[by_degree_[k]] = static_cast<vertex_id>(k < second_side ? k : k - second_side);
    inverse_degrees_.push_back(1 / std::max(static_cast<float>(folded_.degree(k)), 1.0F));
    boosts_.push_back(std::pow(inverse_degrees_.back(), -degree_power));
  }
}

std::span<const vertex_id> link_candidates::onward(vertex_id v) const {
  return folded_.degree(v) > hub_degree_ ? beyond_hubs_[v] : folded_.neighbours(v);
}

// The walks of two steps, and those of three as far as the work allows: the ones that weigh most.
void link_candidates::spread_paths(vertex_id v, std::size_t count, scratch& work) const {
  work.paths.clear();
  for (const vertex_id k : folded_.neighbours(v)) work.paths.add(onward(k), inverse_degrees_[k]);

  work.ranked.clear();
  for (const vertex_id l : work.paths.reached())
    if (l != v && inverse_degrees_[l] < 1) work.ranked.push_back({work.paths[l] * inverse_degrees_[l], l});
  keep_heaviest(work.ranked, count);
  std::ranges::sort(work.ranked, std::greater(), &weighted::weight);
  if (graph_.domain().is_bipartite()) work.paths.clear();
  std::size_t done = 0;
  for (const auto [weight, l] : work.ranked) {
    work.paths.add(onward(l), third_step * weight);
    done += onward(l).size();
    if (done > work_for_each * count) break;
  }
}

std::vector<vertex_id> link_candidates::of(vertex_id v, std::size_t wanted) const {
  const pair_domain& domain = graph_.domain();
  const auto work = scratch_.borrow();
  const std::size_t count = candidate_count(wanted, folded_.degree(v));
  spread_paths(v, count, *work);

  // What is taken, or cannot be, is marked by an infinite weight.
  constexpr float taken = std::numeric_limits<float>::infinity();
  std::vector<vertex_id> found;
  const auto take = [&](vertex_id other) {
    if (work->paths[other] == taken) return;
    work->paths.add({&other, 1}, taken);
    found.push_back(other);
  };
  work->paths.add({&v, 1}, taken);
  work->paths.add(graph_.neighbours(v), taken);
  for (const vertex_id other : graph_.lists_into()[v]) take(other);

  work->ranked.clear();
  for (const vertex_id other : work->paths.reached())
    if (work->paths[other] != taken) work->ranked.push_back({work->paths[other] * boosts_[other], other});
  keep_heaviest(work->ranked, count);
  for (const weighted& best : work->ranked) take(best.vertex);

  // Two vertices of high degree are likely to be joined even with no path between them.
  const index_range partners = v < domain.first_column() || !domain.is_bipartite()
                                   ? row_side(graph_).partners
                                   : row_side(graph_).vertices;
  const std::size_t popular =
      std::clamp<std::size_t>(partners.size() / (ranks_[v] + 1), least_popular, most_popular);
  for (std::size_t k = 0; k < partners.size() && (k < popular || found.size() < wanted); ++k)
    take(by_degree_[partners.first + k]);
  return found;
}

}  // namespace edgeprob::detail
