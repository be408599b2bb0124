// The error of an estimate c is modelled as having the variance rho c (1 - c), as if c were the mean of 1 /
// rho coin flips. Then arcsin(sqrt(c)) has the standard deviation sqrt(rho) / 2, whatever c is, and the
// interval is made on that scale. The constants were fitted to simulated graphs, and rounded.

#include "smoothing/calibrated.hpp"

#include "smoothing/low_rank.hpp"
#include "smoothing/refined.hpp"
#include "support/normal.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>

namespace edgeprob::detail {
namespace {

constexpr std::size_t most_pilot_rank = 32;
constexpr int least_pilot_size = 3;
constexpr int most_pilot_size = 32;

constexpr float pilot_share = 1 / 3.0F;      ///< Of the centre.
constexpr float disagreement_factor = 1.2F;  ///< Two estimates from one graph share some of their error.
constexpr float unseen_factor = 3.2F;        ///< For structure that is too weak for either to find.
constexpr float own_weight = 1.5F;           ///< The pair itself counts as this many flips.

/// rho is at least this over n. Each component at the edge of what can be detected adds about 1 / n.
constexpr float undetected_components = 3;

/// The standard error is that of the 95% interval.
constexpr float usual_alpha = 0.05F;

/// Pairs whose estimates are alike form a stratum.
constexpr std::size_t strata = 32;

float square(float x) { return x * x; }

/// Strata are narrower towards 0 and 1, as the errors are.
void stratify(std::span<const float> blended, std::span<const float> pilot, std::uint8_t* __restrict out) {
  for (std::size_t j = 0; j < blended.size(); ++j) {
    const float middle = (blended[j] + pilot[j]) / 2;
    const float position = (1 + std::sqrt(middle) - std::sqrt(1 - middle)) / 2;
    out[j] = static_cast<std::uint8_t>(std::min(position * strata, strata - 1.0F));
  }
}

/// For each stratum, the sum of (pilot - blended)^2 over that of m (1 - m), with m halfway between the two.
std::vector<float> disagreements(std::size_t n, const surface& blended, const surface& pilot,
                                 const monitor& run) {
  struct sums {
    double squares = 0;
    double variances = 0;
  };
  const auto parts = map_panels(run, "comparing the pilots", n, [&](index_range rows) {
    const panel first = blended.evaluate(rows), second = pilot.evaluate(rows);
    std::vector<std::uint8_t> stratum(rows.last);
    // Runs of pairs share a stratum, so they take turns at four copies of it, and need not wait for each
    // other.
    std::array<std::array<sums, 4>, strata> copies{};
    for (std::size_t i = rows.first; i < rows.last; ++i) {
      const auto b = first.row(i), r = second.row(i);
      stratify(b, r, stratum.data());
      for (std::size_t j = 0; j < i; ++j) {
        sums& own = copies[stratum[j]][j % 4];
        own.squares += square(r[j] - b[j]);
        own.variances += (b[j] + r[j]) * ((1 - b[j]) + (1 - r[j])) / 4;
      }
    }
    return copies;
  });

  std::vector<float> ratios(strata);
  for (std::size_t s = 0; s < strata; ++s) {
    sums total;
    for (const auto& part : parts) {
      for (const sums& copy : part[s]) {
        total.squares += copy.squares;
        total.variances += copy.variances;
      }
    }
    if (total.variances > 0) ratios[s] = static_cast<float>(total.squares / total.variances);
  }
  return ratios;
}

/// A probability as the sine and cosine of its angle, arcsin(sqrt(p)).
struct angle {
  float sine;
  float cosine;

  /// The probability at an angle that is larger by about `step`, or smaller if that is negative; at a right
  /// angle or at 0 it stops.
  float moved(float step) const {
    const float tangent = step + step * step * step * (1 / 3.0F);
    const float s = square(std::max(0.0F, sine + tangent * cosine));
    const float c = square(std::max(0.0F, cosine - tangent * sine));
    return s / (s + c);
  }
};

/// What all pairs share.
struct error_model {
  float least_rho;
  float unseen;  ///< unseen_factor (1 - density) / (mean degree + 1).
  float reach;   ///< Standard deviations to each side.
  float alpha;   ///< 1 - level.
};

/// The outputs come in holding the row of A, the pilot, and each pair's disagreement.
void fill_row(error_model model, std::span<const float> blended, float* __restrict lower,
              float* __restrict upper, float* __restrict standard_error) {
  for (std::size_t j = 0; j < blended.size(); ++j) {
    const float b = blended[j], a = lower[j], r = upper[j], disagreement = standard_error[j];
    const float rho =
        std::max(model.least_rho, disagreement_factor * disagreement + model.unseen * std::sqrt(b * (1 - b)));

    // The centre has seen the pair. Its complement is carried apart, to keep its precision near 1.
    const float own = own_weight * rho, shrink = 1 / (1 + own);
    const float p = ((1 - pilot_share) * b + pilot_share * r + own * a) * shrink;
    const float q = ((1 - pilot_share) * (1 - b) + pilot_share * (1 - r) + own * (1 - a)) * shrink;
    const angle centre{std::sqrt(p), std::sqrt(q)};
    const float deviation = std::sqrt(rho) / 2;

    // A probability whose mean is p exceeds p / alpha with a chance of at most alpha (Markov). In step with
    // that, the variance above a small centre is held below p^2 / alpha.
    const float upward = deviation * std::sqrt(p / (p + model.alpha * rho));

    // Smoothing pulls towards the middle, so the end that is nearer to 0 or 1 gets up to one deviation more.
    lower[j] = centre.moved(-(model.reach + std::max(0.0F, q - p)) * deviation);
    upper[j] = centre.moved(model.reach * upward + std::max(0.0F, p - q) * deviation);
    standard_error[j] = p * std::sqrt(rho * q / (p + usual_alpha * rho));
  }
}

}  // namespace

std::shared_ptr<const surface> interval_pilot(const simple_graph& graph, int neighbours, const monitor& run) {
  const auto size = static_cast<std::size_t>(std::clamp(neighbours / 2, least_pilot_size, most_pilot_size));
  const low_rank_surface spectral =
      fit_spectral(graph, {.most = most_pilot_rank, .tolerance = 1e-2, .shrink = true}, run);
  return std::make_shared<refined_surface>(
      graph, std::make_shared<nearest_points>(spectral.embedding(), size, run), size);
}

calibrated_interval::calibrated_interval(simple_graph graph, std::shared_ptr<const surface> blended,
                                         std::shared_ptr<const surface> pilot, double level,
                                         const monitor& run)
    : graph_(std::move(graph)),
      blended_(std::move(blended)),
      pilot_(std::move(pilot)),
      level_(level),
      z_(static_cast<float>(two_sided_z(level))),
      disagreements_(disagreements(graph_.vertex_count(), *blended_, *pilot_, run)) {}

interval_panels calibrated_interval::evaluate(const surface& reported, index_range rows) const {
  const auto n = static_cast<float>(graph_.vertex_count());
  const auto density = static_cast<float>(graph_.density());
  // Errors have heavier tails than the normal. 1 + z^2 / 4 touches z at 2, and grows like ln(1 / (1 -
  // level)).
  const error_model model{.least_rho = undetected_components / n,
                          .unseen = unseen_factor * (1 - density) / (density * (n - 1) + 1),
                          .reach = 1 + z_ * z_ / 4,
                          .alpha = static_cast<float>(1 - level_)};

  interval_panels out{blended_->evaluate(rows), panel(rows), pilot_->evaluate(rows), panel(rows)};
  std::vector<std::uint8_t> stratum(rows.last);
  for (std::size_t i = rows.first; i < rows.last; ++i) {
    const auto blended = out.estimate.row(i), lower = out.lower.row(i), upper = out.upper.row(i);
    const auto error = out.standard_error.row(i);
    stratify(blended, upper, stratum.data());
    for (std::size_t j = 0; j < i; ++j) error[j] = disagreements_[stratum[j]];
    for (const std::size_t j : neighbours_below(graph_, i)) lower[j] = 1;
    fill_row(model, blended, lower.data(), upper.data(), error.data());
  }

  if (&reported != blended_.get()) out.estimate = reported.evaluate(rows);
  for (std::size_t i = rows.first; i < rows.last; ++i) {
    const auto estimate = out.estimate.row(i), lower = out.lower.row(i), upper = out.upper.row(i);
    for (std::size_t j = 0; j < i; ++j) {
      lower[j] = std::min(lower[j], estimate[j]);
      upper[j] = std::max(upper[j], estimate[j]);
    }
  }
  return out;
}

panel calibrated_interval::bias_allowance(const interval_panels& interval) const {
  const index_range rows = interval.lower.rows();
  panel out(rows);
  for (std::size_t i = rows.first; i < rows.last; ++i) {
    const auto lower = interval.lower.row(i), upper = interval.upper.row(i);
    const auto error = interval.standard_error.row(i);
    const auto allowance = out.row(i);
    for (std::size_t j = 0; j < i; ++j)
      allowance[j] = std::max(0.0F, (upper[j] - lower[j]) / 2 - z_ * error[j]);
  }
  return out;
}

std::size_t calibrated_interval::memory_needed(const simple_graph& graph) {
  const std::size_t n = graph.vertex_count();
  const std::size_t lanczos_vectors = std::min(n, 12 * most_pilot_rank);
  const std::size_t panels = 8 * thread_count();
  return n * std::max(lanczos_vectors * sizeof(double), panels * panel::height * sizeof(float));
}

}  // namespace edgeprob::detail
