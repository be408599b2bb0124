#include "estimators/features/shared_partners.hpp"

#include "numerics/degrees.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace edgeprob::detail {
namespace {

/// Fewer than this share of the partners say too little to be scaled up in full.
constexpr float least_observed = 0.05F;

float_column ones(const graph_side& side) {
  return float_column::Ones(static_cast<Index>(side.graph.vertex_count()));
}

std::span<const float> span_of(const float_column& values) {
  return {values.data(), values.data() + values.size()};
}

}  // namespace

shared_partners::shared_partners(const graph_side& of_rows, const graph_side& of_columns,
                                 const float_column& weights)
    : of_rows_(of_rows),
      of_columns_(of_columns),
      joined_(of_rows.edges(), of_columns.edges(), of_columns.opposite().edges(), of_rows.vertices,
              of_columns.vertices, span_of(weights)) {
  if (of_rows.unobserved().size() == 0) return;
  unobserved_.emplace(of_rows.unobserved(), of_columns.unobserved(), of_columns.opposite().unobserved(),
                      of_rows.vertices, of_columns.vertices, span_of(ones(of_rows)));
}

shared_partners::shared_partners(const graph_side& of_rows, const graph_side& of_columns)
    : shared_partners(of_rows, of_columns, ones(of_rows)) {}

// A vertex of degree 1 lies between no two others, and leaving it out makes the fixed point finer.
shared_partners shared_partners::resource_allocation(const graph_side& of_rows,
                                                     const graph_side& of_columns) {
  const expected_degrees degrees(of_rows.graph);
  const float_column degree = is_triangular(of_rows.graph.domain()) ? degrees.out : degrees.out + degrees.in;
  return {of_rows, of_columns, (degree > 1).select(degree.inverse(), 0)};
}

buffer<float> shared_partners::evaluate(const pair_block& block) const {
  buffer<float> sums = observed(block);
  if (unobserved_) std::ranges::transform(sums, scales(block), sums.begin(), std::multiplies());
  return sums;
}

buffer<float> shared_partners::scales(const pair_block& block) const {
  if (!unobserved_) {
    buffer<float> ones(block.size());
    std::ranges::fill(ones, 1.0F);
    return ones;
  }
  buffer<float> values = unobserved_->evaluate(block);
  const auto all = static_cast<float>(of_rows_.partners.size());
  block.for_each([&](std::size_t at, std::size_t i, std::size_t j) {
    const auto missed =
        static_cast<float>(of_rows_.unobserved()[i].size() + of_columns_.unobserved()[j].size());
    const float missed_by_both = values[at];
    values[at] = 1 / std::max(1 - (missed - missed_by_both) / all, least_observed);
  });
  return values;
}

feature_group path_feature(feature described, shared_partners paths) {
  return {{std::move(described)},
          {},
          [paths = std::move(paths)](const pair_block& block, Eigen::Ref<float_matrix> out) {
            out.row(0) = float_row::Map(paths.evaluate(block).data(), out.cols());
          }};
}

}  // namespace edgeprob::detail
