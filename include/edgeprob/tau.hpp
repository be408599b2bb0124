#pragma once

// The standard deviation tau of a graph's graphon: Castillo & Orbanz (24). See docs/tau.md.

#include <edgeprob/detail/algorithm_objects.hpp>
#include <edgeprob/progress.hpp>
#include <edgeprob/simple_graph.hpp>

#include <cstddef>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace edgeprob {

struct tau_options {
  double level = 0.95;

  /// An assumption for a closer upper limit: at most so many of the graphon's components lie under the noise
  /// edge. Unless it is set, the limit is the one that holds for every graphon of the graph's density.
  std::optional<int> hidden = {};

  std::stop_token stop = {};
  progress_callback on_progress = {};
};

struct tau_estimate {
  double estimate = 0;
  double lower = 0;
  double upper = 0;
  double level = 0;

  std::size_t components =
      0;  ///< The eigenvalues above the noise edge. They and the degrees make the estimate.
  double noise_edge = 0;
  std::optional<int> hidden = {};  ///< As in the options.

  /// Under the edge the graph shows more components than `hidden`, so `upper` does without that assumption.
  bool more_hidden = false;

  std::vector<std::string> notes = {};  ///< What the interval assumes, in sentences.
};

/// Throws std::invalid_argument for options that no graph could satisfy.
void validate(const tau_options& settings);

/// Runs in the caller's tbb::task_arena. A directed graph is symmetrized, as the first note then says, and a
/// bipartite one or unobserved pairs are refused. Throws std::invalid_argument, graph_error or cancelled.
tau_estimate estimate_tau(const simple_graph& graph, const tau_options& settings = {});

/// The BGL algorithm object, made from the options.
class tau_estimator : public detail::algorithm_object<tau_options> {
 public:
  using algorithm_object::algorithm_object;

  template <listed_graph Graph, class... Parts>
  tau_estimate operator()(const Graph& g, const interpretation<Parts...>& how = {}) const {
    return estimate_tau(indexed_graph<Graph>(g, how).core(), settings());
  }
};

}  // namespace edgeprob
