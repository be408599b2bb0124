#include "estimators/features/components.hpp"

#include "graph/search_forest.hpp"

#include <algorithm>

namespace edgeprob::detail {

feature_group component_features(const simple_graph& graph) {
  feature_group group;
  const auto apart = group.add({"apart", 0.25F}), smaller = group.add({"smaller component"});
  group.fill = [=, forest = search_forest(graph)](const pair_block& block, Eigen::Ref<float_matrix> out) {
    block.for_each([&](Index at, std::size_t i, std::size_t j) {
      out(smaller, at) = i == j ? 0 : static_cast<float>(forest.smaller_side(i, j));
      out(apart, at) = std::min(out(smaller, at), 1.0F);
    });
  };
  return group;
}

}  // namespace edgeprob::detail
