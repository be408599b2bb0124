#include "estimators/features/end_degrees.hpp"

#include <algorithm>

namespace edgeprob::detail {
namespace {

/// What one side's vertices have, their pair included.
struct side_totals {
  explicit side_totals(const graph_side& side)
      : degrees(list_sizes(side.edges())),
        logs(degrees.max(1.0F).log()),
        partner_logs(
            neighbour_sums(side.edges(), side.vertices, list_sizes(side.graph.lists_into()).max(1.0F).log())),
        partners(static_cast<float>(side.graph.domain().partner_count(side.vertices.first))),
        observed(partners - list_sizes(side.unobserved())) {}

  float_column degrees;
  float_column logs;
  float_column partner_logs;
  float partners;
  float_column observed;
};

}  // namespace

feature_group degree_features(const simple_graph& graph) {
  feature_group group;
  const auto degree = group.add_ends("degree"), typical = group.add_ends("degree of the neighbours");
  const bool screened = graph.domain().unobserved_count() > 0;
  const auto observed = screened ? group.add_ends("observed share", 0.1F) : feature_group::end_slots{};

  group.fill = [=, rows = side_totals(row_side(graph)), columns = side_totals(column_side(graph))](
                   const pair_block& block, Eigen::Ref<float_matrix> out) {
    const float_row joined = indicator(block, graph.lists());
    block.for_each([&](Index at, Index i, Index j) {
      const float a = joined[at], of_i = rows.degrees[i] - a, of_j = columns.degrees[j] - a;
      out(degree.first, at) = of_i;
      out(degree.second, at) = of_j;
      out(typical.first, at) = (rows.partner_logs[i] - a * columns.logs[j]) / std::max(of_i, 1.0F);
      out(typical.second, at) = (columns.partner_logs[j] - a * rows.logs[i]) / std::max(of_j, 1.0F);
    });
    if (!screened) return;
    const float_row seen = 1 - indicator(block, graph.domain().unobserved());
    block.for_each([&](Index at, Index i, Index j) {
      out(observed.first, at) = (rows.observed[i] - seen[at]) / rows.partners;
      out(observed.second, at) = (columns.observed[j] - seen[at]) / columns.partners;
    });
  };
  return group;
}

}  // namespace edgeprob::detail
