#pragma once

// The ways into estimate() that only the library itself takes.

#include "evaluation/held_out.hpp"

#include <edgeprob/estimates.hpp>

#include <memory>

namespace edgeprob::detail {

/// The options for the estimate alone, without an interval, sides or diagnostics.
options bare(options settings);

/// A method's estimate of a graph that it has a form for.
std::shared_ptr<const surface> estimated_surface(const simple_graph& graph, method how,
                                                 const options& settings);

/// The method as it is fitted to a graph without one of those folds.
refit_function refit_of(method how, const options& settings, const pair_folds& folds);

/// Each edge's prediction by fits that did not see it, in the order of edge_numbers; empty for a method whose
/// own values are that.
std::vector<float> held_out_edges(const simple_graph& graph, method how, const options& settings);

}  // namespace edgeprob::detail
