#include "estimators/stacked/evidence.hpp"

#include "estimators/stacked/required_edges.hpp"
#include "graph/pair_batches.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace edgeprob::detail::stacking {
namespace {

constexpr double wanted_pairs = 200'000;

/// A small graph can afford all of its pairs, and is steadier for them.
double gaps_per_edge(const simple_graph& graph) {
  return std::max(12.0, 15'000 / static_cast<double>(graph.edge_count()));
}

/// About how many pairs the samples of all the folds would hold together.
double sampled_pairs(const simple_graph& graph) {
  return std::min(static_cast<double>(graph.pair_count()),
                  gaps_per_edge(graph) * static_cast<double>(graph.edge_count()));
}

/// Most absent pairs of a sparse graph are plainly absent and teach nothing. So they are sampled by how
/// plausible they look: local case-control sampling (Fithian & Hastie 2014). Some are drawn evenly, and as
/// many by each of the features' lotteries, which visits no pair that is not drawn.
struct sampling_plan {
  sampling_plan(const simple_graph& graph, const pair_folds& folds, std::size_t lotteries)
      : kept(std::min(1.0, wanted_pairs * static_cast<double>(folds.count()) / sampled_pairs(graph))) {
    const double each = gaps_per_edge(graph) / static_cast<double>(lotteries + 1);
    const double share = gaps_per_edge(graph) * graph.density() > 1.5 ? 1 : each * graph.density();
    evenly = kept * share;
    draws = static_cast<std::size_t>(kept * (1 - share) * each * static_cast<double>(graph.edge_count()));
  }

  /// Of being in the sample, over that of an edge. `expected` is for one draw of each lottery.
  float chance(float expected) const {
    return static_cast<float>((evenly - (1 - evenly) * std::expm1(-static_cast<double>(draws) * expected)) /
                              kept);
  }

  double kept;    ///< The share of the edges, which is less than 1 where even one fold has too many pairs.
  double evenly;  ///< The share of the absent pairs that is drawn evenly.
  std::size_t draws;  ///< Of each lottery.
};

/// Calls take(k) for each k of a range with a chance, in time for those that are taken.
template <class Take>
void take_some(index_range all, double chance, random_stream& random, const Take& take) {
  const double each_miss = std::log1p(-std::min(chance, 1.0));
  const auto skipped = [&] {
    return chance >= 1 ? 0
                       : static_cast<std::size_t>(std::min(std::log1p(-random.uniform()) / each_miss, 1e18));
  };
  for (std::size_t k = all.first + skipped(); k < all.last; k += 1 + skipped()) take(k);
}

struct sampled_cell {
  std::uint32_t fold;
  vertex_id u;
  vertex_id v;
  bool edge;

  auto operator<=>(const sampled_cell&) const = default;
};

/// Those of the first `fold_count` folds, in order.
std::vector<sampled_cell> sample_cells(const simple_graph& graph, const pair_folds& folds,
                                       std::size_t fold_count, const sampling_plan& plan,
                                       std::span<const pair_lottery* const> lotteries, std::uint64_t seed,
                                       const monitor& run) {
  constexpr std::size_t parts = 16;
  const pair_domain& domain = graph.domain();
  const neighbour_lists required = required_edges(graph);
  const auto samples = run.map("sampling pairs", parts, [&](std::size_t part) {
    const auto part_of = [&](std::size_t count) {
      return index_range{count * part / parts, count * (part + 1) / parts};
    };
    random_stream random(seed, part);
    std::vector<sampled_cell> sample;
    const auto take = [&](vertex_pair cell, pair_state wanted) {
      const auto fold = static_cast<std::uint32_t>(folds.fold_of(cell.u, cell.v));
      if (fold < fold_count && graph.state(cell.u, cell.v) == wanted)
        sample.push_back({fold, cell.u, cell.v, wanted == pair_state::edge});
    };
    const index_range rows = part_of(domain.rows());
    for (auto i = static_cast<vertex_id>(rows.first); i < rows.last; ++i) {
      const std::span<const vertex_id> edges = edges_in_row(graph, i);
      take_some({0, edges.size()}, plan.kept, random, [&](std::size_t k) {
        if (!required.contains(i, edges[k])) take({i, edges[k]}, pair_state::edge);
      });
      take_some(pair_block(domain, {i, i + 1}).columns_of(i), plan.evenly, random, [&](std::size_t j) {
        take({i, static_cast<vertex_id>(j)}, pair_state::absent);
      });
    }
    for (const pair_lottery* const lottery : lotteries) {
      for (std::size_t left = part_of(plan.draws).size(); left > 0; --left)
        if (const std::optional<vertex_pair> pair = lottery->draw(random))
          take(cell_of(domain, *pair), pair_state::absent);
    }
    return sample;
  });
  std::vector<sampled_cell> all;
  for (const std::vector<sampled_cell>& sample : samples) all.insert(all.end(), sample.begin(), sample.end());
  std::sort(all.begin(), all.end());
  all.erase(std::unique(all.begin(), all.end()), all.end());
  return all;
}

}  // namespace

std::size_t evidence::fold_count(const simple_graph& graph, const pair_folds& folds) {
  return folds.folds_to_hide(wanted_pairs, sampled_pairs(graph));
}

std::size_t evidence::expected_size(const simple_graph& graph) {
  return static_cast<std::size_t>(std::min(sampled_pairs(graph), 2 * wanted_pairs));
}

evidence::evidence(const simple_graph& graph, const pair_folds& all_folds, const link_features& described,
                   std::uint64_t seed, const monitor& run)
    : domain(graph.domain()), folds(fold_count(graph, all_folds)) {
  const std::vector<const pair_lottery*> lotteries = described.lotteries();
  const sampling_plan plan(graph, all_folds, lotteries.size());
  const std::vector<sampled_cell> sample =
      sample_cells(graph, all_folds, folds.size(), plan, lotteries, seed, run);

  labels.resize(std::ssize(sample));
  for (std::size_t fold = 0; fold < folds.size(); ++fold) {
    const std::size_t first = cells.size();
    for (std::size_t k = first; k < sample.size() && sample[k].fold == fold; ++k) {
      cells.push_back({sample[k].u, sample[k].v});
      labels[static_cast<Index>(k)] = static_cast<float>(sample[k].edge);
    }
    folds[fold] = {first, cells.size()};
  }

  chances.resize(labels.size());
  features.resize(labels.size(), std::ssize(described.features()));
  for_each_batch(graph, cells, run, "describing pairs", [&](const pair_batch& batch) {
    float_matrix values = described.raw(batch.block);
    const float_row expected = described.draws_expected(values);
    described.prepare(values);
    batch.for_each([&](Index row, Index at) {
      chances[row] = plan.chance(expected[at]);
      features.row(row) = values.col(at).transpose();
    });
  });
}

Eigen::ArrayXd evidence::weights(index_range pairs) const {
  return (rows_of(labels, pairs) > 0).select(1, rows_of(chances, pairs).inverse()).cast<double>();
}

}  // namespace edgeprob::detail::stacking
