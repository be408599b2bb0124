// The error of an estimate c is modelled as having the variance rho c (1 - c), as if c were the mean of 1 /
// rho coin flips. Then arcsin(sqrt(c)) has the standard deviation sqrt(rho) / 2, whatever c is, and the
// interval is made on that scale. The constants were fitted to simulated graphs, and rounded.

#include "smoothing/calibrated.hpp"

#include "smoothing/low_rank.hpp"
#include "smoothing/refined.hpp"
#include "smoothing/row_vector.hpp"
#include "support/normal.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <mutex>
#include <utility>

namespace edgeprob::detail {
namespace {

constexpr std::size_t most_pilot_rank = 32;
constexpr int least_pilot_size = 3;
constexpr int most_pilot_size = 32;

constexpr float pilot_share = 1 / 3.0F;  ///< Of the centre.
constexpr float pair_share = 1 / 7.0F;   ///< Of the disagreement; the rest is that of the pair's two rows.
constexpr float hidden_structure = 4;
constexpr float least_flips = 0.25F;  ///< rho is at least this over n.

/// The variance of p, given a small estimate c, is at most this many times c^2.
constexpr float most_relative_variance = 6;

/// The variance of a coin halfway between two estimates. It is positive, as the blend is neither 0 nor 1.
float coin_variance(float blended, float pilot) {
  return (blended + pilot) * ((1 - blended) + (1 - pilot)) / 4;
}

float square(float x) { return x * x; }

/// For each vertex, the sum over its pairs of (pilot - blended)^2, over that of coin_variance().
std::vector<float> row_disagreements(std::size_t n, const surface& blended, const surface& pilot,
                                     const monitor& run) {
  // Panels add to the same rows in any order, so they add in fixed point. A row's sum is below 2^16.
  constexpr float unit = 0x1p46F;
  std::vector<std::int64_t> squares(n), variances(n);
  std::mutex adding;
  run.for_ranges("comparing the pilots", n, panel::height, [&](index_range rows) {
    panel first = blended.evaluate(rows);
    panel second = pilot.evaluate(rows);
    std::vector<float> own_squares(rows.last), own_variances(rows.last);
    for (std::size_t i = rows.first; i < rows.last; ++i) {
      const auto b = first.row(i), r = second.row(i);
      for (std::size_t j = 0; j < i; ++j) {
        const float gap = r[j] - b[j];
        r[j] = coin_variance(b[j], r[j]);
        b[j] = gap * gap;
      }
      for (std::size_t j = 0; j < i; ++j) own_squares[j] += b[j];
      for (std::size_t j = 0; j < i; ++j) own_variances[j] += r[j];
      own_squares[i] = as_vector(b).sum();
      own_variances[i] = as_vector(r).sum();
    }
    const std::scoped_lock lock(adding);
    for (std::size_t v = 0; v < rows.last; ++v) {
      squares[v] += static_cast<std::int64_t>(own_squares[v] * unit);
      variances[v] += static_cast<std::int64_t>(own_variances[v] * unit);
    }
  });

  std::vector<float> ratios(n);
  for (std::size_t v = 0; v < n; ++v)
    ratios[v] = static_cast<float>(squares[v]) / static_cast<float>(variances[v] + 1);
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

/// What all the pairs of a row share.
struct row_model {
  float base;    ///< The floor of rho, and the row's own part of the disagreement.
  float hidden;  ///< hidden_structure (1 - density) / (mean degree + 1).
  float reach;   ///< Standard deviations to each side.
};

/// `lower` comes in holding the row of A, and `upper` the pilot.
void fill_row(row_model model, std::size_t count, const float* __restrict blended,
              const float* __restrict disagreements, float* __restrict lower, float* __restrict upper,
              float* __restrict standard_error) {
  for (std::size_t j = 0; j < count; ++j) {
    const float b = blended[j], r = upper[j], a = lower[j];
    const float rho = model.base + (1 - pair_share) / 2 * disagreements[j] +
                      pair_share * square(r - b) / coin_variance(b, r) +
                      model.hidden * std::sqrt(b * (1 - b));

    // The pair itself is one flip more. The complement is carried apart, to keep its precision near 1.
    const float shrink = 1 / (1 + rho);
    const float p = ((1 - pilot_share) * b + pilot_share * r + rho * a) * shrink;
    const float q = ((1 - pilot_share) * (1 - b) + pilot_share * (1 - r) + rho * (1 - a)) * shrink;
    const angle centre{std::sqrt(p), std::sqrt(q)};

    // A probability that is small on average cannot often be large (Markov), so its upper spread is limited.
    const float down = std::sqrt(rho) / 2;
    const float up = std::sqrt(rho * p / (p + rho * (1 / most_relative_variance))) / 2;

    // Smoothing pulls towards the middle, so the end that is nearer to 0 or 1 gets up to one deviation more.
    lower[j] = centre.moved(-model.reach * down - std::max(0.0F, q - p) * down);
    upper[j] = centre.moved(model.reach * up + std::max(0.0F, p - q) * down);
    standard_error[j] = 2 * up * centre.sine * centre.cosine;
  }
}

}  // namespace

std::shared_ptr<const surface> interval_pilot(const simple_graph& graph, int neighbours, const monitor& run) {
  const auto size = static_cast<std::size_t>(std::clamp(neighbours / 2, least_pilot_size, most_pilot_size));
  const low_rank_surface spectral =
      fit_spectral(graph, {.most = most_pilot_rank, .tolerance = 1e-3, .shrink = true}, run);
  return std::make_shared<refined_surface>(
      graph, std::make_shared<nearest_points>(spectral.embedding(), size, run), size);
}

calibrated_interval::calibrated_interval(simple_graph graph, std::shared_ptr<const surface> blended,
                                         std::shared_ptr<const surface> pilot, double level,
                                         const monitor& run)
    : graph_(std::move(graph)),
      blended_(std::move(blended)),
      pilot_(std::move(pilot)),
      z_(static_cast<float>(two_sided_z(level))),
      disagreements_(row_disagreements(graph_.vertex_count(), *blended_, *pilot_, run)) {}

interval_panels calibrated_interval::evaluate(const surface& reported, index_range rows) const {
  const auto n = static_cast<float>(graph_.vertex_count());
  const auto density = static_cast<float>(graph_.density());
  // Errors have heavier tails than the normal. 1 + z^2 / 4 touches z at 2, and grows like ln(1 / (1 -
  // level)).
  row_model model{.base = 0,
                  .hidden = hidden_structure * (1 - density) / (density * (n - 1) + 1),
                  .reach = 1 + z_ * z_ / 4};

  interval_panels out{blended_->evaluate(rows), panel(rows), pilot_->evaluate(rows), panel(rows)};
  for (std::size_t i = rows.first; i < rows.last; ++i) {
    model.base = least_flips / n + (1 - pair_share) / 2 * disagreements_[i];
    for (const std::size_t j : neighbours_below(graph_, i)) out.lower.row(i)[j] = 1;
    fill_row(model, i, out.estimate.row(i).data(), disagreements_.data(), out.lower.row(i).data(),
             out.upper.row(i).data(), out.standard_error.row(i).data());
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
