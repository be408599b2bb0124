#include "evaluation/held_out.hpp"

#include "evaluation/scoring.hpp"
#include "graph/edge_numbers.hpp"

#include <algorithm>

namespace edgeprob::detail {

std::vector<float> held_out_edges(const simple_graph& graph, const pair_folds& folds,
                                  const refit_function& refit, const monitor& run) {
  const edge_numbers numbers(graph);
  std::vector<float> values(graph.edge_count());
  for (std::size_t fold = 0; fold < folds.count(); ++fold) {
    const std::vector<vertex_pair> cells = folds.edges_in(graph, fold);
    const std::vector<float> predictions = values_at(*refit(folds.without(graph, fold)), graph, cells, run);
    for (std::size_t k = 0; k < cells.size(); ++k)
      values[numbers.of(cells[k])] = folds.restored(predictions[k]);
  }
  return values;
}

std::size_t folds_to_score(const simple_graph& graph, const pair_folds& folds) {
  constexpr double wanted_edges = 2000;
  return std::min(folds.folds_to_hide(wanted_edges, static_cast<double>(graph.edge_count())),
                  pair_folds::usual_count);
}

prediction_scores held_out_scores(const simple_graph& graph, const pair_folds& folds, std::size_t count,
                                  const refit_function& refit, const monitor& run) {
  score_sheet sheet;
  for (std::size_t fold = 0; fold < count; ++fold)
    sheet.add_fold(graph, *refit(folds.without(graph, fold)), folds, fold, run);
  return sheet.scores();
}

}  // namespace edgeprob::detail
