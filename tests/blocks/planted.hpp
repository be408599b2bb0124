#pragma once

#include "support/random.hpp"

#include <edgeprob/options.hpp>
#include <edgeprob/simple_graph.hpp>

#include <array>
#include <vector>

namespace edgeprob::test {

inline constexpr std::array both_models = {block_kind::degree_corrected, block_kind::plain};

/// Vertex v is in class v % classes, and `isolated` more vertices follow.
inline simple_graph planted(std::size_t n, std::size_t classes, double within, double between,
                            std::uint64_t seed = 0, std::size_t isolated = 0) {
  detail::random_stream random(seed);
  simple_graph::builder builder(n + isolated);
  for (std::size_t u = 0; u < n; ++u)
    for (std::size_t v = 0; v < u; ++v)
      if (random.uniform() < ((u - v) % classes == 0 ? within : between)) builder.add(u, v);
  return std::move(builder).build();
}

inline std::vector<int> planted_labels(std::size_t n, std::size_t classes) {
  std::vector<int> labels(n);
  for (std::size_t v = 0; v < n; ++v) labels[v] = static_cast<int>(v % classes);
  return labels;
}

}  // namespace edgeprob::test
