#pragma once

#include "blocks/block_terms.hpp"
#include "numerics/matrices.hpp"
#include "support/monitor.hpp"
#include "support/random.hpp"

#include <span>
#include <vector>

namespace edgeprob::detail {

/// The vertices as points of the graph's spectrum, whose clusters start the search.
class block_embedding {
 public:
  block_embedding(const block_terms& terms, std::size_t components, const monitor& run);

  static std::size_t bytes(const simple_graph& graph, std::size_t components);

  /// A cluster in 0..clusters-1 for each of `vertices`, by the best of some attempts of k-means on the first
  /// `components`. No cluster is empty, so there must be as many vertices.
  std::vector<int> cluster(std::span<const vertex_id> vertices, std::size_t components, std::size_t clusters,
                           int attempts, random_stream& random) const;

 private:
  bool on_sphere_;  ///< Degree correction: a point's length reflects its degree, and is ignored.
  Index ends_;
  float_matrix coordinates_;  ///< Those of each end, one after the other.
};

}  // namespace edgeprob::detail
