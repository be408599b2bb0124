#pragma once

namespace edgeprob {

struct symmetrize_t {
  explicit symmetrize_t() = default;
};

/// Lets an algorithm take a directed graph: a pair is an edge if an arc joins it either way.
inline constexpr symmetrize_t symmetrize;

}  // namespace edgeprob
