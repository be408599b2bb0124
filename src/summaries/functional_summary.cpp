#include "summaries/functional_summary.hpp"

#include "support/json.hpp"
#include "support/prose.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace edgeprob::detail {
namespace {

std::string line(std::string_view name, std::string_view value) {
  return fmt::format("{:15} {}\n", name, value);
}

/// The estimate and its interval, with enough decimals to tell the limits apart.
std::string estimate_lines(std::string_view name, double estimate, double lower, double upper, double level,
                           std::string_view remark) {
  const int decimals = static_cast<int>(std::clamp(2 - std::floor(std::log10(upper - lower)), 4.0, 9.0));
  return line(name, fmt::format("{:.{}f}", estimate, decimals)) +
         line(fmt::format("{:g}% interval", 100 * level),
              fmt::format("[{0:.{2}f}, {1:.{2}f}] ({3})", lower, upper, decimals, remark));
}

}  // namespace

std::string summary_text(const theta_estimate& fit) {
  std::string text =
      fit.lower && fit.upper
          ? estimate_lines("theta", fit.estimate, *fit.lower, *fit.upper, fit.level, name_of(fit.interval))
          : line("theta", fmt::format("{:.4g}", fit.estimate)) + line("interval", "none");
  if (fit.detectable && fit.p_value) {
    text += line("detectable", fmt::format("{} (p = {:.3g})", *fit.detectable ? "yes" : "no", *fit.p_value));
  }
  std::vector<std::size_t> sizes(std::max(1, *std::max_element(fit.labels.begin(), fit.labels.end())) + 1);
  for (const int label : fit.labels) ++sizes[label];
  text += line("method", name_of(fit.method));
  text += line("a0", fmt::format("{:.4g}", fit.a0));
  text += line("eigenvalue", fmt::format("{:.4g} (noise edge {:.4g})", fit.eigenvalue, fit.noise_edge));
  text += line("class sizes", fmt::format("{}", fmt::join(sizes, ", ")));
  return text + paragraphs(fit.notes);
}

std::string summary_json(const theta_estimate& fit, const network& net) {
  std::vector<std::string_view> warnings(fit.warnings.size());
  std::transform(fit.warnings.begin(), fit.warnings.end(), warnings.begin(), name_of<theta_warning>);
  const json summary = {{"estimate", fit.estimate},
                        {"lower", or_null(fit.lower)},
                        {"upper", or_null(fit.upper)},
                        {"level", fit.level},
                        {"conditional", fit.conditional},
                        {"detectable", or_null(fit.detectable)},
                        {"p_value", or_null(fit.p_value)},
                        {"method", name_of(fit.method)},
                        {"exact", fit.method == theta_method::exact},
                        {"interval", name_of(fit.interval)},
                        {"a0", fit.a0},
                        {"eigenvalue", fit.eigenvalue},
                        {"noise_edge", fit.noise_edge},
                        {"loss", or_null(fit.loss)},
                        {"warnings", warnings},
                        {"notes", fit.notes},
                        {"labels", by_name(net.names, [&](std::size_t v) { return fit.labels[v]; })}};
  return dumped(summary);
}

std::string summary_text(const tau_estimate& fit) {
  return estimate_lines("tau", fit.estimate, fit.lower, fit.upper, fit.level, "approximate") +
         line("components", fmt::format("{} above the noise edge {:.4g}", fit.components, fit.noise_edge)) +
         paragraphs(fit.notes);
}

std::string summary_json(const tau_estimate& fit) {
  const json summary = {{"estimate", fit.estimate},
                        {"lower", fit.lower},
                        {"upper", fit.upper},
                        {"level", fit.level},
                        {"components", fit.components},
                        {"noise_edge", fit.noise_edge},
                        {"hidden", or_null(fit.hidden)},
                        {"more_hidden", fit.more_hidden},
                        {"notes", fit.notes}};
  return dumped(summary);
}

}  // namespace edgeprob::detail
