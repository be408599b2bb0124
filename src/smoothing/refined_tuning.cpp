#include "smoothing/refined_tuning.hpp"

#include "smoothing/low_rank.hpp"
#include "smoothing/scoring.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace edgeprob::detail {
namespace {

constexpr double wanted_edges = 5000;
constexpr std::size_t patience = 2;

/// In increasing order. The usual ones grow by sqrt(2) from 2 to 6 sqrt(n).
std::vector<int> sizes_to_try(std::size_t vertices, const options& settings) {
  const auto n = static_cast<int>(vertices);
  if (const int* given = std::get_if<int>(&settings.neighbours)) return {std::min(*given, n)};
  std::set<int> sizes;
  for (const int size : settings.grid) sizes.insert(std::min(size, n));
  for (int step = 2; settings.grid.empty() && std::exp2(step) <= 36.0 * n; ++step)
    sizes.insert(std::min(static_cast<int>(std::lround(std::exp2(step / 2.0))), n));
  return {sizes.begin(), sizes.end()};
}

std::size_t folds_to_use(const simple_graph& graph) {
  return pair_folds(0, hiding_purpose::tuning)
      .folds_to_hide(wanted_edges, static_cast<double>(graph.edge_count()));
}

struct neighbour_lists {
  simple_graph graph;
  std::shared_ptr<const nearest_points> nearest;

  neighbour_lists(simple_graph of, int size, const monitor& run)
      : graph(std::move(of)),
        nearest(std::make_shared<nearest_points>(fit_spectral(graph, {}, run).embedding(), size, run)) {}
};

refined_size tuned_size(const simple_graph& graph, const options& settings, const monitor& run) {
  const std::vector<int> sizes = sizes_to_try(graph.vertex_count(), settings);
  if (sizes.size() == 1) return {sizes[0], {}};

  const pair_folds folds(settings.seed, hiding_purpose::tuning);
  std::vector<neighbour_lists> rests;
  for (std::size_t fold = 0; fold < folds_to_use(graph); ++fold)
    rests.emplace_back(folds.without(graph, fold), sizes.back(), run);
  const double hidden = static_cast<double>(graph.pair_count() * rests.size()) / pair_folds::usual_count;

  std::vector<risk_point> curve;
  std::size_t best = 0;
  for (const int size : sizes) {
    double error = 0;
    for (std::size_t fold = 0; fold < rests.size(); ++fold)
      error += fold_squared_error(graph, refined_surface(rests[fold].graph, rests[fold].nearest, size), folds,
                                  fold, run);
    curve.push_back({size, error / hidden});
    if (curve.back().risk <= curve[best].risk) best = curve.size() - 1;
    if (settings.grid.empty() && curve.size() > best + patience) break;
  }
  return {curve[best].neighbours, curve};
}

}  // namespace

refined_fit fit_refined(const simple_graph& graph, const options& settings, const monitor& run) {
  refined_size size = tuned_size(graph, settings, run);
  const neighbour_lists lists(graph, size.neighbours, run);
  return {std::make_unique<refined_surface>(graph, lists.nearest, size.neighbours), std::move(size)};
}

std::size_t refined_memory_needed(const simple_graph& graph, const options& settings) {
  const std::size_t n = graph.vertex_count();
  const std::size_t lists = 2 * n * sizes_to_try(n, settings).back();
  return lists + folds_to_use(graph) * (lists + n * n / 8 + 4 * graph.edge_count());
}

}  // namespace edgeprob::detail
