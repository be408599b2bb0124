#include "estimators/features/attributes.hpp"

#include "estimators/features/vertex_likeness.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace edgeprob::detail {
namespace {

feature_group number_features(const simple_graph& graph, const vertex_feature& number) {
  const graph_side rows = row_side(graph);
  float_column values(graph.vertex_count());
  for (const index_range side : {rows.vertices, rows.partners})
    rows_of(values, side) = standardised(number, side);

  feature_group group;
  const auto own = group.add_ends(number.name, 4);
  const auto gap = group.add({"difference of " + number.name, 0.1F});
  group.fill = [=](const pair_block& block, Eigen::Ref<float_matrix> out) {
    const auto known_or = [](float value, float typical) { return std::isnan(value) ? typical : value; };
    block.for_each([&](Index at, Index i, Index j) {
      out(own.first, at) = known_or(values[i], 0);
      out(own.second, at) = known_or(values[j], 0);
      out(gap, at) = known_or(std::abs(values[i] - values[j]), 1);
    });
  };
  return group;
}

feature_group category_features(const simple_graph& graph, const vertex_feature& category) {
  constexpr int unknown = -1;
  std::vector<int> of(graph.vertex_count(), unknown);
  for (const auto [vertex, value] : category.entries) of[vertex] = static_cast<int>(value);
  std::vector<std::vector<int>> around(of.size());
  for (std::size_t v = 0; v < of.size(); ++v) {
    around[v].reserve(graph.degree(v));
    for (const vertex_id other : graph.neighbours(v)) around[v].push_back(of[other]);
    std::ranges::sort(around[v]);
  }

  feature_group group;
  const auto same = group.add({"same " + category.name});
  const auto share = group.add_ends("neighbours with the other's " + category.name, 0.25F);
  group.fill = [=, around = std::move(around)](const pair_block& block, Eigen::Ref<float_matrix> out) {
    const float_row joined = indicator(block, graph.lists());
    block.for_each([&](Index at, std::size_t i, std::size_t j) {
      const auto share_at = [&](std::size_t end, int wanted) {
        const auto [first, last] = std::equal_range(around[end].begin(), around[end].end(), wanted);
        const float others = static_cast<float>(around[end].size()) - joined[at];
        return wanted == unknown ? 0 : (static_cast<float>(last - first) - joined[at]) / (others + 1);
      };
      out(same, at) = of[i] == unknown || of[j] == unknown ? 0.5F : static_cast<float>(of[i] == of[j]);
      out(share.first, at) = share_at(i, of[j]);
      out(share.second, at) = share_at(j, of[i]);
    });
  };
  return group;
}

}  // namespace

std::vector<feature_group> attribute_features(const simple_graph& folded, const monitor& run) {
  std::vector<feature_group> groups;
  for (const auto type : {vertex_feature::kind::number, vertex_feature::kind::category}) {
    if (std::cmp_greater(std::ranges::count(folded.features(), type, &vertex_feature::type), most_attributes))
      continue;
    const auto features_of = type == vertex_feature::kind::number ? number_features : category_features;
    for (const vertex_feature& attribute : folded.features()) {
      run.check();
      if (attribute.type == type) groups.push_back(features_of(folded, attribute));
    }
  }
  return groups;
}

}  // namespace edgeprob::detail
