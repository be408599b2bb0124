#pragma once

#include <edgeprob/graphons.hpp>

namespace edgeprob::detail {

/// The example of Castillo & Orbanz's introduction, before its first class is split. As printed it is
/// asymmetric, with 0.1 in row 3, column 5 and 0.4 in row 5, column 3; this takes 0.1.
inline block_matrix five_class_base() {
  return {{0.5, 0.4, 0.1, 0.7}, {0.4, 0.6, 0.2, 0.1}, {0.1, 0.2, 0.1, 0.4}, {0.7, 0.1, 0.4, 0.2}};
}

inline block_matrix mirror_pattern() { return {{1, 0.5}, {0.5, -1}}; }

}  // namespace edgeprob::detail
