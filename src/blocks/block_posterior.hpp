#pragma once

#include "blocks/block_search.hpp"
#include "blocks/block_terms.hpp"

#include <edgeprob/block_structure.hpp>

#include <vector>

namespace edgeprob::detail {

struct block_posterior {
  std::vector<block_estimate> blocks;  ///< k x k.
  std::vector<double> memberships;     ///< n x k.
};

/// Samples the labels from the partition onwards, and each block's probability given the labels.
block_posterior sample_posterior(const block_terms& terms, const block_partition& partition,
                                 const block_model_options& settings);

}  // namespace edgeprob::detail
