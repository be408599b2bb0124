#pragma once

// The models of the whole graph that stacking combines. They read every pair that they are given, so each is
// fitted to the graph without a fold.

#include "estimators/latent/latent_types.hpp"
#include "estimators/surface.hpp"
#include "graph/pair_folds.hpp"

#include <edgeprob/summary.hpp>

#include <bitset>
#include <memory>
#include <string>
#include <vector>

namespace edgeprob::detail::stacking {

inline constexpr std::size_t candidate_count = 19;

/// The one that gives every pair the density.
inline constexpr std::size_t constant_candidate = 0;

using candidate_set = std::bitset<candidate_count>;

/// A fit of each candidate, or null, on the scale of the whole graph.
using fold_fits = std::vector<std::shared_ptr<const surface>>;

std::string candidate_name(std::size_t which);

/// Those that are worth their time, where the learner finds a typical edge `gain` times as likely as its
/// degrees do.
candidate_set candidates_for(const simple_graph& graph, double gain);

fold_fits fit_candidates(const simple_graph& graph, const pair_folds& folds, std::size_t fold,
                         candidate_set wanted, std::uint64_t seed, const monitor& run);

struct weighted_posterior {
  type_posterior posterior;
  float weight;
};

/// The models of hidden types that `weights` names, each fitted to the whole graph.
std::vector<weighted_posterior> fit_posteriors(const simple_graph& graph,
                                               std::span<const stacking_weight> weights, std::uint64_t seed,
                                               const monitor& run);

/// The most bytes for each vertex that the fits of one fold hold.
std::size_t candidate_bytes(const simple_graph& graph);

}  // namespace edgeprob::detail::stacking
