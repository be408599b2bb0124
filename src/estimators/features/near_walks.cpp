// The walks of two steps from a pair's anchor are spread over the vertices. Those of three steps are then a
// sum over the neighbours of the other end. The sums are in fixed point, so either end gives the same bits.

#include "estimators/features/near_walks.hpp"

#include "graph/large_graphs.hpp"
#include "graph/sparse_sums.hpp"
#include "neighbourhoods/list_probe.hpp"
#include "support/pool.hpp"

#include <cstdint>
#include <memory>
#include <optional>

namespace edgeprob::detail {
namespace {

constexpr std::uint32_t whole = 1U << 20U;
constexpr float unit = 1.0F / whole;

class near_walks {
 public:
  near_walks(const walk_graph& ground, feature_group& group, const monitor& run)
      : ground_(ground),
        weights_(weights_of(ground.walked)),
        spreads_([n = weights_.size()] { return spread{sparse_sums<std::uint64_t>(n)}; }),
        short_(ground,
               unit * Eigen::ArrayX<std::uint32_t>::Map(weights_.data(), std::ssize(weights_)).cast<float>(),
               round_trips(run), group) {}

  void fill(const pair_block& block, Eigen::Ref<float_matrix> out) const {
    const auto from = spreads_.borrow();
    block.for_each([&](Index at, std::size_t i, std::size_t column) {
      const std::size_t j = column + ground_.shift;
      if (i == j) return;
      const bool from_row = block.is_panel() || anchor_of(ground_.network, i, column) == i;
      const std::size_t other = from_row ? j : i;
      spread_from(from_row ? i : j, *from);
      const onward last = step_to(other, *from);
      short_.fill(static_cast<Index>(i), static_cast<Index>(j), last.joined,
                  unit * static_cast<float>(from->two_steps[other]), last.three_steps, out.col(at));
    });
  }

 private:
  /// It keeps its anchor from one block to the next, since a hub's pairs fill many.
  struct spread {
    sparse_sums<std::uint64_t> two_steps;
    std::optional<std::size_t> anchor = {};
  };

  struct onward {
    float joined;
    float three_steps;
  };

  static std::vector<std::uint32_t> weights_of(const simple_graph& graph) {
    std::vector<std::uint32_t> weights(graph.vertex_count());
    for (std::size_t v = 0, hub = hub_degree(graph); v < weights.size(); ++v) {
      if (const std::size_t degree = graph.degree(v); degree > 0 && degree <= hub)
        weights[v] = static_cast<std::uint32_t>((whole + degree / 2) / degree);
    }
    return weights;
  }

  void spread_from(std::size_t anchor, spread& from) const {
    if (std::exchange(from.anchor, anchor) == anchor) return;
    prefetch(ground_.walked.lists(), ground_.walked.neighbours(anchor));
    from.two_steps.clear();
    for (const vertex_id k : ground_.walked.neighbours(anchor))
      from.two_steps.add(ground_.walked.neighbours(k), weights_[k]);
  }

  onward step_to(std::size_t end, const spread& from) const {
    std::uint64_t sum = 0;
    bool joined = false;
    for (const std::size_t l : ground_.walked.neighbours(end)) {
      sum += weights_[l] * from.two_steps[l];
      joined |= l == *from.anchor;
    }
    return {joined ? 1.0F : 0.0F, unit * unit * static_cast<float>(sum)};
  }

  float_column round_trips(const monitor& run) const {
    float_column sums = float_column::Zero(std::ssize(weights_));
    if (ground_.walked.domain().is_bipartite()) return sums;
    run.for_ranges("walks", weights_.size(), 1024, [&](index_range part) {
      const neighbour_lists& lists = ground_.walked.lists();
      list_probe home(lists);
      for (std::size_t v = part.first; v < part.last; ++v) {
        prefetch(lists, lists[v]);
        home.aim_at(v);
        std::uint64_t one_way = 0;
        for (const vertex_id k : lists[v]) {
          if (weights_[k] == 0) continue;
          for (const vertex_id l : lists[k]) {
            if (l > k) break;
            if (home.holds(l)) one_way += std::uint64_t{weights_[k]} * weights_[l];
          }
        }
        sums[static_cast<Index>(v)] = 2 * unit * unit * static_cast<float>(one_way);
      }
    });
    return sums;
  }

  walk_graph ground_;
  std::vector<std::uint32_t> weights_;
  mutable pool<spread> spreads_;
  short_walks short_;
};

}  // namespace

feature_group near_walk_features(const walk_graph& ground, const monitor& run) {
  feature_group group;
  group.fill = [walks = std::make_shared<const near_walks>(ground, group, run)](
                   const pair_block& block, const Eigen::Ref<float_matrix>& out) { walks->fill(block, out); };
  return group;
}

}  // namespace edgeprob::detail
