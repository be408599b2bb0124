#include "estimators/features/link_features.hpp"

#include "estimators/features/attributes.hpp"
#include "estimators/features/components.hpp"
#include "estimators/features/end_degrees.hpp"
#include "estimators/features/flows.hpp"
#include "estimators/features/likeness_features.hpp"
#include "estimators/features/near_walks.hpp"
#include "estimators/features/peers.hpp"
#include "estimators/features/regions.hpp"
#include "estimators/features/reverse_arc.hpp"
#include "estimators/features/shared_partners.hpp"
#include "estimators/features/walks.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace edgeprob::detail {
namespace {

/// About log2(1 + x / knee), with the sign of x: the bits of a float, read as an integer, are a piecewise
/// linear logarithm.
float compressed(float x, float inverse_knee) {
  const auto steps =
      std::bit_cast<std::int32_t>(1 + std::abs(x) * inverse_knee) - std::bit_cast<std::int32_t>(1.0F);
  return std::copysign(static_cast<float>(steps) * 0x1p-23F, x);
}

}  // namespace

link_features::link_features(const simple_graph& graph, bool large,
                             const std::shared_ptr<const vertex_likeness>& likeness, std::uint64_t seed,
                             const monitor& run)
    : ends_are_alike_(is_triangular(graph.domain())) {
  const simple_graph folded = graph.domain().is_directed() ? graph.symmetrized() : graph;
  add(degree_features(graph));
  add(peer_features(graph, large, run));
  add(component_features(folded));
  const auto walks = large ? near_walk_features : walk_features;
  add(walks(walk_graph::plain(graph, folded), run));
  if (large) add(region_features(folded, seed, run));
  if (large && flows_reach_far(folded)) add(flow_features(folded));
  if (!graph.domain().is_bipartite())
    add(path_feature({"common neighbours"}, {row_side(folded), row_side(folded)}));
  if (graph.domain().is_directed()) {
    add(reverse_arc_features(graph));
    add(walks(walk_graph::alternating(graph), run));
    const auto add_path = [&](const char* name, const graph_side& of_rows, const graph_side& of_columns) {
      add(path_feature({name, 0.03F}, shared_partners::resource_allocation(of_rows, of_columns)));
    };
    const graph_side out = row_side(graph), in = column_side(graph);
    add_path("i > k > j", out, in);
    add_path("i < k < j", in, out);
    add_path("i > k < j", out, out);
    add_path("i < k > j", in, in);
  }
  structural_ = std::ssize(features_);
  if (!likeness) return;
  add(likeness_features(folded, likeness, run));
  for (feature_group& group : attribute_features(folded, run)) add(std::move(group));
}

std::size_t link_features::most(const simple_graph& graph) {
  const std::size_t of_vertices =
      graph.features().empty() ? 0 : 9 + 3 * std::min(graph.features().size(), 2 * most_attributes);
  return (graph.domain().is_directed() ? 50 : 30) + of_vertices;
}

void link_features::add(feature_group group) {
  const Index first = std::ssize(features_);
  features_.insert(features_.end(), group.features.begin(), group.features.end());
  groups_.push_back({std::move(group), first});
}

void link_features::keep_structural() {
  std::erase_if(groups_, [&](const placed_group& placed) { return placed.first >= structural_; });
  features_.resize(static_cast<std::size_t>(structural_));
}

float_matrix link_features::raw(const pair_block& block) const {
  float_matrix values = float_matrix::Zero(std::ssize(features_), static_cast<Index>(block.size()));
  for (const placed_group& placed : groups_) placed.group.fill(block, placed.rows_in(values));
  return values;
}

std::vector<const pair_lottery*> link_features::lotteries() const {
  std::vector<const pair_lottery*> all;
  for (const placed_group& placed : groups_)
    for (const pair_lottery& lottery : placed.group.lotteries) all.push_back(&lottery);
  return all;
}

float_row link_features::draws_expected(const float_matrix& values) const {
  float_row sum = float_row::Zero(values.cols());
  for (const placed_group& placed : groups_)
    for (const pair_lottery& lottery : placed.group.lotteries) sum += lottery.chances(placed.rows_in(values));
  return sum;
}

void link_features::prepare(float_matrix& values) const {
  for (Index f = 0; f < values.rows(); ++f) {
    float* const row = &values(f, 0);
    std::transform(row, row + values.cols(), row,
                   [scale = 1 / features_[f].knee](float x) { return compressed(x, scale); });
  }
  if (!ends_are_alike_) return;

  // The degree is the first feature of the ends, and the others only break its ties.
  std::vector<Index> firsts;
  for (Index f = 0; f < values.rows(); ++f)
    if (features_[f].about == feature::subject::first_end) firsts.push_back(f);
  float_row excess = float_row::Zero(values.cols());
  for (const Index f : firsts)
    if (f < structural_) excess += (f == firsts.front() ? 1e4F : 1) * (values.row(f) - values.row(f + 1));
  for (const Index f : firsts) {
    float *const first = &values(f, 0), *const second = &values(f + 1, 0);
    for (Index at = 0; at < values.cols(); ++at) {
      const float of_i = first[at], of_j = second[at];
      first[at] = excess[at] > 0 ? of_j : of_i;
      second[at] = excess[at] > 0 ? of_i : of_j;
    }
  }
}

float_matrix link_features::evaluate(const pair_block& block) const {
  float_matrix values = raw(block);
  prepare(values);
  return values;
}

}  // namespace edgeprob::detail
