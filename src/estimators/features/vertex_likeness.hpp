#pragma once

// How alike two vertices are by the features that came with the graph. See docs/stacked.md.

#include "estimators/features/feature_group.hpp"
#include "estimators/features/peer_table.hpp"

#include <Eigen/SparseCore>

#include <memory>

namespace edgeprob::detail {

/// A number at each of some vertices, less their mean and over their standard deviation. It is cut to a few
/// of those, and unknown values stay NaN.
float_column standardised(const vertex_feature& number, index_range vertices);

/// Each vertex as a unit vector, so that likeness is a cosine. The sides of a bipartite graph share no axis.
class vertex_likeness {
 public:
  vertex_likeness(const simple_graph& graph, const monitor& run);

  /// A row for each vertex.
  const Eigen::SparseMatrix<float, Eigen::RowMajor>& points() const { return points_; }

  /// For each position, the vote of the vertices most like its row, or else its column.
  std::vector<peer_vote> votes(const pair_block& block, bool of_rows) const {
    return (of_rows ? rows_ : columns_).votes(block, of_rows);
  }

  /// The vertices most like one of the rows.
  std::span<const vertex_id> likest(std::size_t row) const { return rows_.peers_of(row); }

 private:
  Eigen::SparseMatrix<float, Eigen::RowMajor> points_;
  peer_table rows_;
  peer_table columns_;
};

/// The likeness of the two ends, that of each to the other's neighbours, and the votes of their likest
/// vertices. `folded` is the graph without directions.
feature_group likeness_features(const simple_graph& folded, std::shared_ptr<const vertex_likeness> likeness);

}  // namespace edgeprob::detail
