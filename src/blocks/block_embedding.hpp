#pragma once

#include "blocks/block_terms.hpp"
#include "support/monitor.hpp"
#include "support/random.hpp"

#include <span>
#include <vector>

namespace edgeprob::detail {

/// The vertices as points: the leading eigenvectors of W A W, with W = (degree + mean degree)^(-1/2).
class block_embedding {
 public:
  /// The tolerance is the eigensolver's.
  block_embedding(const block_terms& terms, std::size_t dimensions, double tolerance, const monitor& watch);

  /// A cluster in 0..clusters-1 for each of `vertices`, by the best of some runs of k-means++ on the first
  /// `dimensions` coordinates. No cluster is empty, so there must be as many vertices.
  std::vector<int> cluster(std::span<const vertex_id> vertices, std::size_t dimensions, std::size_t clusters,
                           int runs, random_stream& random, const monitor& watch) const;

 private:
  bool on_sphere_;  ///< Degree correction: a point's length reflects its degree, and is ignored.
  std::size_t dimensions_ = 0;
  std::vector<float> coordinates_;  ///< By vertex.
};

}  // namespace edgeprob::detail
