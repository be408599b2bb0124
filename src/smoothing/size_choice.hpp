#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace edgeprob::detail {

/// The neighbourhood size of each one-sided estimate: one for all, or one for each row and fold of columns.
struct size_choice {
  std::vector<int> sizes;  ///< In increasing order.
  std::size_t folds = 0;
  std::vector<std::uint16_t> fold_of_column = {};
  std::vector<std::uint16_t> index_by_row_and_fold = {};

  /// The position in `sizes` of the size for the pair (i, j).
  std::size_t index(std::size_t i, std::size_t j) const {
    return folds == 0 ? 0 : index_by_row_and_fold[i * folds + fold_of_column[j]];
  }
};

}  // namespace edgeprob::detail
