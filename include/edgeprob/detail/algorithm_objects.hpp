#pragma once

// BGL algorithm objects over the compiled functions: immutable, reusable, and safe to share between threads.

#include <edgeprob/indexed_graph.hpp>

#include <utility>

namespace edgeprob::detail {

template <class Options>
class algorithm_object {
 public:
  /// Throws std::invalid_argument for options that no graph could satisfy.
  explicit algorithm_object(Options settings = {}) : settings_(std::move(settings)) { validate(settings_); }

  const Options& settings() const noexcept { return settings_; }

 private:
  Options settings_;
};

/// Returns a Fit<Graph>, which refers to the graph, so that cannot be a temporary.
template <class Options, template <listed_graph> class Fit>
class fitting_algorithm : public algorithm_object<Options> {
 public:
  using algorithm_object<Options>::algorithm_object;

  template <listed_graph Graph, class... Parts>
  Fit<Graph> operator()(const Graph& g, const interpretation<Parts...>& how = {}) const {
    static_assert(!settled_by<aspect::features, Parts...>,
                  "this algorithm reads no features of vertices: with_features is for the estimators");
    return {indexed_graph<Graph>(g, how), this->settings()};
  }

  template <class Graph, class... Rest>
  void operator()(const Graph&&, const Rest&...) const = delete;
};

}  // namespace edgeprob::detail
