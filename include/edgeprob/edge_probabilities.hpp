#pragma once

#include <edgeprob/estimators.hpp>

#include <boost/property_map/property_map.hpp>

#include <concepts>
#include <utility>
#include <vector>

namespace edgeprob {

/// A writable property map from the graph's edges to numbers, or a boost::dummy_property_map.
template <class Map, class Graph>
concept writable_edge_map = requires(Map map, edge_of<Graph> e) {
  put(map, e, 0.5);
};

namespace detail {

template <class Graph, class ProbabilityMap, class LowerMap, class UpperMap>
fit_summary put_edge_probabilities(const indexed_graph<Graph>& graph, ProbabilityMap probability,
                                   LowerMap lower, UpperMap upper, method how, options settings) {
  if (std::same_as<LowerMap, boost::dummy_property_map> &&
      std::same_as<UpperMap, boost::dummy_property_map>) {
    settings.interval = interval_kind::none;
  }
  const auto all_edges = boost::make_iterator_range(edges(graph.graph()));
  std::vector<vertex_pair> ends;
  for (const edge_of<Graph>& e : all_edges) ends.push_back(graph.ids(e));
  const estimates result = estimate(graph.core(), how, settings, std::move(ends));

  const auto layer = [&](quantity which) {
    return result.has(which) ? result.values(which).data() : nullptr;
  };
  const float *const p = layer(quantity::probability), *const low = layer(quantity::lower),
                     *const high = layer(quantity::upper);
  std::size_t i = 0;
  for (const edge_of<Graph>& e : all_edges) {
    put(probability, e, p[i]);
    put(lower, e, low != nullptr ? low[i] : 0.0F);
    put(upper, e, high != nullptr ? high[i] : 1.0F);
    ++i;
  }
  return result.summary();
}

}  // namespace detail

/// Writes each edge's probability and interval into the caller's maps, which are untouched if it throws.
/// Parallel edges get the same values, and loops get 0.
template <listed_graph Graph, writable_edge_map<Graph> ProbabilityMap, writable_edge_map<Graph> LowerMap,
          writable_edge_map<Graph> UpperMap, method How>
fit_summary edge_probabilities(const Graph& g, ProbabilityMap probability, LowerMap lower, UpperMap upper,
                               const basic_estimator<How>& estimator) {
  return detail::put_edge_probabilities(detail::indexed_graph<Graph>(g), probability, lower, upper, How,
                                        estimator.settings());
}

/// The same with the default estimator.
template <listed_graph Graph, writable_edge_map<Graph> ProbabilityMap, writable_edge_map<Graph> LowerMap,
          writable_edge_map<Graph> UpperMap>
fit_summary edge_probabilities(const Graph& g, ProbabilityMap probability, LowerMap lower, UpperMap upper,
                               const options& settings = {}) {
  return detail::put_edge_probabilities(detail::indexed_graph<Graph>(g), probability, lower, upper,
                                        implied_method(settings), settings);
}

/// Both again for a directed graph.
template <listed_graph Graph, writable_edge_map<Graph> ProbabilityMap, writable_edge_map<Graph> LowerMap,
          writable_edge_map<Graph> UpperMap, method How>
fit_summary edge_probabilities(const Graph& g, symmetrize_t, ProbabilityMap probability, LowerMap lower,
                               UpperMap upper, const basic_estimator<How>& estimator) {
  return detail::put_edge_probabilities(detail::indexed_graph<Graph>(g, symmetrize), probability, lower,
                                        upper, How, estimator.settings());
}

template <listed_graph Graph, writable_edge_map<Graph> ProbabilityMap, writable_edge_map<Graph> LowerMap,
          writable_edge_map<Graph> UpperMap>
fit_summary edge_probabilities(const Graph& g, symmetrize_t, ProbabilityMap probability, LowerMap lower,
                               UpperMap upper, const options& settings = {}) {
  return detail::put_edge_probabilities(detail::indexed_graph<Graph>(g, symmetrize), probability, lower,
                                        upper, implied_method(settings), settings);
}

}  // namespace edgeprob
