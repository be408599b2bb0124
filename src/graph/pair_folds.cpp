#include "graph/pair_folds.hpp"

#include "graph/pair_block.hpp"

#include <algorithm>
#include <cmath>

namespace edgeprob::detail {

simple_graph pair_folds::without(const simple_graph& graph, std::size_t fold) const {
  simple_graph::builder rest(graph.domain());
  for (std::size_t i = 0; i < graph.domain().rows(); ++i) {
    for (const std::size_t j : edges_in_row(graph, i))
      if (fold_of(i, j) != fold) rest.add(i, j);
  }
  return std::move(rest).build().with_features_of(graph);
}

simple_graph pair_folds::with_unobserved(const simple_graph& graph, std::size_t fold) const {
  std::vector<vertex_pair> hidden;
  pair_block(graph.domain(), {0, graph.domain().rows()})
      .for_each([&](std::size_t /*at*/, vertex_id i, vertex_id j) {
        if (fold_of(i, j) == fold) hidden.push_back({i, j});
      });
  return graph.with_unobserved(hidden);
}

std::vector<vertex_pair> pair_folds::edges_in(const simple_graph& graph, std::size_t fold) const {
  std::vector<vertex_pair> cells;
  for (vertex_id i = 0; i < graph.domain().rows(); ++i) {
    for (const vertex_id j : edges_in_row(graph, i))
      if (fold_of(i, j) == fold) cells.push_back({i, j});
  }
  return cells;
}

std::size_t pair_folds::folds_to_hide(double wanted, double available) const {
  const double folds = std::ceil(wanted / std::max(available * share_, 1.0));
  return static_cast<std::size_t>(std::clamp(folds, 1.0, static_cast<double>(count())));
}

}  // namespace edgeprob::detail
