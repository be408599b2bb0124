#pragma once

// The project's one k-means: rough and quick, since its clusters only start other searches.

#include "numerics/matrices.hpp"
#include "support/random.hpp"

#include <vector>

namespace edgeprob::detail {

struct k_means_effort {
  int attempts = 1;
  Index sample = 16'000;  ///< The centres are fitted to at most so many points.
};

/// For each point, one of at most `count` clusters, numbered from 0 with none empty.
std::vector<Index> clusters_of(const float_matrix& points, Index count, random_stream& random,
                               k_means_effort effort = {});

/// The mean of each cluster.
float_matrix centres_of(const float_matrix& points, const std::vector<Index>& labels);

}  // namespace edgeprob::detail
