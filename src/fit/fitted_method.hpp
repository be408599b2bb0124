#pragma once

#include "estimators/collector.hpp"
#include "evaluation/link_ranking.hpp"
#include "fit/fit_context.hpp"
#include "fit/fit_plan.hpp"
#include "intervals/error_sources.hpp"

#include <optional>
#include <vector>

namespace edgeprob::detail {

/// A method that has been fitted, and can be asked about any pairs. It refers to its plan.
class fitted_method {
 public:
  /// Throws limit_error unless the `bytes` that it and its answers will take are free.
  fitted_method(const fit_plan& plan, std::size_t bytes);

  const monitor& run() const noexcept { return call_.run; }

  /// `edges` are those of held_out_edges(), if the request reads edges.
  found_links rank(const ranked_pairs& request, std::span<const float> edges,
                   const link_extras& extras = {}) const;

  /// Hands over the estimate and any calibrated interval. Safe to call from many threads.
  void evaluate(const pair_block& block, const collector::store_function& store) const;

  /// The plan's quantities of the listed pairs, or else of all.
  collector collect(std::optional<std::vector<vertex_pair>> list);

  /// The held-out scores take further fits, unless the method leaves each pair out.
  fit_summary summary(bool with_scores);

 private:
  const fit_plan& plan_;
  fit_context call_;
  method_fit fit_;
  std::optional<error_sources> errors_;
};

}  // namespace edgeprob::detail
