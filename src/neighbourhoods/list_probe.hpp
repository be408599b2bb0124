#pragma once

#include "neighbourhoods/bit_matrix.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

namespace edgeprob::detail {

/// Answers many questions about one vertex's list, and then about another's. It is for one thread, and refers
/// to its arguments.
class list_probe {
 public:
  /// The bits, if there are any, are those of the same lists.
  explicit list_probe(const neighbour_lists& lists, const std::optional<bit_matrix>& bits = std::nullopt)
      : lists_(lists), bits_(bits ? &*bits : nullptr) {}

  /// It costs nothing if the vertex is the last one, and never more than a short list does.
  void aim_at(std::size_t vertex) {
    // The marks span all vertices, so a probe searches until it has had enough use to pay for them.
    if (bits_ == nullptr && uses_++ == lists_.vertex_count() / 16384)
      marks_.resize(divide_up(lists_.vertex_count(), 64));
    const std::span<const vertex_id> list = lists_[vertex];
    if (list.data() == list_.data() && list.size() == list_.size()) return;
    if (bits_ != nullptr) {
      row_ = bits_->row(vertex).data();
    } else {
      if (row_ != nullptr)
        for (const vertex_id v : list_) marks_[v / 64] = 0;
      row_ = marks_.empty() || list.size() > longest_marked ? nullptr : marks_.data();
      if (row_ != nullptr)
        for (const vertex_id v : list) marks_[v / 64] |= bit(v);
    }
    list_ = list;
  }

  bool holds(std::size_t v) const noexcept {
    return row_ != nullptr ? test_bit(row_, v) : std::binary_search(list_.begin(), list_.end(), v);
  }

 private:
  static constexpr std::size_t longest_marked = 2048;

  const neighbour_lists& lists_;
  const bit_matrix* bits_;
  std::size_t uses_ = 0;
  std::vector<std::uint64_t> marks_;
  std::span<const vertex_id> list_;
  const std::uint64_t* row_ = nullptr;
};

}  // namespace edgeprob::detail
