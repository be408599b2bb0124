#pragma once

// From a pair's probability to its chance of being a real link, and from a list's chances to a count.

#include <edgeprob/estimates.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace edgeprob::detail {

/// How many pairs have their probability in each of score_bins.
using score_counts = std::vector<std::size_t>;

struct link_chance {
  float value;
  float error;  ///< The standard error of the value.
};

/// It never falls as the probability rises.
class chance_curve {
 public:
  /// For unobserved pairs, which a test would find to be edges with their probability.
  explicit chance_curve(double recall) : recall_(static_cast<float>(recall)) {}

  /// For the absent pairs that were counted. The edges must be scored as if they were absent: the missing
  /// ones then score alike, and there are (1 - recall) / recall of them for each. `refitted` says that their
  /// scores come from other fits than the absent pairs' do.
  chance_curve(double recall, const score_counts& absent, const score_counts& edges, bool refitted);

  link_chance operator()(float probability) const;

  /// The sum of the chances of some pairs.
  double total(const score_counts& pairs) const;

 private:
  float recall_;
  std::vector<link_chance> by_bin_;  ///< Empty for unobserved pairs.
};

/// The sums over a list from which its count follows.
class chance_sums {
 public:
  void add(link_chance link);

  /// `typical` is the mean chance of the pairs that the list was chosen from, and a pair may be listed as
  /// often as `repeats`.
  real_count count(double typical, double repeats, double level) const;

  /// Whether the list's mean chance is above that by twice its standard error, on the scale of logarithms.
  bool clearly_beats(double typical) const;

 private:
  double links_ = 0;
  double expected_ = 0;
  double variance_ = 0;  ///< Of the count, if the chances are right.
  double error_ = 0;     ///< Of `expected_`. The links' errors come from one curve, so they add up.
};

}  // namespace edgeprob::detail
