// The absent pairs that a method ranks high are mostly near each other, and a uniform sample would hold
// almost none. So each sampled row gives all of its nearest vertices, and a regular sample of the others.

#include "evaluation/absent_sample.hpp"

#include "graph/pair_block.hpp"

#include <boost/container/flat_set.hpp>

namespace edgeprob::detail {
namespace {

constexpr std::size_t sampled_rows = 16'384;
constexpr std::size_t most_near = 1024;
constexpr std::size_t sampled_far = 1024;

/// Those that a breadth-first search meets first, along arcs in either direction.
boost::container::flat_set<vertex_id> near_to(const simple_graph& graph, vertex_id start) {
  boost::container::flat_set<vertex_id> seen{start};
  std::vector<vertex_id> queue{start};
  const auto follow = [&](std::span<const vertex_id> list) {
    for (const vertex_id v : list.first(std::min(list.size(), most_near - queue.size())))
      if (seen.insert(v).second) queue.push_back(v);
  };
  for (std::size_t next = 0; next < queue.size() && queue.size() < most_near; ++next) {
    follow(graph.lists()[queue[next]]);
    if (graph.domain().is_directed()) follow(graph.lists_into()[queue[next]]);
  }
  return seen;
}

}  // namespace

absent_sample sample_absent(const simple_graph& graph, const pair_folds& folds, std::size_t fold,
                            const monitor& run) {
  const pair_domain& domain = graph.domain();
  const std::size_t row_step = divide_up(domain.rows(), sampled_rows);
  const std::size_t column_step = divide_up(domain.columns(), sampled_far);
  const auto rows = run.map("sampling pairs", divide_up(domain.rows(), row_step), [&](std::size_t k) {
    random_stream random(fold, k);
    absent_sample row;
    const auto i = static_cast<vertex_id>(k * row_step + random.below(row_step));
    if (i >= domain.rows()) return row;
    const index_range columns = pair_block(domain, {i, i + 1}).columns_of(i);
    const auto take = [&](vertex_id j, std::size_t weight) {
      if (!columns.contains(j) || folds.fold_of(i, j) != fold || graph.state(i, j) != pair_state::absent)
        return;
      row.cells.push_back({i, j});
      row.weights.push_back(static_cast<float>(weight));
    };
    const auto near = near_to(graph, i);
    for (const vertex_id j : near) take(j, row_step);
    for (auto j = static_cast<vertex_id>(columns.first + random.below(column_step)); j < columns.last;
         j += column_step)
      if (!near.contains(j)) take(j, row_step * column_step);
    return row;
  });
  absent_sample all;
  for (const absent_sample& row : rows) {
    all.cells.insert(all.cells.end(), row.cells.begin(), row.cells.end());
    all.weights.insert(all.weights.end(), row.weights.begin(), row.weights.end());
  }
  return all;
}

}  // namespace edgeprob::detail
