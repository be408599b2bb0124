#pragma once

// The score of a labelling, term by term: the log joint probability of the graph and the labels, with all
// parameters integrated out. docs/block-models.md has the formula.

#include "blocks/block_counts.hpp"

#include <cmath>
#include <cstdint>
#include <vector>

namespace edgeprob::detail {

/// log Gamma(x) for x > 0. Unlike std::lgamma, it writes no global.
[[gnu::const]] double log_gamma(double x);

/// log Gamma(i + offset) for whole i >= 0, from a table where i is small.
class log_gamma_table {
 public:
  log_gamma_table() = default;
  log_gamma_table(double offset, std::size_t size);

  double operator()(std::int64_t i) const noexcept {
    return i < size_ ? values_[i] : log_gamma(static_cast<double>(i) + offset_);
  }

 private:
  double offset_ = 0;
  std::int64_t size_ = 0;
  std::vector<double> values_;
};

/// The part of a block's term that depends on its size alone, so that it can be computed once for many
/// counts of edges.
struct block_size {
  std::int64_t pairs = 0;
  double term = 0;
};

/// What the terms are read from.
struct block_tables {
  double log_exposure(double pairs) const noexcept { return std::log(1 + density * pairs); }

  double density = 0;
  log_gamma_table of_edges;
  log_gamma_table of_gaps;
  log_gamma_table of_pairs;
  std::vector<double> log_exposures;
  std::vector<double> logs;
  std::vector<double> log_factorials;
};

/// The terms of classes and blocks. A block that is not possible, or of which nothing was observed, adds
/// nothing to the score. This is a small value, so that a loop which is given a constant one compiles without
/// its branches.
struct block_prices {
  const block_tables& tables;
  bool plain;
  network_shape shape = network_shape::undirected;
  bool complete = true;  ///< Whether every pair was observed.

  /// How many ends of a pair can be told apart: a tail (0) and a head (1), or just one.
  std::size_t ends() const noexcept { return shape == network_shape::directed ? 2 : 1; }

  bool same_side(const class_tally& a, const class_tally& b) const noexcept {
    return shape != network_shape::bipartite || a.side == b.side;
  }
  bool can_join(const class_tally& a, const class_tally& b) const noexcept {
    return shape != network_shape::bipartite || a.side != b.side;
  }

  /// Of a block between two classes of which every pair was observed.
  block_size size_of(std::int64_t pairs) const noexcept {
    if (plain) return {pairs, tables.of_pairs(pairs)};
    return {pairs, pairs < std::ssize(tables.log_exposures)
                       ? tables.log_exposures[pairs]
                       : tables.log_exposure(static_cast<double>(pairs))};
  }

  block_size size_of(const block_extent& of, const block_tally& tally) const noexcept {
    if (plain) return size_of(of.pairs() - (complete ? 0 : tally.unobserved));
    const double cells =
        static_cast<double>(of.tails.size * of.heads.size) * (complete ? 1 : of.observed_share(tally));
    return {0, tables.log_exposure(of.per_cell * cells)};
  }

  double block(std::int64_t edges, block_size size) const noexcept {
    return tables.of_edges(edges) + (plain ? tables.of_gaps(size.pairs - edges) - size.term
                                           : -static_cast<double>(edges + 1) * size.term);
  }

  /// The term of the block that has the class `own` at that end.
  double between(std::size_t end, const class_tally& own, const class_tally& other,
                 const block_tally& tally) const noexcept {
    if (complete || tally.unobserved == 0)
      return block(tally.edges, size_of(can_join(own, other) ? own.size * other.size : 0));
    return block(tally.edges, size_of({shape, end == 0 ? own : other, end == 0 ? other : own, false}, tally));
  }

  double within(const class_tally& of, const block_tally& tally) const noexcept {
    return block(tally.edges, size_of({shape, of, of, true}, tally));
  }

  /// The term of one class, of at least one vertex.
  double of_class(const class_tally& of) const noexcept {
    double sum = tables.log_factorials[of.size];
    for (std::size_t end = 0; end < ends() && !plain; ++end) {
      const auto degree = static_cast<double>(of.degree[end]);
      sum += tables.log_factorials[of.size - 1] + degree * tables.logs[of.size];
      const double weight = std::max(of.weight[end], 1e-12);
      sum -= complete
                 ? tables.of_edges(of.size + of.degree[end] - 1)
                 : log_gamma(static_cast<double>(of.size) + weight) + (degree - weight) * std::log(weight);
    }
    return sum;
  }
};

class block_terms {
 public:
  block_terms(const simple_graph& graph, block_kind model);

  const simple_graph& graph() const noexcept { return graph_; }
  block_kind model() const noexcept { return plain_ ? block_kind::plain : block_kind::degree_corrected; }
  block_prices prices() const noexcept { return {tables_, plain_, graph_.shape(), complete_}; }

  std::size_t ends() const noexcept { return prices().ends(); }
  const neighbour_lists& edges(std::size_t end) const noexcept {
    return end == 0 ? graph_.lists() : graph_.lists_into();
  }
  const neighbour_lists& unobserved(std::size_t end) const noexcept {
    return end == 0 ? graph_.domain().unobserved() : graph_.domain().unobserved_into();
  }

  /// edges(end)[v] as a 0 or 1 for every vertex, where the graph is so dense that this is the quicker to add
  /// up; or else empty.
  std::span<const std::uint8_t> dense_edges(std::size_t end, vertex_id v) const noexcept {
    const std::size_t n = dense_edges_.empty() ? 0 : graph_.vertex_count();
    return std::span(dense_edges_).subspan((v * ends() + end % ends()) * n, n);
  }

  std::size_t sides() const noexcept { return graph_.domain().is_bipartite() ? 2 : 1; }
  int side_of(vertex_id v) const noexcept { return v < graph_.domain().rows() ? 0 : 1; }

  /// Whether every pair was observed, and whether the score needs weights other than the degrees.
  bool complete() const noexcept { return complete_; }
  bool weighed() const noexcept { return !plain_ && !complete_ && graph_.edge_count() > 0; }

  /// The vertices that get a class: all, but for those of a degree-corrected model that are known to be
  /// isolated.
  const std::vector<vertex_id>& members() const noexcept { return members_; }
  std::span<const vertex_id> members(int side) const noexcept {
    return side == 0 ? std::span(members_).first(first_side_) : std::span(members_).subspan(first_side_);
  }

  double mean_degree() const noexcept {
    return static_cast<double>(graph_.lists().size()) / static_cast<double>(members_.size());
  }

  /// Whether the members are so many that each pass over them has to count. Classes are then so big that
  /// single vertices hardly move their rates, and few passes will do.
  bool many_members() const noexcept { return members_.size() > most_of_small; }
  static constexpr std::size_t most_of_small = 20'000;

  /// Whether no observed pair of members is an edge, or every one, so that nothing can tell classes apart.
  bool featureless() const noexcept { return tables_.density == 0 || tables_.density == 1; }

  /// A smaller change of the score may be rounding.
  double resolution() const noexcept { return resolution_; }

  /// What the terms that depend on the numbers of classes alone gain if that side has one fewer.
  double of_merging(const block_counts& counts, int side) const;

  double score(const block_counts& counts) const;

 private:
  double of_class_counts(std::array<std::size_t, 2> classes) const;

  simple_graph graph_;
  bool plain_;
  bool complete_;
  std::vector<vertex_id> members_;
  std::size_t first_side_ = 0;  ///< How many of the members it has.
  double resolution_ = 0;
  double constant_ = 0;   ///< What does not depend on the labels.
  double per_block_ = 0;  ///< The prior's normalising constant.
  block_tables tables_;
  std::vector<std::uint8_t> dense_edges_;
};

}  // namespace edgeprob::detail
