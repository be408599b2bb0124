#pragma once

#include "fit/estimator_table.hpp"
#include "intervals/sided_quantities.hpp"

#include <edgeprob/estimates.hpp>

#include <cstddef>
#include <optional>
#include <vector>

namespace edgeprob::detail {

/// What one call has to make, which its memory and its work both follow. It refers to its options.
struct fit_plan {
  /// Throws as estimator::fitted_form() and require_fittable() do.
  fit_plan(const simple_graph& given, method how, const options& asked);

  bool leaves_pair_out() const { return entry.edges == edge_predictions::own_values; }
  bool calibrates() const { return settings.interval == interval_kind::calibrated; }

  /// The diagnostics of neighbourhoods describe only the methods that report the leave-one-out estimate.
  bool diagnoses_neighbourhoods() const { return settings.diagnostics && leaves_pair_out(); }
  bool needs_sides() const {
    return settings.one_sided || is_sided(settings.interval) || diagnoses_neighbourhoods();
  }

  /// The other methods give all pairs quickly, for as long as they can.
  bool ranks_candidates() const;

  std::vector<quantity> quantities() const;

  /// The pairs of edges_only.
  std::vector<vertex_pair> edges() const;

  /// At the peak, with a result of those pairs.
  std::size_t bytes(const pair_selection& pairs) const;

  // These two throw limit_error if the memory is not free.

  void require(std::size_t bytes) const;

  /// For a result of all pairs, naming the ways to ask for fewer.
  void require_all_pairs() const;

  const estimator& entry;
  simple_graph graph;
  const options& settings;
  bool ignores_directions;
};

}  // namespace edgeprob::detail
