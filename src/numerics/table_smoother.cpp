#include "numerics/table_smoother.hpp"

#include "numerics/eigenpairs.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace edgeprob::detail {
namespace {

/// The table's rows and columns were chosen to fit the same data, which makes its noise look like signal.
constexpr float noise_inflation = 1.5F;

/// A band has a few large coefficients and a product has others, so the prior of each is a mixture of scales.
struct prior_scale {
  float scale;
  float share;
};
constexpr float widest = 30;
constexpr prior_scale prior_scales[] = {{0.1F, 0.5F}, {1, 0.4F}, {widest, 0.1F}};

void second_differences(std::span<const double> x, std::span<double> y) {
  std::ranges::fill(y, 0.0);
  for (std::size_t i = 1; i + 1 < x.size(); ++i) {
    const double bend = x[i - 1] - 2 * x[i] + x[i + 1];
    y[i - 1] += bend;
    y[i] -= 2 * bend;
    y[i + 1] += bend;
  }
}

}  // namespace

table_smoother::table_smoother(const float_matrix& table, float variance)
    : variance_(std::max(noise_inflation * variance, 1e-20F)) {
  const auto size = static_cast<std::size_t>(table.rows());
  const eigenpairs modes = leading_eigenpairs({size, second_differences}, {.count = size});
  basis_ = modes.vectors.cast<float>();
  transposed_ = basis_.transpose();
  const float_column roughness = modes.values.cast<float>().array().max(0.0F);
  const float_matrix total = roughness.replicate(1, table.rows()).rowwise() + roughness.transpose();

  const float_matrix energy = coefficients(table).square();
  float least = std::numeric_limits<float>::infinity();
  for (int power = -10; power <= 20; ++power) {
    const float_matrix penalty = std::ldexp(1.0F, power) * total + 1e-6F, kept = (1 + penalty).inverse();
    const float risk = (energy * (1 - kept).square() + 2 * variance_ * kept).sum();
    if (risk >= least) continue;
    least = risk;
    signal_ = penalty.inverse();
  }
}

// The posterior mean.
float_matrix table_smoother::operator()(const float_matrix& table) const {
  const float_matrix found = coefficients(table), energy = found.square() / (2 * variance_);
  float_matrix kept = float_matrix::Zero(found.rows(), found.cols()), total = kept;
  for (const auto [scale, share] : prior_scales) {
    const float_matrix spread = 1 + scale * signal_;
    const float_matrix posterior =
        share * spread.rsqrt() * (energy / (1 + widest * signal_) - energy / spread).max(-50.0F).exp();
    kept += posterior * (1 - spread.inverse());
    total += posterior;
  }
  return product(product(basis_, found * kept / total), transposed_);
}

float_matrix table_smoother::coefficients(const float_matrix& table) const {
  return product(product(transposed_, table), basis_);
}

}  // namespace edgeprob::detail
