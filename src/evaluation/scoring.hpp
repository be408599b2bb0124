#pragma once

// How well a surface predicts a graph's pairs, in one pass and without sorting them.

#include "estimators/surface.hpp"
#include "graph/pair_folds.hpp"

#include <edgeprob/summary.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace edgeprob::detail {

/// Pools the pairs of any number of surfaces. The scores do not depend on the number of threads.
class score_sheet {
 public:
  score_sheet();

  /// Adds every observed pair.
  void add(const simple_graph& graph, const surface& predictions, const monitor& run);

  /// Adds those of one fold, for predictions from the graph without that fold. Of very many absent pairs it
  /// takes a weighted sample.
  void add_fold(const simple_graph& graph, const surface& predictions, const pair_folds& folds,
                std::size_t fold, const monitor& run);

  prediction_scores scores() const;

 private:
  static constexpr std::array<float, 14> bin_bounds = {0,    0.001F, 0.01F, 0.05F, 0.1F, 0.2F, 0.3F,
                                                       0.4F, 0.5F,   0.6F,  0.7F,  0.8F, 0.9F, 1};

  struct bin {
    double pairs = 0;
    std::size_t edges = 0;
    double predicted = 0;
  };

  struct sums {
    double squared_error = 0;
    double log_loss = 0;
    std::array<bin, bin_bounds.size() - 1> bins{};

    void add(float prediction, bool edge, double weight = 1);
    void add(const sums& other);
  };

  template <class Predict>
  void add_pairs(const simple_graph& graph, const surface& predictions, const monitor& run,
                 const Predict& predict);

  sums sums_;
  std::vector<double> levels_;  ///< For each level of the prediction, its absent pairs and its edges.
};

}  // namespace edgeprob::detail
