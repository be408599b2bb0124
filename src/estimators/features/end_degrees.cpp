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

/// Each end is drawn by its degree plus one.
pair_lottery degree_lottery(const simple_graph& graph, feature_group::end_slots degree) {
  const graph_side rows = row_side(graph), columns = column_side(graph);
  const auto tickets = [edges = graph.edge_count() * (is_triangular(graph.domain()) ? 2 : 1)](
                           const graph_side& side) { return edges + side.vertices.size(); };
  const auto draw_end = [=](const graph_side& side, random_stream& random) {
    const std::size_t ticket = random.below(tickets(side));
    if (ticket < side.vertices.size()) return static_cast<vertex_id>(side.vertices.first + ticket);
    const vertex_pair edge = random_entry(side.edges(), random);
    return side.vertices.contains(edge.u) ? edge.u : edge.v;
  };
  const float each =
      (is_triangular(graph.domain()) ? 2.0F : 1.0F) / static_cast<float>(tickets(rows) * tickets(columns));
  return {[=](random_stream& random) {
            return vertex_pair{draw_end(rows, random), draw_end(columns, random)};
          },
          [=](const Eigen::Ref<const float_matrix>& values) -> float_row {
            return each * (values.row(degree.first) + 1) * (values.row(degree.second) + 1);
          }};
}

}  // namespace

feature_group degree_features(const simple_graph& graph) {
  feature_group group;
  const auto degree = group.add_ends("degree"), typical = group.add_ends("degree of the neighbours");
  const bool screened = graph.domain().unobserved_count() > 0;
  const auto observed = screened ? group.add_ends("observed share", 0.1F) : feature_group::end_slots{};
  group.lotteries.push_back(degree_lottery(graph, degree));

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
