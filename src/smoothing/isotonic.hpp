#pragma once

#include <span>
#include <vector>

namespace edgeprob::detail {

/// The pairs that have one score.
struct scored_pairs {
  double score = 0;
  double pairs = 0;
  double edges = 0;
};

/// The share of edges at each of the increasing scores, as a function that never falls. Neighbouring scores
/// are pooled until each pool has `least_pairs`, and then until the shares rise; the function runs straight
/// from each pool's mean score to the next. It is 0 if there are no pairs.
std::vector<float> isotonic_fit(std::span<const scored_pairs> bins, double least_pairs);

}  // namespace edgeprob::detail
