#pragma once

#include "graphs.hpp"

#include <edgeprob/options.hpp>
#include <edgeprob/simple_graph.hpp>

#include <array>
#include <vector>

namespace edgeprob::testing {

inline constexpr std::array both_models = {block_kind::degree_corrected, block_kind::plain};

inline std::vector<int> planted_labels(std::size_t n, std::size_t classes) {
  std::vector<int> labels(n);
  for (std::size_t v = 0; v < n; ++v) labels[v] = static_cast<int>(v % classes);
  return labels;
}

}  // namespace edgeprob::testing
