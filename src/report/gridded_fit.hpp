#pragma once

#include <edgeprob/graphon_grid.hpp>
#include <edgeprob/report.hpp>

namespace edgeprob::detail {

/// What a report keeps of a fit.
struct gridded_fit {
  fit_summary summary;  ///< With the held-out scores.
  graphon_grid grid;
  std::vector<ranked_link<>> missing;
  std::vector<ranked_link<>> spurious;
};

method method_of(const report_options& settings);

/// The peak of fit_on_grid(), in bytes, apart from the grid.
std::size_t memory_for_grid(const simple_graph& graph, const report_options& settings);

gridded_fit fit_on_grid(const simple_graph& graph, const vertex_order<>& order,
                        const report_options& settings);

/// The probabilities alone, which are never all held.
graphon_grid grid_probabilities(const simple_graph& graph, const vertex_order<>& order, method how,
                                const options& settings);

/// The block model that goes with an estimator's options.
block_model_options block_options_of(const options& settings);

}  // namespace edgeprob::detail
