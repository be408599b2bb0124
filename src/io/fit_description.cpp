#include "io/fit_description.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace edgeprob::detail {

std::vector<std::string> describe_fit(const fit_summary& summary) {
  std::vector<std::string> lines;
  if (summary.tuning) lines.push_back(fmt::format("neighbourhood size: {}", summary.tuning->neighbours));
  if (const auto& trim = summary.trimming) {
    const auto beyond = std::ranges::count_if(trim->distance, [&](double d) { return d > trim->threshold; });
    lines.push_back(fmt::format("trimming threshold: {:.4g}, which {} of {} vertices exceed", trim->threshold,
                                beyond, trim->distance.size()));
  }
  if (summary.refined_size)
    lines.push_back(fmt::format("size of refined: {}", summary.refined_size->neighbours));

  std::string weights;
  for (const auto& [predictor, weight] : summary.weights)
    weights += fmt::format("{} {} {:.3f}", weights.empty() ? "weights:" : ",", predictor, weight);
  if (!weights.empty()) lines.push_back(weights);

  if (const auto& scores = summary.held_out; scores && scores->pairs > 0) {
    lines.push_back(fmt::format("on {} held-out pairs: squared error {:.5g}, log loss {:.4g}", scores->pairs,
                                scores->squared_error, scores->log_loss));
    if (scores->auc && scores->average_precision)
      lines.back() +=
          fmt::format(", AUC {:.4f}, average precision {:.4f}", *scores->auc, *scores->average_precision);
    for (const calibration_bin& bin : scores->calibration) {
      lines.push_back(fmt::format("  from {:<5} to {:<5} {:>10} pairs, predicted {:.4f}, observed {:.4f}",
                                  bin.from, bin.to, bin.pairs, bin.predicted, bin.observed));
    }
  }
  return lines;
}

}  // namespace edgeprob::detail
