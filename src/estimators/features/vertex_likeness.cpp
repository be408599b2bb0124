#include "estimators/features/vertex_likeness.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <utility>

namespace edgeprob::detail {
namespace {

using entries = std::span<const vertex_feature::entry>;

constexpr float most_deviations = 4;

/// With so few dense axes, directions alone would confuse near points with far ones.
constexpr Index few_axes = 8;

entries entries_among(const vertex_feature& feature, index_range vertices) {
  const auto from = [&](std::size_t v) {
    return std::ranges::lower_bound(feature.entries, v, {}, &vertex_feature::entry::vertex);
  };
  return {from(vertices.first), from(vertices.last)};
}

/// Lays out the axes of one side after another.
class axis_builder {
 public:
  void add_side(std::span<const vertex_feature> features, index_range side, const monitor& run) {
    side_ = side;
    dense_ = 0;
    std::vector<vertex_feature::entry> known;
    for (const vertex_feature& feature : features) {
      run.check();
      const entries own = entries_among(feature, side);
      known.clear();
      std::ranges::copy_if(own, std::back_inserter(known),
                           [](const auto& entry) { return !std::isnan(entry.value); });
      const std::size_t zeros = side.size() - own.size();
      // Only a very rare number with both signs is left uncentred, where it would fill a wide matrix.
      const bool is_signed = std::ranges::any_of(known, [](const auto& entry) { return entry.value < 0; });
      if (feature.type == vertex_feature::kind::category) {
        add_categories(own);
      } else if (known.size() * (is_signed ? 16 : 1) < zeros) {
        add_rare(known);
      } else {
        add_dense(standardised(feature, side));
      }
    }
    if (dense_ > 0 && dense_ <= few_axes)
      add_dense(float_column::Constant(static_cast<Index>(side.size()), 2));
  }

  sparse_rows unit_points(std::size_t vertices, const monitor& run) const {
    std::vector<int> sizes(vertices);
    for (const auto& axis : axes_)
      for (const auto& [vertex, value] : axis) ++sizes[vertex];
    sparse_rows points(static_cast<Index>(vertices), std::ssize(axes_));
    points.reserve(sizes);
    for (Index a = 0; a < points.cols(); ++a) {
      run.check();
      for (const auto& [vertex, value] : axes_[a]) points.insertBackUncompressed(vertex, a) = value;
    }
    points.makeCompressed();
    for (Index v = 0; v < points.rows(); ++v)
      if (points.row(v).nonZeros() > 0) points.row(v) /= points.row(v).norm();
    return points;
  }

 private:
  /// What few vertices share says more: the inverse document frequency of Sparck Jones (1972).
  void add_rare(entries listed) {
    if (listed.empty()) return;
    double largest = 0;
    for (const auto [vertex, value] : listed) largest = std::max(largest, std::abs(value));
    const double rarity =
        std::log(static_cast<double>(side_.size() + 1) / static_cast<double>(listed.size() + 1));
    axes_.emplace_back();
    for (const auto [vertex, value] : listed)
      add(vertex, std::copysign(rarity * std::sqrt(std::abs(value) / largest), value));
  }

  void add_categories(entries listed) {
    std::map<double, std::vector<vertex_feature::entry>> members;
    for (const auto [vertex, value] : listed) members[value].push_back({vertex, 1});
    for (const auto& [category, own] : members)
      if (own.size() > 1) add_rare(own);
  }

  void add_dense(const float_column& values) {
    axes_.emplace_back().reserve(side_.size());
    for (Index k = 0; k < values.size(); ++k) add(side_.first + static_cast<std::size_t>(k), values[k]);
    ++dense_;
  }

  void add(std::size_t vertex, double value) {
    if (std::abs(value) > 1e-12)
      axes_.back().emplace_back(static_cast<vertex_id>(vertex), static_cast<float>(value));
  }

  std::vector<std::vector<std::pair<vertex_id, float>>> axes_;
  index_range side_;
  Index dense_ = 0;
};

sparse_rows points_of(const simple_graph& graph, const monitor& run) {
  axis_builder axes;
  const graph_side rows = row_side(graph);
  axes.add_side(graph.features(), rows.vertices, run);
  if (graph.domain().is_bipartite()) axes.add_side(graph.features(), rows.partners, run);
  return axes.unit_points(graph.vertex_count(), run);
}

}  // namespace

float_column standardised(const vertex_feature& number, index_range vertices) {
  Eigen::ArrayXd values = Eigen::ArrayXd::Zero(static_cast<Index>(vertices.size()));
  for (const auto [vertex, value] : entries_among(number, vertices))
    values[static_cast<Index>(vertex - vertices.first)] = value;
  const auto known = [](const Eigen::ArrayXd& x) -> Eigen::ArrayXd { return x.isNaN().select(0, x); };
  const auto count = static_cast<double>(std::max<Index>(values.size() - values.isNaN().count(), 1));
  values /= std::max(known(values).abs().maxCoeff(), 1e-300);  // So that no square overflows.
  values -= known(values).sum() / count;
  values /= std::max(std::sqrt(known(values).square().sum() / count), 1e-9);
  return values.isNaN().select(values, values.min(most_deviations).max(-most_deviations)).cast<float>();
}

vertex_likeness::vertex_likeness(const simple_graph& graph, const monitor& run)
    : points_(points_of(graph, run)), rows_(row_side(graph)) {
  const graph_side rows = row_side(graph);
  if (!is_triangular(graph.domain())) columns_.emplace(column_side(graph));
  const auto choose = [&](std::size_t vertex, std::span<const like_point> likest) {
    std::vector<like_vertex> others;
    others.reserve(likest.size());
    for (const auto [other, likeness] : likest) others.push_back({other, likeness});
    if (rows.vertices.contains(vertex)) rows_.choose(vertex, others);
    if (columns_ && rows.partners.contains(vertex)) columns_->choose(vertex, others);
  };
  // The first that is left out sets the others' weights.
  const likest_options wanted{.count = most_peers + 1};
  find_likest(points_, rows.vertices, wanted, run, choose);
  if (graph.domain().is_bipartite()) find_likest(points_, rows.partners, wanted, run, choose);
}

}  // namespace edgeprob::detail
