#pragma once

#include <edgeprob/fit.hpp>

#include <algorithm>
#include <concepts>
#include <utility>

namespace edgeprob {

namespace detail {

/// The pairs that a fit is to hold, by the core's numbers.
template <class Graph, pairs_in<Graph> Pairs>
pair_selection selection(const indexed_graph<Graph>& graph, const Pairs& pairs) {
  const simple_graph& core = graph.core();
  if constexpr (std::same_as<Pairs, all_pairs_t>) {
    return pairs;
  } else if constexpr (std::same_as<Pairs, edges_only_t>) {
    // An edge that is listed as unobserved is none to the core, and still needs its value.
    const auto hidden = [&](vertex_pair e) { return core.state(e.u, e.v) == pair_state::unobserved; };
    if (core.domain().unobserved_count() > 0 && std::ranges::any_of(graph.ends(), hidden))
      return graph.ends();
    return pairs;
  } else if constexpr (std::same_as<Pairs, ranked_pairs>) {
    return numbered(graph, pairs);
  } else {
    return graph.ids(pairs);
  }
}

}  // namespace detail

/// An estimator with its options: immutable, reusable, and safe to share between threads.
template <method Method>
class basic_estimator {
 public:
  /// Throws std::invalid_argument for options that no graph could satisfy.
  explicit basic_estimator(options settings = {}) : settings_(std::move(settings)) {
    validate(Method, settings_);
  }

  const options& settings() const noexcept { return settings_; }

  template <listed_graph Graph, pairs_in<Graph> Pairs = all_pairs_t>
  fit<Graph> operator()(const Graph& g, const Pairs& pairs = {}) const {
    return (*this)(g, interpretation<>(), pairs);
  }

  template <listed_graph Graph, class... Parts, pairs_in<Graph> Pairs = all_pairs_t>
  fit<Graph> operator()(const Graph& g, const interpretation<Parts...>& how, const Pairs& pairs = {}) const {
    const indexed_graph<Graph> graph(g, how);
    return {graph, estimate(graph.core(), Method, settings_, detail::selection(graph, pairs))};
  }

  /// A fit refers to its graph, which therefore cannot be a temporary.
  template <class Graph, class... Rest>
  void operator()(const Graph&&, const Rest&...) const = delete;

 private:
  options settings_;
};

using blended_smoother = basic_estimator<method::blended>;
using loo_smoother = basic_estimator<method::loo>;
using classical_smoother = basic_estimator<method::classical>;
using usvt_estimator = basic_estimator<method::usvt>;
using spectral_estimator = basic_estimator<method::spectral>;
using refined_smoother = basic_estimator<method::refined>;
using stacked_estimator = basic_estimator<method::stacked>;
using block_estimator = basic_estimator<method::blocks>;

}  // namespace edgeprob
