#pragma once

#include "estimators/features/feature_group.hpp"

#include <memory>
#include <span>
#include <vector>

namespace edgeprob::detail {

class vertex_likeness;

/// All that the learned predictor is told about a pair: first what the edges say, and then what the vertices'
/// own features do. Each matrix below has a row for each feature and a column for each position.
class link_features {
 public:
  /// `likeness` is null if the vertices have no features.
  link_features(const simple_graph& graph, const std::shared_ptr<const vertex_likeness>& likeness,
                const monitor& run);

  /// A bound on their number.
  static std::size_t most(const simple_graph& graph);

  std::span<const feature> features() const noexcept { return features_; }

  /// How many of the first features are of the edges alone.
  Index structural() const noexcept { return structural_; }

  /// Leaves out the others from now on.
  void keep_structural();

  /// Those that cost as much for a few cells of a row as for all, with zeros for the rest.
  float_matrix by_rows(const pair_block& block) const;

  /// Fills in the rest.
  void complete(const pair_block& block, float_matrix& values) const;

  /// To the scale that is logarithmic beyond each feature's knee. In an undirected graph, the end of lower
  /// degree also becomes the first.
  void prepare(float_matrix& values) const;

  /// All three steps.
  float_matrix evaluate(const pair_block& block) const;

 private:
  enum class cost { by_rows, by_cells };

  struct placed_group {
    feature_group group;
    link_features::cost cost;
    Index first;
  };

  void add(feature_group group, cost kind);
  void fill(cost kind, const pair_block& block, float_matrix& values) const;

  std::vector<placed_group> groups_;
  std::vector<feature> features_;
  Index structural_;
  bool ends_are_alike_;
};

}  // namespace edgeprob::detail
