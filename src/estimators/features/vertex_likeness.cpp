#include "estimators/features/vertex_likeness.hpp"

#include "estimators/features/row_batches.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <numeric>
#include <utility>

namespace edgeprob::detail {
namespace {

using sparse_rows = Eigen::SparseMatrix<float, Eigen::RowMajor>;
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
  void add_side(std::span<const vertex_feature> features, index_range side) {
    side_ = side;
    dense_ = 0;
    std::vector<vertex_feature::entry> known;
    for (const vertex_feature& feature : features) {
      const entries own = entries_among(feature, side);
      known.clear();
      std::ranges::copy_if(own, std::back_inserter(known),
                           [](const auto& entry) { return !std::isnan(entry.value); });
      const std::size_t zeros = side.size() - own.size();
      if (feature.type == vertex_feature::kind::category) {
        add_categories(own);
      } else if (known.size() < zeros &&
                 std::ranges::all_of(known, [](const auto& entry) { return entry.value >= 0; })) {
        add_rare(known);
      } else {
        add_dense(standardised(feature, side));
      }
    }
    if (dense_ > 0 && dense_ <= few_axes)
      add_dense(float_column::Constant(static_cast<Index>(side.size()), 2));
  }

  sparse_rows unit_points(std::size_t vertices) const {
    sparse_rows points(static_cast<Index>(vertices), axes_);
    points.setFromTriplets(values_.begin(), values_.end());
    for (Index v = 0; v < points.rows(); ++v)
      if (points.row(v).nonZeros() > 0) points.row(v) /= points.row(v).norm();
    return points;
  }

 private:
  /// What few vertices share says more: the inverse document frequency of Sparck Jones (1972).
  void add_rare(entries listed) {
    double largest = 0;
    for (const auto [vertex, value] : listed) largest = std::max(largest, value);
    const double rarity =
        std::log(static_cast<double>(side_.size() + 1) / static_cast<double>(listed.size() + 1));
    for (const auto [vertex, value] : listed) add(vertex, rarity * std::sqrt(value / largest));
    ++axes_;
  }

  void add_categories(entries listed) {
    std::map<double, std::vector<vertex_feature::entry>> members;
    for (const auto [vertex, value] : listed) members[value].push_back({vertex, 1});
    for (const auto& [category, own] : members)
      if (own.size() > 1) add_rare(own);
  }

  void add_dense(const float_column& values) {
    for (Index k = 0; k < values.size(); ++k) add(side_.first + static_cast<std::size_t>(k), values[k]);
    ++axes_;
    ++dense_;
  }

  void add(std::size_t vertex, double value) {
    if (std::abs(value) > 1e-12)
      values_.emplace_back(static_cast<int>(vertex), axes_, static_cast<float>(value));
  }

  std::vector<Eigen::Triplet<float>> values_;
  index_range side_;
  int axes_ = 0;
  Index dense_ = 0;
};

sparse_rows points_of(const simple_graph& graph) {
  axis_builder axes;
  const graph_side rows = row_side(graph);
  axes.add_side(graph.features(), rows.vertices);
  if (graph.domain().is_bipartite()) axes.add_side(graph.features(), rows.partners);
  return axes.unit_points(graph.vertex_count());
}

/// Each vertex's likeness to some sets of vertices, summed over the set: a column for each.
template <class Set>
float_matrix likeness_to(const sparse_rows& points, std::span<const vertex_id> sources, const Set& set_of) {
  using dense_rows = Eigen::Matrix<float, Eigen::Dynamic, product_lanes, Eigen::RowMajor>;
  dense_rows sums = dense_rows::Zero(points.cols(), product_lanes);
  for (Index lane = 0; lane < std::ssize(sources); ++lane) {
    for (const Index member : set_of(sources[lane]))
      for (sparse_rows::InnerIterator entry(points, member); entry; ++entry)
        sums(entry.col(), lane) += entry.value();
  }
  return dense_rows(points * sums).array();
}

std::span<const vertex_id> itself(const vertex_id& vertex) { return {&vertex, 1}; }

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
    : points_(points_of(graph)), rows_(row_side(graph)), columns_(column_side(graph)) {
  const auto choose = [&](index_range side, std::initializer_list<peer_table*> tables) {
    run.for_ranges("like vertices", side.size(), product_lanes, [&](index_range part) {
      std::vector<vertex_id> sources(part.size());
      std::iota(sources.begin(), sources.end(), static_cast<vertex_id>(side.first + part.first));
      float_matrix likeness = likeness_to(points_, sources, itself).transpose();
      for (Index lane = 0; lane < std::ssize(sources); ++lane) {
        likeness(lane, sources[lane]) = 0;
        std::vector<like_vertex> others;
        for (auto v = static_cast<vertex_id>(side.first); v < side.last; ++v)
          others.push_back({v, likeness(lane, v)});
        for (peer_table* const table : tables) table->choose(sources[lane], others);
      }
    });
  };
  if (const graph_side rows = row_side(graph); graph.domain().is_bipartite()) {
    choose(rows.vertices, {&rows_});
    choose(rows.partners, {&columns_});
  } else {
    choose(rows.vertices, {&rows_, &columns_});
  }
}

feature_group likeness_features(const simple_graph& folded, std::shared_ptr<const vertex_likeness> likeness) {
  feature_group group;
  const auto alike = group.add({"likeness", 0.1F}), apart = group.add({"unlikeness", 0.01F}),
             around = group.add({"likeness of the neighbourhoods", 0.03F});
  const auto near = group.add_ends("likeness to the other's neighbours", 0.1F),
             wide = group.add_ends("wide likest vertices", 0.03F),
             narrow = group.add_ends("narrow likest vertices", 0.03F);

  const sparse_rows& points = likeness->points();
  const float_column degrees = list_sizes(folded.lists());
  float_column to_itself(points.rows()), to_its_neighbours = float_column::Zero(points.rows());
  for (Index v = 0; v < points.rows(); ++v) {
    to_itself[v] = points.row(v).nonZeros() > 0 ? 1 : 0;
    for (const Index other : folded.neighbours(v))
      to_its_neighbours[v] += points.row(v).dot(points.row(other));
  }

  group.fill = [=, likeness = std::move(likeness)](const pair_block& block, Eigen::Ref<float_matrix> out) {
    const float_row joined = indicator(block, folded.lists());
    const auto by_neighbours = [&](const float_matrix& x) {
      return neighbour_sums(folded.lists(), {0, folded.vertex_count()}, x);
    };
    for_each_row_batch(block, [&](const row_batch& batch) {
      const float_matrix to_i = likeness_to(likeness->points(), batch.rows, itself),
                         to_those_of_i = likeness_to(likeness->points(), batch.rows,
                                                     [&](vertex_id v) { return folded.neighbours(v); }),
                         theirs_to_i = by_neighbours(to_i),
                         theirs_to_those_of_i = by_neighbours(to_those_of_i);
      batch.for_each([&](Index at, Index lane, Index i, Index j) {
        const float a = joined[at], each_i = 1 / std::max(degrees[i] - a, 1.0F),
                    each_j = 1 / std::max(degrees[j] - a, 1.0F);
        out(alike, at) = to_i(j, lane);
        out(apart, at) = 1 - to_i(j, lane);
        out(near.first, at) = (theirs_to_i(j, lane) - a * to_itself[i]) * each_j;
        out(near.second, at) = (to_those_of_i(j, lane) - a * to_itself[j]) * each_i;
        out(around, at) = (theirs_to_those_of_i(j, lane) -
                           a * (to_its_neighbours[i] + to_its_neighbours[j] - to_i(j, lane))) *
                          each_i * each_j;
      });
    });
    const std::vector<peer_vote> of_rows = likeness->votes(block, true),
                                 of_columns = likeness->votes(block, false);
    for (Index at = 0; at < out.cols(); ++at) {
      const peer_weights first = of_rows[at].shares(), second = of_columns[at].shares();
      out(wide.first, at) = first.wide;
      out(wide.second, at) = second.wide;
      out(narrow.first, at) = first.narrow;
      out(narrow.second, at) = second.narrow;
    }
  };
  return group;
}

}  // namespace edgeprob::detail
