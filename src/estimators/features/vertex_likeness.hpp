#pragma once

// How alike two vertices are by the features that came with the graph. See docs/stacked.md.

#include "estimators/features/peer_table.hpp"
#include "numerics/likest_points.hpp"
#include "numerics/matrices.hpp"

#include <optional>

namespace edgeprob::detail {

/// A number at each of some vertices, less their mean and over their standard deviation. It is cut to a few
/// of those, and unknown values stay NaN.
float_column standardised(const vertex_feature& number, index_range vertices);

/// Each vertex as a unit vector, so that likeness is a cosine. The sides of a bipartite graph share no axis.
class vertex_likeness {
 public:
  vertex_likeness(const simple_graph& graph, const monitor& run);

  /// A row for each vertex.
  const sparse_rows& points() const { return points_; }

  /// For each position, the vote of the vertices most like its row, or else its column.
  std::vector<peer_vote> votes(const pair_block& block, bool of_rows) const {
    return (of_rows || !columns_ ? rows_ : *columns_).votes(block, of_rows);
  }

  /// The vertices most like one of the rows.
  std::span<const vertex_id> likest(std::size_t row) const { return rows_.peers_of(row); }

 private:
  sparse_rows points_;
  peer_table rows_;
  std::optional<peer_table> columns_;  ///< An undirected graph needs none.
};

}  // namespace edgeprob::detail
