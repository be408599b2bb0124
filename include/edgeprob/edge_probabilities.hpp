#pragma once

// Each edge's probability and interval, in the caller's property maps. See docs/library.md.

#include <edgeprob/detail/prediction.hpp>
#include <edgeprob/estimators.hpp>

#include <boost/property_map/property_map.hpp>

#include <concepts>
#include <vector>

namespace edgeprob {

/// An estimator, or the options of the one that implied_method() chooses.
template <class Estimator, class Graph, class... Interpretation>
concept options_or_estimator_for =
    std::same_as<Estimator, options> || estimator_for<Estimator, Graph, Interpretation...>;

namespace detail {

/// Each fill() computes every value before it writes any.
template <class Graph, class ProbabilityMap, class LowerMap, class UpperMap>
struct edge_maps {
  const Graph& g;
  ProbabilityMap probability;
  LowerMap lower;
  UpperMap upper;

  template <class... How>
  fit_summary fill(const options& settings, const How&... how) {
    const indexed_graph<Graph> graph(g, how...);
    return fill_by(implied_method(graph.core().domain(), settings), settings, graph);
  }

  template <method Method, class... How>
  fit_summary fill(const basic_estimator<Method>& estimator, const How&... how) {
    return fill_by(Method, estimator.settings(), indexed_graph<Graph>(g, how...));
  }

  template <class Estimator, class... How>
  void fill(const Estimator& estimator, const How&... how) {
    const auto& predictor = estimator(g, how...);
    std::vector<pair_estimate> values;
    for (const auto& e : boost::make_iterator_range(edges(g))) {
      const vertex_of<Graph> u = source(e, g);
      const vertex_of<Graph> v = target(e, g);
      values.push_back(u == v ? pair_estimate{0, 0, 0} : prediction(predictor, u, v));
    }
    write([&](std::size_t i) { return values[i]; });
  }

  /// A built-in method is asked only for the edges, and for no interval that nobody takes.
  fit_summary fill_by(method how, options settings, const indexed_graph<Graph>& graph) {
    using boost::dummy_property_map;
    if (std::same_as<LowerMap, dummy_property_map> && std::same_as<UpperMap, dummy_property_map>)
      settings.interval = interval_kind::none;
    const estimates result = estimate(graph.core(), how, settings, graph.ends());
    const auto p = result.values(quantity::probability);
    if (result.has(quantity::lower)) {
      write([p, low = result.values(quantity::lower), high = result.values(quantity::upper)](std::size_t i) {
        return pair_estimate{p[i], low[i], high[i]};
      });
    } else {
      write([p](std::size_t i) { return pair_estimate{p[i], 0, 1}; });
    }
    return result.summary();
  }

  template <class ValueOfEdge>
  void write(const ValueOfEdge& value_of_edge) {
    std::size_t i = 0;
    for (const edge_of<Graph>& e : boost::make_iterator_range(edges(g))) {
      const pair_estimate value = value_of_edge(i++);
      put(probability, e, value.probability);
      put(lower, e, value.lower);
      put(upper, e, value.upper);
    }
  }
};

template <class Graph, class ProbabilityMap, class LowerMap = boost::dummy_property_map,
          class UpperMap = boost::dummy_property_map>
edge_maps<Graph, ProbabilityMap, LowerMap, UpperMap> maps_of(const Graph& g, ProbabilityMap probability,
                                                             LowerMap lower = {}, UpperMap upper = {}) {
  return {g, probability, lower, upper};
}

}  // namespace detail

/// Writes each edge's probability and interval into the caller's maps, which are untouched if it throws.
/// Parallel edges get the same values, and loops get 0. Returns the fit_summary of a built-in method, and
/// nothing for any other estimator.
template <listed_graph Graph, writable_edge_map<Graph> ProbabilityMap, writable_edge_map<Graph> LowerMap,
          writable_edge_map<Graph> UpperMap, options_or_estimator_for<Graph> Estimator = options>
auto edge_probabilities(const Graph& g, ProbabilityMap probability, LowerMap lower, UpperMap upper,
                        const Estimator& estimator = {}) {
  return detail::maps_of(g, probability, lower, upper).fill(estimator);
}

/// The probabilities alone. No interval is computed.
template <listed_graph Graph, writable_edge_map<Graph> ProbabilityMap,
          options_or_estimator_for<Graph> Estimator = options>
auto edge_probabilities(const Graph& g, ProbabilityMap probability, const Estimator& estimator = {}) {
  return detail::maps_of(g, probability).fill(estimator);
}

/// Both again with an interpretation.
template <listed_graph Graph, class... Parts, writable_edge_map<Graph> ProbabilityMap,
          writable_edge_map<Graph> LowerMap, writable_edge_map<Graph> UpperMap,
          options_or_estimator_for<Graph, interpretation<Parts...>> Estimator = options>
auto edge_probabilities(const Graph& g, const interpretation<Parts...>& how, ProbabilityMap probability,
                        LowerMap lower, UpperMap upper, const Estimator& estimator = {}) {
  return detail::maps_of(g, probability, lower, upper).fill(estimator, how);
}

template <listed_graph Graph, class... Parts, writable_edge_map<Graph> ProbabilityMap,
          options_or_estimator_for<Graph, interpretation<Parts...>> Estimator = options>
auto edge_probabilities(const Graph& g, const interpretation<Parts...>& how, ProbabilityMap probability,
                        const Estimator& estimator = {}) {
  return detail::maps_of(g, probability).fill(estimator, how);
}

}  // namespace edgeprob
