#pragma once

// The score of a labelling, term by term: the log joint probability of the graph and the labels, with all
// parameters integrated out. docs/block-models.md has the formula.

#include "blocks/block_counts.hpp"

#include <cmath>
#include <cstdint>
#include <vector>

namespace edgeprob::detail {

/// log Gamma(x) for x > 0. Unlike std::lgamma, it writes no global.
double log_gamma(double x);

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

class block_terms {
 public:
  block_terms(const simple_graph& graph, block_kind model);

  const simple_graph& graph() const noexcept { return graph_; }
  block_kind model() const noexcept { return plain_ ? block_kind::plain : block_kind::degree_corrected; }

  /// The vertices that get a class: all, but for the isolated ones of a degree-corrected model.
  const std::vector<vertex_id>& members() const noexcept { return members_; }

  /// Whether no pair of members is an edge, or every pair, so that nothing can tell classes apart.
  bool featureless() const noexcept { return density_ == 0 || density_ == 1; }

  /// A smaller change of the score may be rounding.
  double resolution() const noexcept { return resolution_; }

  block_size between(std::int64_t size_a, std::int64_t size_b) const noexcept {
    const std::int64_t pairs = size_a * size_b;
    if (plain_) return {pairs, of_pairs_(pairs)};
    return {pairs, pairs < std::ssize(log_exposures_) ? log_exposures_[pairs]
                                                      : log_exposure(static_cast<double>(pairs))};
  }

  block_size within(std::int64_t size) const noexcept {
    const std::int64_t pairs = size * (size - 1) / 2;
    return {pairs, plain_ ? of_pairs_(pairs) : log_exposure(static_cast<double>(size * size) / 2)};
  }

  double block(std::int64_t edges, block_size size) const noexcept {
    return of_edges_(edges) +
           (plain_ ? of_gaps_(size.pairs - edges) - size.term : -static_cast<double>(edges + 1) * size.term);
  }

  /// The term of one class, of at least one vertex.
  double of_class(std::int64_t size, std::int64_t degree_sum) const noexcept {
    if (plain_) return log_factorials_[size];
    return log_factorials_[size] + log_factorials_[size - 1] + static_cast<double>(degree_sum) * logs_[size] -
           of_edges_(size + degree_sum - 1);
  }

  double score(const block_counts& counts) const;

 private:
  double log_exposure(double pairs) const noexcept { return std::log(1 + density_ * pairs); }

  simple_graph graph_;
  bool plain_;
  std::vector<vertex_id> members_;
  double density_ = 0;
  double resolution_ = 0;
  double constant_ = 0;   ///< What does not depend on the labels.
  double per_block_ = 0;  ///< The prior's normalising constant.
  log_gamma_table of_edges_;
  log_gamma_table of_gaps_;
  log_gamma_table of_pairs_;
  std::vector<double> log_exposures_;
  std::vector<double> logs_;
  std::vector<double> log_factorials_;
};

}  // namespace edgeprob::detail
