#include "estimators/stacked/evidence.hpp"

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

struct sampled_pair {
  vertex_pair cell;
  std::size_t fold;
  bool edge;
  float chance;
};

struct panel_sample {
  std::vector<sampled_pair> pairs;
  float_matrix features;  ///< A column for each.
};

/// Most absent pairs of a sparse graph are plainly absent and teach nothing. So they are sampled by how
/// plausible they look: local case-control sampling (Fithian & Hastie 2014).
float_row chances_of(const simple_graph& graph, std::span<const feature> features,
                     const float_matrix& values) {
  float_row plausible = float_row::Constant(values.cols(), static_cast<float>(graph.density()));
  double guesses = 1;
  for (Index f = 0; f < values.rows(); ++f) {
    if (!features[f].plausible) continue;
    plausible += values.row(f).max(0.0F);
    ++guesses;
  }
  return (static_cast<float>(gaps_per_edge(graph) / guesses) * plausible).min(1.0F);
}

template <class FoldOf>
panel_sample sample_panel(const simple_graph& graph, const link_features& features, const pair_block& panel,
                          const FoldOf& wanted_fold, random_stream random) {
  const float_matrix by_rows = features.by_rows(panel);
  const float_row chances = chances_of(graph, features.features(), by_rows);
  const buffer<pair_state> states = panel.states(graph);
  panel_sample sample;
  std::vector<vertex_pair> cells;
  panel.for_each([&](std::size_t at, vertex_id i, vertex_id j) {
    const float chance = chances[static_cast<Index>(at)];
    const bool edge = states[at] == pair_state::edge, drawn = random.uniform() < chance;
    if (!edge && !(drawn && states[at] == pair_state::absent)) return;
    if (const std::optional<std::size_t> fold = wanted_fold(i, j)) {
      sample.pairs.push_back({{i, j}, *fold, edge, chance});
      cells.push_back({i, j});
    }
  });
  if (cells.empty()) return sample;

  const pair_block list(cells);
  sample.features = float_matrix::Zero(by_rows.rows(), static_cast<Index>(list.size()));
  for (Index f = 0; f < by_rows.rows(); ++f) {
    for (Index k = 0; k < std::ssize(cells); ++k)
      sample.features(f, k) = by_rows(f, static_cast<Index>(panel.position_of(cells, k)));
  }
  features.complete(list, sample.features);
  features.prepare(sample.features);
  return sample;
}

}  // namespace

std::size_t evidence::expected_size(const simple_graph& graph) {
  return static_cast<std::size_t>(std::min(sampled_pairs(graph), 2 * wanted_pairs));
}

evidence::evidence(const simple_graph& graph, const pair_folds& all_folds, const link_features& described,
                   std::uint64_t seed, const monitor& run)
    : possible_pairs(graph.domain().possible_count()),
      folds(all_folds.folds_to_hide(wanted_pairs, sampled_pairs(graph))) {
  // Where even one fold has too many pairs, some of the panels do.
  const double each_fold = sampled_pairs(graph) / static_cast<double>(all_folds.count());
  const auto stride = static_cast<std::size_t>(std::max(1.0, std::round(each_fold / wanted_pairs)));
  const auto wanted_fold = [&](std::size_t i, std::size_t j) {
    const std::size_t fold = all_folds.fold_of(i, j);
    return fold < folds.size() ? std::optional(fold) : std::nullopt;
  };
  const std::vector<panel_sample> samples = map_panels(
      graph.domain(), run, "sampling pairs",
      [&](const pair_block& panel) {
        return sample_panel(graph, described, panel, wanted_fold, random_stream(seed, panel.rows().first));
      },
      stride);

  std::vector<std::size_t> sizes(folds.size());
  for (const panel_sample& sample : samples)
    for (const sampled_pair& pair : sample.pairs) ++sizes[pair.fold];
  std::size_t total = 0;
  for (std::size_t fold = 0; fold < folds.size(); total += sizes[fold++]) folds[fold] = {total, total};

  cells.resize(total);
  labels.resize(static_cast<Index>(total));
  chances.resize(labels.size());
  features.resize(labels.size(), std::ssize(described.features()));
  for (const panel_sample& sample : samples) {
    for (Index k = 0; k < std::ssize(sample.pairs); ++k) {
      const sampled_pair& pair = sample.pairs[k];
      const auto row = static_cast<Index>(folds[pair.fold].last++);
      cells[row] = pair.cell;
      labels[row] = static_cast<float>(pair.edge);
      chances[row] = pair.chance;
      features.row(row) = sample.features.col(k).transpose();
    }
  }
}

Eigen::ArrayXd evidence::weights(index_range pairs) const {
  return (rows_of(labels, pairs) > 0).select(1, rows_of(chances, pairs).inverse()).cast<double>();
}

}  // namespace edgeprob::detail::stacking
