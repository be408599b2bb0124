#pragma once

#include "support/memory.hpp"
#include "support/pool.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <mutex>
#include <utility>

namespace edgeprob::detail {

/// Holds what each tile left behind until its mirror image comes, so that a symmetric quantity needs room
/// for the unmatched tiles only.
template <class T>
class tile_exchange {
 public:
  explicit tile_exchange(std::size_t size) : spare_([size] { return buffer<T>(size); }) {}

  /// Calls fill(T*) for this tile. Once both tiles are in, calls meet(lower, upper), with the one below the
  /// diagonal first; a tile on the diagonal meets itself.
  template <class Fill, class Meet>
  void offer(std::size_t row_tile, std::size_t column_tile, const Fill& fill, const Meet& meet) {
    loan mine = spare_.borrow();
    fill(mine->data());
    if (row_tile == column_tile) return meet(mine->data(), mine->data());

    std::unique_lock lock(mutex_);
    const std::pair<std::size_t, std::size_t> key = std::minmax(row_tile, column_tile);
    const auto mirror = waiting_.extract(key);
    if (!mirror) {
      waiting_.emplace(key, std::move(mine));
      return;
    }
    lock.unlock();
    const T* const other = mirror.mapped()->data();
    row_tile > column_tile ? meet(mine->data(), other) : meet(other, mine->data());
  }

 private:
  using loan = typename pool<buffer<T>>::loan;

  pool<buffer<T>> spare_;
  std::mutex mutex_;
  std::map<std::pair<std::size_t, std::size_t>, loan> waiting_;
};

}  // namespace edgeprob::detail
