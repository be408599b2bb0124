#pragma once

// What is known of an estimate's error. Models of hidden types know their own: they give each pair a
// posterior distribution. The rest follows from how sharp the estimate is, and from how many edges it rests
// on. See docs/intervals.md.

#include "estimators/pair_evidence.hpp"
#include "estimators/surface.hpp"

#include <edgeprob/summary.hpp>

#include <cstdint>
#include <memory>
#include <span>

namespace edgeprob::detail {

/// What all pairs share.
struct fit_traits {
  bool stacked = false;  ///< Which calibration applies.
  float margin = 0;      ///< No probability is taken to be nearer than this to 0 or 1.
  float partners = 0;    ///< The observed pairs of a typical vertex.
  float degree = 0;      ///< Its edges.
  float explained = 0;   ///< The share of the variance of A that the estimate accounts for.
  float modelled = 0;    ///< The weight of the models.
  float undecided = 0;   ///< The chance that two predictors differ, if each is drawn by the weights.
  float doubt =
      0;  ///< On the edges, their mean square distance from the estimate, over the variance of a flip.
};

/// For each position of a block. The three moments are weighted means over the models.
struct pair_traits {
  buffer<float> estimate;
  buffer<float> mean;
  buffer<float> squared_mean;
  buffer<float> mean_square;
  buffer<float> scarcity;  ///< A typical pair's evidence over its own.
  buffer<pair_state> states;
};

class error_sources {
 public:
  /// `weights` are those of stacking. A method that has none is set against two flexible models.
  error_sources(simple_graph graph, std::shared_ptr<const surface> estimate,
                std::span<const stacking_weight> weights, std::uint64_t seed, const monitor& run = {});

  const fit_traits& of_fit() const noexcept { return traits_; }

  /// Safe to call from many threads.
  pair_traits of_pairs(const pair_block& block) const;

  /// At most the bytes that it holds, and takes while it is made.
  static std::size_t memory_needed(const simple_graph& graph);

 private:
  /// Sets the traits that a sample of the edges gives.
  void measure_edges(float density, const monitor& run);

  simple_graph graph_;
  std::shared_ptr<const surface> estimate_;
  std::shared_ptr<const surface> mean_;
  std::shared_ptr<const surface> squared_mean_;
  std::shared_ptr<const surface> mean_square_;
  pair_evidence evidence_;
  fit_traits traits_;
};

}  // namespace edgeprob::detail
