#pragma once

#include "numerics/matrices.hpp"
#include "support/random.hpp"

#include <span>

namespace edgeprob::detail {

/// Logistic regression with one hidden layer of rectified units beside the linear terms.
class perceptron {
 public:
  /// The one whose log odds are the mean of the members'.
  static perceptron mean_of(std::span<const perceptron> members);

  /// For features with an example in each column.
  float_row log_odds(const float_matrix& features) const;

 private:
  friend class perceptron_trainer;

  float_matrix weights_;  ///< A row for each unit. Unit 0 is the linear one.
  float_column biases_;
  float_column outputs_;
};

struct perceptron_options {
  Index steps = 500;  ///< Of Adam, on 128 examples each.

  /// Of the Gaussian priors on the weights.
  float hidden_precision = 5;
  float linear_precision = 20;

  /// The standardised inputs are decorrelated as if this were added to each variance.
  float whitening_floor = 1;

  /// An input that varies less is not scaled up as far as the others.
  float least_variance = 1e-3F;

  /// The standard deviation of a noise that is added to them.
  float jitter = 0;
};

/// Minimises the log loss on any of some examples.
class perceptron_trainer {
 public:
  /// The features have a row for each example. An offset is what the sampling added to its log odds.
  perceptron_trainer(const Eigen::Ref<const float_matrix>& features, float_column labels,
                     float_column offsets, const perceptron_options& settings);

  perceptron train(std::span<const Index> examples, random_stream random, const monitor& run) const;

 private:
  perceptron_options settings_;
  float_row centre_;
  float_matrix whitener_;
  float_matrix inputs_;  ///< (features - centre) * whitener
  float_column labels_;
  float_column offsets_;
};

}  // namespace edgeprob::detail
