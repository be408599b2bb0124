#include "graph/pair_batches.hpp"

#include "graph/large_graphs.hpp"

#include <edgeprob/errors.hpp>

#include <limits>
#include <numeric>
#include <vector>

namespace edgeprob::detail {
namespace {

/// The features of so many cells stay in the second-level cache.
constexpr std::size_t cells_of_a_list = 2048;

/// The possible ones of some pairs, in the order of a key of their cells: a counting sort.
class sorted_pairs {
 public:
  template <class Key>
  sorted_pairs(const pair_domain& domain, std::span<const vertex_pair> pairs, std::size_t keys,
               const monitor& run, const Key& key_of)
      : domain_(domain), pairs_(pairs), starts_(keys + 3) {
    if (pairs.size() > std::numeric_limits<std::uint32_t>::max())
      throw limit_error("too many pairs were asked for");
    buffer<std::uint32_t> own(pairs.size());
    run.quiet().for_ranges("sorting pairs", pairs.size(), 1U << 16U, [&](index_range part) {
      for (std::size_t k = part.first; k < part.last; ++k) {
        const bool possible = domain.is_possible(pairs[k].u, pairs[k].v);
        own[k] = static_cast<std::uint32_t>(possible ? key_of(cell_of(domain, pairs[k])) : keys);
      }
    });
    for (const std::uint32_t key : own) ++starts_[key + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    run.check();
    places_ = buffer<std::uint32_t>(pairs.size());
    for (std::uint32_t k = 0; k < pairs.size(); ++k) places_[starts_[own[k] + 1]++] = k;
  }

  /// Where the pairs with some keys are in the order.
  index_range of_keys(index_range keys) const { return {starts_[keys.first], starts_[keys.last]}; }

  /// Calls the task for a part of the order, with block_of(its cells).
  template <class Block>
  void hand_over(index_range part, const batch_task& task, const Block& block_of) const {
    const std::span<const std::uint32_t> places(places_.data() + part.first, part.size());
    std::vector<vertex_pair> cells(part.size());
    std::ranges::transform(places, cells.begin(), [&](std::size_t k) { return cell_of(domain_, pairs_[k]); });
    task({block_of(std::span<const vertex_pair>(cells)), cells, places});
  }

 private:
  const pair_domain& domain_;
  std::span<const vertex_pair> pairs_;
  std::vector<std::uint32_t> starts_;
  buffer<std::uint32_t> places_;
};

/// A block has the cells of as many rows as a panel, even where those lie far apart. Isolated vertices come
/// last, since their rows may cost nothing.
void for_each_batch_of_rows(const simple_graph& graph, std::span<const vertex_pair> pairs, const monitor& run,
                            std::string_view stage, const batch_task& task) {
  const std::size_t count = graph.domain().rows();
  const sorted_pairs sorted(graph.domain(), pairs, 2 * count, run, [&](vertex_pair cell) {
    return cell.u + (total_degree(graph, cell.u) == 0 ? count : 0);
  });
  std::vector<std::size_t> used;
  for (std::size_t key = 0; key < 2 * count; ++key)
    if (sorted.of_keys({key, key + 1}).size() > 0) used.push_back(key);
  run.for_ranges(stage, used.size(), pair_block::height, [&](index_range part) {
    const index_range rows{used[part.first], used[part.last - 1] + 1};
    sorted.hand_over(sorted.of_keys(rows), task, [&](std::span<const vertex_pair> cells) {
      return rows.size() > pair_block::height || rows.last > count
                 ? pair_block(cells)
                 : pair_block(graph.domain(), rows).or_list(cells, graph);
    });
  });
}

}  // namespace

void for_each_batch(const simple_graph& graph, std::span<const vertex_pair> pairs, const monitor& run,
                    std::string_view stage, const batch_task& task) {
  if (!is_large(graph)) return for_each_batch_of_rows(graph, pairs, run, stage, task);
  const std::size_t keys = 2 * graph.vertex_count();
  const sorted_pairs sorted(graph.domain(), pairs, keys, run, [&](vertex_pair cell) {
    const std::size_t anchor = anchor_of(graph, cell.u, cell.v);
    return 2 * anchor + static_cast<std::size_t>(anchor == cell.v);
  });
  run.for_ranges(stage, sorted.of_keys({0, keys}).size(), cells_of_a_list, [&](index_range part) {
    sorted.hand_over(part, task, [](std::span<const vertex_pair> cells) { return pair_block(cells); });
  });
}

}  // namespace edgeprob::detail
