#pragma once

// The estimate of Aalipur & Kilby (2.4): the mean of a pair's estimates by rows and by columns.

#include "estimators/smoothing/size_choice.hpp"
#include "estimators/surface.hpp"
#include "neighbourhoods/neighbourhoods.hpp"

#include <memory>
#include <span>
#include <vector>

namespace edgeprob::detail {

/// Each estimate takes 4 bytes a pair.
std::shared_ptr<const surface> smooth_leaving_out(const neighbourhoods& engine, const size_choice& choice);

/// The estimate at each of several increasing sizes, from one pass.
std::vector<std::shared_ptr<const surface>> smooth_leaving_out(const neighbourhoods& engine,
                                                               std::span<const int> sizes);

/// Zhang, Levina & Zhu (2017): one neighbourhood for each row, chosen on the whole graph.
std::shared_ptr<const surface> smooth_classically(const neighbourhoods& engine, const size_choice& choice);

/// What making an estimate from that many sizes asks of the engine's memory.
constexpr neighbourhoods::pass smoothing_pass(std::size_t sizes) {
  return {.sizes = sizes, .waiting = sizeof(float), .stored = sizeof(float)};
}

}  // namespace edgeprob::detail
