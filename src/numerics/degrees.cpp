#include "numerics/degrees.hpp"

#include <algorithm>

namespace edgeprob::detail {
namespace {

constexpr int rounds = 4;

float_column observed_degrees(const graph_side& side) {
  float_column result = float_column::Zero(static_cast<Index>(side.graph.vertex_count()));
  const float_column sizes = list_sizes(side.edges());
  rows_of(result, side.vertices) = rows_of(sizes, side.vertices);
  return result;
}

/// Each partner weighs as its degree. A vertex is given one more edge at the graph's density, so that one of
/// which nothing was observed gets that density.
float_column completed(const graph_side& side, const float_column& partner_degrees) {
  const float_matrix weights = partner_degrees / rows_of(partner_degrees, side.partners).mean();
  const float_column seen = observed_sums(side, weights).max(0.0F);
  const float_column unseen = neighbour_sums(side.unobserved(), side.vertices, weights);
  const float_column degrees = observed_degrees(side);
  return degrees + unseen * ((degrees + 1) / (seen + static_cast<float>(1 / side.graph.density()))).min(1.0F);
}

}  // namespace

expected_degrees::expected_degrees(const simple_graph& graph)
    : out(observed_degrees(row_side(graph))), in(observed_degrees(column_side(graph))) {
  if (graph.domain().unobserved_count() == 0 || graph.edge_count() == 0) return;
  for (int round = 0; round < rounds; ++round) {
    out = completed(row_side(graph), in);
    in = graph.shape() == network_shape::undirected ? out : completed(column_side(graph), out);
  }
}

}  // namespace edgeprob::detail
