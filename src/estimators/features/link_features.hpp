#pragma once

#include "estimators/features/feature_group.hpp"
#include "graph/large_graphs.hpp"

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
                std::uint64_t seed, const monitor& run)
      : link_features(graph, is_large(graph), likeness, seed, run) {}

  /// As for a large graph, or as for a small one.
  link_features(const simple_graph& graph, bool large, const std::shared_ptr<const vertex_likeness>& likeness,
                std::uint64_t seed, const monitor& run);

  /// A bound on their number.
  static std::size_t most(const simple_graph& graph);

  std::span<const feature> features() const noexcept { return features_; }

  /// How many of the first features are of the edges alone.
  Index structural() const noexcept { return structural_; }

  /// Leaves out the others from now on.
  void keep_structural();

  /// As they are.
  float_matrix raw(const pair_block& block) const;

  /// Ways to draw plausible pairs.
  std::vector<const pair_lottery*> lotteries() const;

  /// How often one draw of each of those is expected to give each cell, from the raw values.
  float_row draws_expected(const float_matrix& values) const;

  /// To the scale that is logarithmic beyond each feature's knee. In an undirected graph, the end of lower
  /// degree also becomes the first.
  void prepare(float_matrix& values) const;

  /// The raw values, prepared.
  float_matrix evaluate(const pair_block& block) const;

 private:
  struct placed_group {
    auto rows_in(auto& values) const { return values.middleRows(first, std::ssize(group.features)); }

    feature_group group;
    Index first;
  };

  void add(feature_group group);

  std::vector<placed_group> groups_;
  std::vector<feature> features_;
  Index structural_;
  bool ends_are_alike_;
};

}  // namespace edgeprob::detail
