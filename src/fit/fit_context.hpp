#pragma once

#include "estimators/smoothing/smoother.hpp"

namespace edgeprob::detail {

/// One call's graph and options, with the smoother that its estimate and the paper's intervals share. It
/// refers to its arguments, and is for one thread.
struct fit_context {
  const simple_graph& graph;
  const options& settings;
  smoother smoothing{graph, settings};
  monitor run{settings.stop, settings.on_progress};
};

}  // namespace edgeprob::detail
