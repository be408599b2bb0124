#include "intervals/calibrated.hpp"

#include "intervals/calibrated_rows.hpp"
#include "support/normal.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

namespace edgeprob::detail {
namespace {

/// A sample of the panels settles the disagreements of a large graph.
constexpr std::size_t enough_pairs = 500'000;
constexpr std::size_t fewest_panels = 32;

/// For each stratum, the sum of (pilot - centre)^2 over that of m (1 - m), with m halfway between the two.
std::vector<float> disagreements(const pair_domain& domain, const surface& centre, const surface& pilot,
                                 const monitor& run) {
  struct sums {
    double squares = 0;
    double variances = 0;
  };
  const std::size_t stride = divide_up(domain.possible_count(), enough_pairs);
  const auto parts = map_panels(
      domain, run, "comparing the pilots",
      [&](const pair_block& panel) {
        const buffer<float> b = centre.evaluate(panel), r = pilot.evaluate(panel);
        const buffer<std::uint8_t> stratum = stratify(b, r);
        // Runs of pairs share a stratum, so they take turns at four copies of it, and need not wait for each
        // other.
        std::array<std::array<sums, 4>, strata> copies{};
        panel.for_each([&](std::size_t at, std::size_t i, std::size_t j) {
          if (i == j) return;
          sums& own = copies[stratum[at]][j % 4];
          own.squares += (r[at] - b[at]) * (r[at] - b[at]);
          own.variances += (b[at] + r[at]) * ((1 - b[at]) + (1 - r[at])) / 4;
        });
        return copies;
      },
      std::min(stride, divide_up(domain.rows(), fewest_panels * pair_block::height)));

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

}  // namespace

calibrated_interval::calibrated_interval(simple_graph graph, std::shared_ptr<const surface> centre,
                                         std::shared_ptr<const surface> pilot, double level,
                                         const monitor& run)
    : graph_(std::move(graph)),
      centre_(std::move(centre)),
      pilot_(std::move(pilot)),
      evidence_(graph_),
      level_(level),
      z_(static_cast<float>(two_sided_z(level))),
      disagreements_(disagreements(graph_.domain(), *centre_, *pilot_, run)) {}

interval_values calibrated_interval::evaluate(const surface& reported, const pair_block& block) const {
  // Errors have heavier tails than the normal.
  // 1 + z^2 / 4 touches z at 2, and grows like ln(1 / (1 - level)).
  const error_model model{.density = static_cast<float>(graph_.density()),
                          .reach = 1 + z_ * z_ / 4,
                          .alpha = static_cast<float>(1 - level_)};

  const std::size_t size = block.size();
  interval_values out{centre_->evaluate(block), buffer<float>(size), buffer<float>(size),
                      buffer<float>(size)};
  const buffer<float> pilot = pilot_->evaluate(block);
  buffer<float> disagreement(size);
  std::ranges::transform(stratify(out.estimate, pilot), disagreement.begin(),
                         [&](std::size_t s) { return disagreements_[s]; });
  fill_intervals(model,
                 {out.estimate, pilot.data(), disagreement.data(), evidence_.evaluate(block).data(),
                  block.states(graph_).data()},
                 out.lower.data(), out.upper.data(), out.standard_error.data());

  if (&reported != centre_.get()) out.estimate = reported.evaluate(block);
  const auto stretch = [&](buffer<float>& end, auto outer) {
    std::ranges::transform(end, out.estimate, end.begin(), outer);
  };
  stretch(out.lower, [](float a, float b) { return std::min(a, b); });
  stretch(out.upper, [](float a, float b) { return std::max(a, b); });
  return out;
}

buffer<float> calibrated_interval::bias_allowance(const interval_values& interval) const {
  buffer<float> out(interval.lower.size());
  for (std::size_t at = 0, size = out.size(); at < size; ++at)
    out[at] =
        std::max(0.0F, (interval.upper[at] - interval.lower[at]) / 2 - z_ * interval.standard_error[at]);
  return out;
}

std::size_t calibrated_interval::memory_needed(const simple_graph& graph) {
  constexpr std::size_t panels = 11;
  return panels * thread_count() * pair_block::height * graph.domain().columns() * sizeof(float) +
         (graph.domain().unobserved_count() > 0 ? bit_matrix::bytes(graph.vertex_count()) : 0);
}

}  // namespace edgeprob::detail
