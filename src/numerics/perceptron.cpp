#include "numerics/perceptron.hpp"

#include <hwy/cache_control.h>
#include <Eigen/Cholesky>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

namespace edgeprob::detail {
namespace {

constexpr Index units = 32;
constexpr Index batch = 128;
constexpr float first_rate = 0.02F;

/// Kingma & Ba (2015).
class adam {
 public:
  explicit adam(const float_matrix& shape)
      : mean_(float_matrix::Zero(shape.rows(), shape.cols())), square_(mean_) {}

  void step(float_matrix& parameters, const float_matrix& gradient, float rate) {
    mean_ += 0.1F * (gradient - mean_);
    square_ += 0.01F * (gradient.square() + 1e-16F - square_);
    mean_mass_ += 0.1F * (1 - mean_mass_);
    square_mass_ += 0.01F * (1 - square_mass_);
    parameters -= rate * std::sqrt(square_mass_) / mean_mass_ * mean_ / square_.sqrt();
  }

 private:
  float_matrix mean_;
  float_matrix square_;
  float mean_mass_ = 0;
  float square_mass_ = 0;
};

/// A column for each unit: its weights, then its bias, then its weight in the output.
float_matrix first_parameters(Index inputs, float bias, random_stream& random) {
  float_matrix parameters(inputs + 2, units);
  for (float& x : std::span(parameters.data(), parameters.size()))
    x = 0.3F * static_cast<float>(random.uniform() - 0.5);
  parameters.row(inputs) *= 3;
  parameters.col(0) = 0;
  parameters(inputs, 0) = bias;
  parameters(inputs + 1, 0) = 1;
  return parameters;
}

/// Of the mean log loss of a batch, whose last input is 1. `odds` are the offsets.
float_matrix gradient_of(const float_matrix& parameters, const float_matrix& x, const float_column& labels,
                         float_column odds) {
  using unit_values = Eigen::Array<float, 1, units>;
  unit_values floor = unit_values::Zero();
  floor[0] = -std::numeric_limits<float>::max();
  const unit_values outputs = parameters.row(x.cols());
  float_matrix signals = product(x, parameters.topRows(x.cols()));
  for (Index b = 0; b < batch; ++b) odds[b] += (unit_values::Map(&signals(b, 0)).max(floor) * outputs).sum();
  const float_column errors = ((1 + (-odds).min(30.0F).exp()).inverse() - labels) / batch;

  unit_values by_output = unit_values::Zero();
  for (Index b = 0; b < batch; ++b) {
    float* const signal = &signals(b, 0);
    const float error = errors[b];
    by_output += error * unit_values::Map(signal).max(floor);
    for (Index unit = 0; unit < units; ++unit)
      signal[unit] = signal[unit] > floor[unit] ? error * outputs[unit] : 0;
  }
  by_output[0] = 0;
  float_matrix gradient(parameters.rows(), units);
  gradient << cross_product(x, signals), by_output;
  return gradient;
}

}  // namespace

perceptron_trainer::perceptron_trainer(const Eigen::Ref<const float_matrix>& features, float_column labels,
                                       float_column offsets, const perceptron_options& settings)
    : settings_(settings), labels_(std::move(labels)), offsets_(std::move(offsets)) {
  const auto count = static_cast<float>(std::max<Index>(features.rows(), 1));
  centre_ = column_sums(features) / count;
  const float_matrix centred = features.rowwise() - centre_;
  const Eigen::MatrixXd covariance = (cross_product(centred, centred) / count).cast<double>();
  Eigen::MatrixXd floored = covariance;
  floored.diagonal().array() +=
      settings.whitening_floor * covariance.diagonal().array().max(settings.least_variance);
  whitener_ =
      floored.llt().matrixU().solve(Eigen::MatrixXd::Identity(floored.rows(), floored.cols())).cast<float>();
  inputs_ = product(centred, whitener_);
}

perceptron perceptron_trainer::train(std::span<const Index> examples, random_stream random,
                                     const monitor& run) const {
  const Index inputs = inputs_.cols(), bias = inputs, output = inputs + 1;
  const float edges = labels_(examples).sum(),
              gaps = ((1 - labels_(examples)) * offsets_(examples).exp()).sum();
  float_matrix parameters = first_parameters(inputs, std::log((edges + 0.5F) / (gaps + 0.5F)), random);
  float_matrix decay = float_matrix::Constant(inputs + 2, units, settings_.hidden_precision);
  decay.col(0) = settings_.linear_precision;
  decay.row(bias) = 0;
  decay(output, 0) = 0;
  decay /= static_cast<float>(examples.size());

  // Any stretch of this serves as one example's noise.
  constexpr std::size_t stretches = 4096;
  float_row noise(stretches + inputs);
  for (float& x : noise)
    x = settings_.jitter * std::sqrt(6.0F) * static_cast<float>(random.uniform() - random.uniform());

  adam optimiser(parameters);
  std::vector<Index> order(examples.begin(), examples.end());
  float_matrix x = float_matrix::Ones(batch, inputs + 1);
  float_column labels(batch), offsets(batch);
  std::size_t next = 0;
  for (Index step = 0; step < settings_.steps && !order.empty(); ++step) {
    if (step % 256 == 0) run.check();
    for (Index b = 0; b < batch; ++b, next = next + 1 == order.size() ? 0 : next + 1) {
      if (next == 0) random.shuffle(order);
      const float* const soon = &inputs_(order[std::min(next + 8, order.size() - 1)], 0);
      for (Index line = 0; line < inputs; line += 16) hwy::Prefetch(soon + line);
      x.row(b).head(inputs) =
          inputs_.row(order[next]) + noise.segment(static_cast<Index>(random() % stretches), inputs);
      labels[b] = labels_[order[next]];
      offsets[b] = offsets_[order[next]];
    }
    const float left = static_cast<float>(settings_.steps - step) / static_cast<float>(settings_.steps);
    optimiser.step(parameters, gradient_of(parameters, x, labels, offsets) + decay * parameters,
                   first_rate * left);
  }

  perceptron trained;
  trained.weights_ = product(whitener_, parameters.topRows(inputs)).transpose();
  trained.biases_ = parameters.row(bias).transpose() - (trained.weights_.rowwise() * centre_).rowwise().sum();
  trained.outputs_ = parameters.row(output).transpose();
  return trained;
}

perceptron perceptron::mean_of(std::span<const perceptron> members) {
  const auto size = static_cast<float>(members.size());
  perceptron mean;
  const Index total = 1 + std::ssize(members) * (units - 1);
  mean.weights_ = float_matrix::Zero(total, members[0].weights_.cols());
  mean.biases_ = float_column::Zero(total);
  mean.outputs_ = float_column::Ones(total);
  Index first = 1;
  for (const perceptron& member : members) {
    mean.weights_.row(0) += member.weights_.row(0) / size;
    mean.biases_[0] += member.biases_[0] / size;
    mean.weights_.middleRows(first, units - 1) = member.weights_.bottomRows(units - 1);
    mean.biases_.segment(first, units - 1) = member.biases_.tail(units - 1);
    mean.outputs_.segment(first, units - 1) = member.outputs_.tail(units - 1) / size;
    first += units - 1;
  }
  return mean;
}

float_row perceptron::log_odds(const float_matrix& features) const {
  constexpr Index chunk = 112;  // The units' signals stay in the first-level cache.
  float_row odds(features.cols());
  for (Index first = 0; first < odds.size(); first += chunk) {
    auto part = odds.segment(first, std::min(chunk, odds.size() - first));
    const float_matrix signals = product(weights_, features.middleCols(first, part.size()));
    part = signals.row(0) + biases_[0];
    for (Index unit = 1; unit < signals.rows(); ++unit)
      part += outputs_[unit] * (signals.row(unit) + biases_[unit]).max(0.0F);
  }
  return odds;
}

}  // namespace edgeprob::detail
