#pragma once

// BGL algorithm objects over the compiled functions: immutable, reusable, and safe to share between threads.
// Their constructors throw std::invalid_argument for options that no graph could satisfy.

#include <edgeprob/detail/indexed_graph.hpp>

#include <utility>

namespace edgeprob::detail {

/// Returns a Fit<Graph>, which refers to the graph, so that cannot be a temporary.
template <class Options, template <listed_graph> class Fit>
class fitting_algorithm {
 public:
  explicit fitting_algorithm(Options settings = {}) : settings_(std::move(settings)) { validate(settings_); }

  template <listed_graph Graph>
  Fit<Graph> operator()(const Graph& g) const {
    return {indexed_graph<Graph>(g), settings_};
  }

  template <listed_graph Graph>
  Fit<Graph> operator()(const Graph& g, symmetrize_t) const {
    return {indexed_graph<Graph>(g, symmetrize), settings_};
  }

  template <class Graph, class... Rest>
  void operator()(const Graph&&, const Rest&...) const = delete;

 private:
  Options settings_;
};

/// Returns Function(graph, options), which names no vertex.
template <class Options, auto Function>
class summarising_algorithm {
 public:
  explicit summarising_algorithm(Options settings = {}) : settings_(std::move(settings)) {
    validate(settings_);
  }

  template <listed_graph Graph>
  auto operator()(const Graph& g) const {
    return Function(indexed_graph<Graph>(g).core(), settings_);
  }

  template <listed_graph Graph>
  auto operator()(const Graph& g, symmetrize_t) const {
    return Function(indexed_graph<Graph>(g, symmetrize).core(), settings_);
  }

 private:
  Options settings_;
};

}  // namespace edgeprob::detail
