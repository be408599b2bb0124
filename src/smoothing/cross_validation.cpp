#include "smoothing/cross_validation.hpp"

#include "kernels/squared_errors.hpp"
#include "kernels/tile_exchange.hpp"
#include "support/pool.hpp"
#include "support/random.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numeric>

namespace edgeprob::detail {
namespace {

__extension__ using wide_sum = unsigned __int128;

double root_n_log_n(std::size_t vertices) {
  const auto n = static_cast<double>(vertices);
  return std::sqrt(n * std::log(n));
}

/// Twelve sizes, geometric from 2 to 3 sqrt(n ln n).
std::vector<int> default_grid(std::size_t vertices) {
  constexpr int steps = 11;
  std::vector<int> grid;
  for (int step = 0; step <= steps; ++step) {
    const double size = 2 * std::pow(1.5 * root_n_log_n(vertices), static_cast<double>(step) / steps);
    grid.push_back(static_cast<int>(std::lround(size)));
  }
  return grid;
}

/// The position of the least risk; ties go to the larger size.
template <class Risks>
std::size_t best_of(const Risks& risks) {
  return static_cast<std::size_t>(risks.rend() - std::min_element(risks.rbegin(), risks.rend())) - 1;
}

int median_of(std::vector<int> sizes) {
  const auto middle = sizes.begin() + std::ssize(sizes) / 2;
  std::nth_element(sizes.begin(), middle, sizes.end());
  return *middle;
}

std::vector<risk_point> risk_curve(std::span<const int> sizes, std::span<const double> risks) {
  std::vector<risk_point> curve;
  for (std::size_t s = 0; s < sizes.size(); ++s) curve.push_back({sizes[s], risks[s]});
  return curve;
}

tuned_sizes one_size(int size, std::size_t vertices) {
  tuned_sizes tuned{.choice = {{size}}, .report = {}};
  tuned.report.neighbours = size;
  tuned.report.vertex_neighbours.assign(vertices, size);
  return tuned;
}

tuned_sizes choose_pooled(const neighbourhoods& engine, std::span<const int> sizes) {
  const std::vector<double> risks = pooled_risks(engine, sizes);
  tuned_sizes tuned = one_size(sizes[best_of(risks)], engine.graph().vertex_count());
  tuned.report.risk_curve = risk_curve(sizes, risks);
  return tuned;
}

/// The sums of equation (4.1) in fixed point, by row, size and fold.
std::vector<std::uint64_t> errors_by_fold(const neighbourhoods& engine, const size_choice& split) {
  const simple_graph& graph = engine.graph();
  const std::size_t n = graph.vertex_count(), sizes = split.sizes.size();
  std::vector<std::uint64_t> sums(n * sizes * split.folds);
  std::vector<std::mutex> row_locks(tile_count(n));
  pool<buffer<std::uint16_t>> scratch([&] { return buffer<std::uint16_t>(sizes * tile_area); });
  engine.for_each_tile("tuning", {.sizes = split.sizes}, [&](const estimate_tile& tile) {
    const auto fixed = scratch.borrow();
    to_fixed_point(tile, n, fixed->data());
    const index_range rows = tile_range(tile.row_tile, n), columns = tile_range(tile.column_tile, n);
    const std::scoped_lock lock(row_locks[tile.row_tile]);
    for (std::size_t r = 0; r < rows.size(); ++r) {
      for (std::size_t c = 0; c < columns.size(); ++c) {
        const std::size_t i = rows.first + r, j = columns.first + c;
        const std::int64_t observed = graph.has_edge(i, j) ? fixed_one : 0;
        std::uint64_t* const sum =
            &sums[(engine.order()[i] * split.folds + split.fold_of_column[engine.order()[j]]) * sizes];
        for (std::size_t s = 0; s < sizes; ++s) {
          const std::int64_t error = observed - (*fixed)[s * tile_area + r * tile_side + c];
          sum[s] += static_cast<std::uint64_t>(error * error);
        }
      }
    }
  });
  return sums;
}

size_choice split_columns(std::vector<int> sizes, std::size_t vertices, const options& settings) {
  size_choice split{.sizes = std::move(sizes), .folds = static_cast<std::size_t>(settings.folds)};
  for (std::size_t j = 0; j < vertices; ++j) split.fold_of_column.push_back(j % split.folds);
  random_stream(settings.seed).shuffle(split.fold_of_column);
  return split;
}

/// The last term of the oracle inequality (4.4), with Hoeffding's constant at delta = 0.05.
double oracle_slack(std::size_t grid, double validation_columns) {
  return 2 * std::sqrt(std::log(2 * static_cast<double>(grid) / 0.05) / (2 * validation_columns));
}

/// The columns of each fold take the size that is best on the other folds: one chosen on the pairs that it
/// then predicts would let each pair vouch for itself.
tuned_sizes choose_by_rows(const neighbourhoods& engine, std::vector<int> grid, const options& settings) {
  const std::size_t n = engine.graph().vertex_count(), sizes = grid.size();
  tuned_sizes tuned{.choice = split_columns(std::move(grid), n, settings), .report = {}};
  size_choice& choice = tuned.choice;
  const std::vector<std::uint64_t> errors = errors_by_fold(engine, choice);

  std::vector<double> risks(sizes);
  const double scale = 2.0 * static_cast<double>(engine.graph().pair_count()) * fixed_one * fixed_one;
  for (std::size_t i = 0; i < n; ++i) {
    const std::uint64_t* const row = &errors[i * choice.folds * sizes];
    std::vector<std::uint64_t> total(sizes), elsewhere(sizes);
    for (std::size_t e = 0; e < choice.folds * sizes; ++e) total[e % sizes] += row[e];
    std::vector<int> chosen;
    for (std::size_t fold = 0; fold < choice.folds; ++fold) {
      std::transform(total.begin(), total.end(), row + fold * sizes, elsewhere.begin(), std::minus());
      choice.index_by_row_and_fold.push_back(best_of(elsewhere));
      chosen.push_back(choice.sizes[choice.index_by_row_and_fold.back()]);
    }
    tuned.report.vertex_neighbours.push_back(median_of(chosen));
    for (std::size_t s = 0; s < sizes; ++s) risks[s] += static_cast<double>(total[s]) / scale;
  }
  tuned.report.neighbours = median_of(tuned.report.vertex_neighbours);
  tuned.report.risk_curve = risk_curve(choice.sizes, risks);
  tuned.report.oracle_slack = oracle_slack(sizes, static_cast<double>(n - 1) * (1 - 1.0 / settings.folds));
  return tuned;
}

}  // namespace

int paper_size(std::size_t vertices) {
  return std::min(static_cast<int>(1.5 * root_n_log_n(vertices)), static_cast<int>(vertices) - 2);
}

std::vector<int> candidate_sizes(std::size_t vertices, const options& settings) {
  const int most = static_cast<int>(vertices) - 2;
  if (const int* size = std::get_if<int>(&settings.neighbours)) {
    if (*size <= most) return {*size};
    throw std::invalid_argument(fmt::format(
        "the neighbourhood size must lie in 1..{} for {} vertices, but is {}", most, vertices, *size));
  }
  const size_rule rule = std::get<size_rule>(settings.neighbours);
  if (rule == size_rule::paper) return {paper_size(vertices)};
  if (rule == size_rule::cv_rows && static_cast<std::size_t>(settings.folds) > vertices) {
    throw std::invalid_argument(
        fmt::format("folds must be at most the {} vertices, but is {}", vertices, settings.folds));
  }
  std::vector<int> grid = settings.grid.empty() ? default_grid(vertices) : settings.grid;
  for (int& size : grid) size = std::min(size, most);
  std::sort(grid.begin(), grid.end());
  grid.erase(std::unique(grid.begin(), grid.end()), grid.end());
  return grid;
}

std::vector<double> pooled_risks(const neighbourhoods& engine, std::span<const int> sizes) {
  const simple_graph& graph = engine.graph();
  tile_exchange<std::uint16_t> exchange(sizes.size() * tile_area);
  std::vector<wide_sum> totals(sizes.size());  // over ordered pairs
  std::mutex adding;
  engine.for_each_tile("tuning", {.sizes = sizes}, [&](const estimate_tile& tile) {
    const auto round = [&](std::uint16_t* out) { to_fixed_point(tile, graph.vertex_count(), out); };
    const auto add_errors = [&](const std::uint16_t* lower, const std::uint16_t* upper) {
      const auto [column_tile, row_tile] = std::minmax(tile.row_tile, tile.column_tile);
      std::vector<std::uint64_t> sums(sizes.size());
      sum_squared_errors(graph, row_tile, column_tile, lower, upper, sums);
      const std::scoped_lock lock(adding);
      for (std::size_t s = 0; s < sums.size(); ++s) totals[s] += sums[s] * (row_tile == column_tile ? 1 : 2);
    };
    exchange.offer(tile.row_tile, tile.column_tile, round, add_errors);
  });
  std::vector<double> risks(sizes.size());
  const double scale = 8.0 * static_cast<double>(graph.pair_count()) * fixed_one * fixed_one;
  std::transform(totals.begin(), totals.end(), risks.begin(),
                 [&](wide_sum sum) { return static_cast<double>(sum) / scale; });
  return risks;
}

tuned_sizes choose_sizes(const neighbourhoods& engine, const options& settings) {
  const std::size_t n = engine.graph().vertex_count();
  const std::vector<int> sizes = candidate_sizes(n, settings);
  const size_rule* const rule = std::get_if<size_rule>(&settings.neighbours);
  if (rule == nullptr) return one_size(sizes.front(), n);
  tuned_sizes tuned = *rule == size_rule::cv        ? choose_pooled(engine, sizes)
                      : *rule == size_rule::cv_rows ? choose_by_rows(engine, sizes, settings)
                                                    : one_size(sizes.front(), n);
  tuned.report.rule = *rule;
  return tuned;
}

}  // namespace edgeprob::detail
