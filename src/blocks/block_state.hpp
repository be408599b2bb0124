#pragma once

#include "blocks/block_counts.hpp"
#include "blocks/block_terms.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace edgeprob::detail {

/// A labelling with all that is needed to price a move without looking at an edge. No class is empty.
class block_state {
 public:
  /// All members in one class. The terms must outlive the state.
  explicit block_state(const block_terms& terms);

  const block_terms& terms() const noexcept { return *terms_; }
  std::size_t classes() const noexcept { return counts_.classes(); }
  const std::vector<int>& labels() const noexcept { return labels_; }
  const block_counts& counts() const noexcept { return counts_; }
  double score() const { return terms_->score(counts_); }

  /// Takes other labels, in O(n k) and the degrees of the vertices whose label changes.
  void relabel(std::span<const int> labels, std::size_t classes);

  /// Whether v may leave its class.
  bool movable(vertex_id v) const noexcept { return counts_.sizes[labels_[v]] > 1; }

  /// The change of the score if the movable vertex v went to each class, in O(k) for each class in which it
  /// has neighbours. The span lasts until the next call.
  std::span<double> gains(vertex_id v);

  /// O(k + degree).
  void move(vertex_id v, std::size_t to);

  /// The change of the score if classes a and b were one, but for a term that depends on k alone. O(k).
  double merge_gain(std::size_t a, std::size_t b) const;

 private:
  /// Entry (b, t) describes the block of classes b and t as it is, and with one more vertex in t.
  struct cell {
    std::int64_t edges = 0;
    block_size grown_size;
    double grown = 0;
    double now = 0;
  };

  std::int64_t links(vertex_id v, std::size_t to) const noexcept { return links_[to * stride_ + v]; }
  void move_links(vertex_id v, std::size_t from, std::size_t to);
  void refresh_block(std::size_t a, std::size_t b);

  const block_terms* terms_;
  std::vector<int> labels_;
  block_counts counts_;
  std::size_t stride_;
  std::vector<std::uint16_t> links_;  ///< For each class, every vertex's number of neighbours in it.
  std::vector<cell> cells_;
  std::vector<double> growth_;  ///< For each class, what its blocks gain from a new vertex without edges.
  std::vector<double> class_terms_;
  std::vector<double> gains_;
};

}  // namespace edgeprob::detail
