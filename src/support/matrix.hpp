#pragma once

#include "support/memory.hpp"

#include <cstddef>

namespace edgeprob::detail {

/// A zeroed matrix whose rows are aligned for any vector, and padded to a multiple of 64 entries.
template <class T>
class matrix {
 public:
  matrix() = default;
  matrix(std::size_t rows, std::size_t columns) : stride_(stride_for(columns)), values_(rows * stride_) {}

  static constexpr std::size_t bytes(std::size_t rows, std::size_t columns) {
    return rows * stride_for(columns) * sizeof(T);
  }

  std::size_t stride() const noexcept { return stride_; }
  T* operator[](std::size_t row) noexcept { return values_.data() + row * stride_; }
  const T* operator[](std::size_t row) const noexcept { return values_.data() + row * stride_; }

 private:
  /// An odd number of cache lines, or a column would fall into a few sets of the cache.
  static constexpr std::size_t stride_for(std::size_t columns) {
    return ((round_up(columns, 64) * sizeof(T) / 64) | 1U) * 64 / sizeof(T);
  }

  std::size_t stride_ = 0;
  buffer<T> values_;
};

}  // namespace edgeprob::detail
