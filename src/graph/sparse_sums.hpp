#pragma once

#include "support/memory.hpp"

#include <edgeprob/neighbour_lists.hpp>

#include <hwy/cache_control.h>

#include <algorithm>
#include <cstddef>
#include <span>

namespace edgeprob::detail {

/// Starts to load the lists of some vertices. In a large graph they lie far apart, and each would be waited
/// for.
inline void prefetch(const neighbour_lists& lists, std::span<const vertex_id> vertices) {
  for (const vertex_id v : vertices.first(std::min<std::size_t>(vertices.size(), 64)))
    hwy::Prefetch(lists[v].data());
}

/// A sum for each vertex, of which few are not 0. Once it is made, nothing costs more than those few.
template <class T>
class sparse_sums {
 public:
  explicit sparse_sums(std::size_t vertices) : sums_(vertices), reached_(vertices + 1) {}

  T operator[](std::size_t v) const noexcept { return sums_[v]; }

  /// Those whose sum is not 0, in the order in which they were reached.
  std::span<const vertex_id> reached() const noexcept { return {reached_.data(), count_}; }

  /// The term must not be negative.
  void add(std::span<const vertex_id> vertices, T term) noexcept {
    if (term == 0) return;
    T* const sums = sums_.data();
    vertex_id* next = reached_.data() + count_;
    for (const vertex_id v : vertices) {
      *next = v;
      next += static_cast<std::size_t>(sums[v] == 0);
      sums[v] += term;
    }
    count_ = static_cast<std::size_t>(next - reached_.data());
  }

  void clear() noexcept {
    for (const vertex_id v : reached()) sums_[v] = 0;
    count_ = 0;
  }

 private:
  buffer<T> sums_;
  buffer<vertex_id> reached_;
  std::size_t count_ = 0;
};

}  // namespace edgeprob::detail
