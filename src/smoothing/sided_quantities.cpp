#include "smoothing/sided_quantities.hpp"

#include "kernels/weighting.hpp"
#include "smoothing/wilson.hpp"
#include "support/normal.hpp"
#include "support/pool.hpp"

#include <algorithm>
#include <cmath>

namespace edgeprob::detail {
namespace {

float variance_of(float p) { return p * (1 - p); }

/// E|A - p|^3.
float third_moment_of(float p) { return variance_of(p) * (p * p + (1 - p) * (1 - p)); }

/// Theorem 3.5 with Shevtsova's constant, from the sums of w^2 variance and of w^3 third moment.
float berry_esseen_bound(float variance, float third_moment) {
  return variance > 0 ? std::min(1.0F, 0.56F * third_moment / (variance * std::sqrt(variance))) : 1;
}

/// Both intervals are the one-sided estimate plus and minus `scale sqrt(variance) + per_size / h + cushion`.
struct half_width {
  float scale;
  float per_size;
  float cushion;

  float operator()(float variance, float size) const {
    return scale * std::sqrt(variance) + per_size / size + cushion;
  }

  /// Equation (3.6).
  static half_width bousquet(double level) {
    const double t = std::log(2 / (1 - level));
    return {static_cast<float>(std::sqrt(2 * t)), static_cast<float>(t / 3), 0};
  }

  /// Equation (3.8).
  static half_width normal(double level, double c_bias, double n) {
    return {static_cast<float>(two_sided_z(level)), 0,
            static_cast<float>(c_bias * std::pow(std::log(n) / n, 0.25))};
  }
};

template <class Moment>
matrix<float> moments_of(const surface& estimate, std::size_t n, const monitor& run, Moment moment) {
  matrix<float> moments(n, n);
  run.for_ranges("variances", n, panel::height, [&](index_range rows) {
    const panel p = estimate.evaluate(rows);
    for (std::size_t i = rows.first; i < rows.last; ++i) std::ranges::transform(p.row(i), moments[i], moment);
    for (std::size_t j = 0; j < rows.last; ++j) {
      for (std::size_t i = std::max(rows.first, j + 1); i < rows.last; ++i) moments[j][i] = moments[i][j];
    }
  });
  return moments;
}

/// One vertex's neighbourhood in each column, at the size chosen for that column.
class side {
 public:
  enum array { estimate, size, share, weight_squares, variance, tied, scratch, array_count };

  explicit side(std::size_t vertices)
      : n_(vertices), last_distance_(1, vertices), arrays_(array_count, vertices) {}

  void take(const size_choice& choice, std::size_t i, const row_cutoffs& cutoffs) {
    const auto fill = [&, n = n_](const auto& index_of) {
      for (std::size_t j = 0; j < n; ++j)
        last_distance_[0][j] = cutoffs.values(index_of(j), row_cutoffs::last_distance)[j];
      compute(estimate, [&](std::size_t j) { return cutoffs.at(index_of(j), j).estimate(); });
      compute(size, [&](std::size_t j) { return cutoffs.at(index_of(j), j).size; });
      compute(share, [&](std::size_t j) { return cutoffs.at(index_of(j), j).share(); });
      compute(weight_squares, [&](std::size_t j) { return cutoffs.at(index_of(j), j).weight_squares(); });
    };
    !choice.folds ? fill([](std::size_t) { return std::size_t{0}; })  // which vectorises
                  : fill([&](std::size_t j) { return choice.index(i, j); });
  }

  /// The sum over l of w[l]^power values[l, j], for a power of 2 or 3.
  const float* weigh(const row_moves& moves, const matrix<float>& values, int power, array into) {
    sum_over_neighbours(moves, n_, last_distance_[0], values, arrays_[into], arrays_[tied]);
    const float *const inside = arrays_[into], *const ties = arrays_[tied];
    const float *const h = arrays_[size], *const s = arrays_[share];
    return compute(into, [&](std::size_t j) {
      const float cubed = power == 3 ? s[j] : 1, unit = 1 / h[j];
      return (inside[j] + s[j] * s[j] * cubed * ties[j]) * unit * unit * (power == 3 ? unit : 1);
    });
  }

  template <class Formula>
  const float* compute(array into, const Formula& formula) {
    float* const out = arrays_[into];
    for (std::size_t j = 0, n = n_; j < n; ++j) out[j] = formula(j);
    return out;
  }

  const float* operator[](array which) const { return arrays_[which]; }

 private:
  std::size_t n_;
  matrix<std::uint16_t> last_distance_;
  matrix<float> arrays_;
};

std::vector<quantity> sided_among(const options& settings, const collector& out) {
  std::vector<quantity> sided;
  if (settings.one_sided) sided.push_back(quantity::probability);
  if (is_papers(settings.interval)) {
    sided.insert(sided.end(),
                 {quantity::lower, quantity::upper, quantity::standard_error, quantity::bias_allowance});
  }
  sided.insert(sided.end(), {quantity::neighbours, quantity::berry_esseen});
  std::erase_if(sided, [&](quantity which) { return !out.holds(which); });
  return sided;
}

/// The standard error was collected as the sum of squared weights, which is averaged over the sides first.
void finish_standard_errors(double level, collector& out) {
  const wilson score{static_cast<float>(two_sided_z(level))};
  const auto errors = out.values(quantity::standard_error);
  std::ranges::transform(out.values(quantity::probability), errors, errors.begin(),
                         [score](float p, float v) { return score.standard_error(p, v); });
}

void stretch_to_estimate(collector& out) {
  const auto p = out.values(quantity::probability), lower = out.values(quantity::lower),
             upper = out.values(quantity::upper);
  std::ranges::transform(lower, p, lower.begin(), std::ranges::min);
  std::ranges::transform(upper, p, upper.begin(), std::ranges::max);
}

}  // namespace

void store_sided_quantities(const neighbourhoods& engine, const size_choice& choice, const surface& symmetric,
                            const options& settings, const monitor& run, collector& out) {
  const std::size_t n = engine.graph().vertex_count();
  const bool papers = is_papers(settings.interval), bounds = out.holds(quantity::berry_esseen);
  const half_width width = settings.interval == interval_kind::normal
                               ? half_width::normal(settings.level, settings.c_bias, static_cast<double>(n))
                               : half_width::bousquet(settings.level);
  const matrix<float> variances = papers || bounds
                                      ? moments_of(symmetric, n, run, [](float p) { return variance_of(p); })
                                      : matrix<float>();
  const matrix<float> third_moments =
      bounds ? moments_of(symmetric, n, run, [](float p) { return third_moment_of(p); }) : matrix<float>();

  const std::vector<quantity> sided = sided_among(settings, out);
  for (const quantity which : sided) out.expect_sides(which);
  pool<side> scratch([n] { return side(n); });
  const auto wanted = [&](std::size_t i) { return out.wants(i); };
  engine.rows().for_each_row(
      "intervals", choice.sizes, run, wanted, [&](const row_moves& moves, const row_cutoffs& cutoffs) {
        const auto row = scratch.borrow();
        row->take(choice, moves.row, cutoffs);
        const float *const p = (*row)[side::estimate], *const h = (*row)[side::size];
        const float* const variance =
            papers || bounds ? row->weigh(moves, variances, 2, side::variance) : nullptr;
        const auto each = [&](const auto& formula) { return row->compute(side::scratch, formula); };
        const auto values_of = [&](quantity which) {
          switch (which) {
            case quantity::lower:
              return each([=](std::size_t j) { return std::max(0.0F, p[j] - width(variance[j], h[j])); });
            case quantity::upper:
              return each([=](std::size_t j) { return std::min(1.0F, p[j] + width(variance[j], h[j])); });
            case quantity::standard_error:
              return (*row)[side::weight_squares];
            case quantity::bias_allowance:
              return each([=](std::size_t) { return width.cushion; });
            case quantity::neighbours:
              return h;
            case quantity::berry_esseen: {
              const float* const third = row->weigh(moves, third_moments, 3, side::scratch);
              return each([=](std::size_t j) { return berry_esseen_bound(variance[j], third[j]); });
            }
            default:
              return p;
          }
        };
        for (const quantity which : sided) out.store_side(which, moves.row, values_of(which));
      });
  for (const quantity which : sided) out.average_sides(which, run);

  if (papers) finish_standard_errors(settings.level, out);
  if (settings.one_sided && settings.interval == interval_kind::calibrated) stretch_to_estimate(out);
}

std::size_t sided_quantity_bytes(std::size_t vertices, const options& settings) {
  return matrix<float>::bytes(vertices, vertices) * (settings.diagnostics           ? 2
                                                     : is_papers(settings.interval) ? 1
                                                                                    : 0);
}

trimming trimming_threshold(const neighbourhoods& engine, const tuning& sizes, double quantile,
                            const monitor& run) {
  const std::vector<std::uint16_t> nearest = engine.rows().nearest_distances(sizes.vertex_neighbours, run);
  const auto n = static_cast<double>(nearest.size());
  trimming result;
  for (const std::uint16_t distance : nearest) result.distance.push_back(distance / n);
  std::vector<double> sorted = result.distance;
  const auto at = sorted.begin() + static_cast<std::ptrdiff_t>(std::ceil(quantile * n)) - 1;
  std::nth_element(sorted.begin(), at, sorted.end());
  result.threshold = *at;
  return result;
}

}  // namespace edgeprob::detail
