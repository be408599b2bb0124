#pragma once

#include "graph/pair_folds.hpp"

#include <vector>

namespace edgeprob::detail {

/// Cells, row by row, with the number of pairs that each stands for.
struct absent_sample {
  std::vector<vertex_pair> cells;
  std::vector<float> weights;
};

/// A few million of a fold's absent pairs, whose weighted sums are unbiased for those of the whole fold.
absent_sample sample_absent(const simple_graph& graph, const pair_folds& folds, std::size_t fold,
                            const monitor& run);

}  // namespace edgeprob::detail
