#pragma once

#include <edgeprob/fit.hpp>
#include <edgeprob/symmetrize.hpp>

#include <algorithm>
#include <concepts>
#include <iterator>
#include <utility>
#include <vector>

namespace edgeprob {

/// all_pairs, edges_only, ranked_pairs, or a range of pairs of the graph's vertices.
template <class Pairs, class Graph>
concept pairs_in = std::same_as<Pairs, all_pairs_t> || std::same_as<Pairs, edges_only_t> ||
    std::same_as<Pairs, ranked_pairs> || requires(const Pairs& pairs) {
  { *std::begin(pairs) } -> std::convertible_to<std::pair<vertex_of<Graph>, vertex_of<Graph>>>;
};

/// An object that fits graphs of that type.
template <class Estimator, class Graph>
concept estimator_for = requires(const Estimator& estimator, const Graph& g) {
  { estimator(g, symmetrize, edges_only) } -> std::same_as<fit<Graph>>;
};

/// An estimator with its options: immutable, reusable, and safe to share between threads.
template <method How>
class basic_estimator {
 public:
  /// Throws std::invalid_argument for options that no graph could satisfy.
  explicit basic_estimator(options settings = {}) : settings_(std::move(settings)) {
    validate(How, settings_);
  }

  const options& settings() const noexcept { return settings_; }

  template <listed_graph Graph, pairs_in<Graph> Pairs = all_pairs_t>
  fit<Graph> operator()(const Graph& g, const Pairs& pairs = {}) const {
    return run(detail::indexed_graph<Graph>(g), pairs);
  }

  template <listed_graph Graph, pairs_in<Graph> Pairs = all_pairs_t>
  fit<Graph> operator()(const Graph& g, symmetrize_t, const Pairs& pairs = {}) const {
    return run(detail::indexed_graph<Graph>(g, symmetrize), pairs);
  }

  /// A fit refers to its graph, which therefore cannot be a temporary.
  template <class Graph, class... Rest>
  void operator()(const Graph&&, const Rest&...) const = delete;

 private:
  template <class Graph, class Pairs>
  fit<Graph> run(const detail::indexed_graph<Graph>& graph, const Pairs& pairs) const {
    if constexpr (std::convertible_to<Pairs, pair_selection>) {
      return {graph, estimate(graph.core(), How, settings_, pairs)};
    } else {
      std::vector<vertex_pair> listed;
      std::transform(std::begin(pairs), std::end(pairs), std::back_inserter(listed),
                     [&](const std::pair<vertex_of<Graph>, vertex_of<Graph>>& pair) {
                       return vertex_pair{graph.id(pair.first), graph.id(pair.second)};
                     });
      return {graph, estimate(graph.core(), How, settings_, std::move(listed))};
    }
  }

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
