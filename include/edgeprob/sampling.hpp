#pragma once

// Random graphs whose true edge probabilities are known. See docs/simulation.md.

#include <edgeprob/graphons.hpp>
#include <edgeprob/progress.hpp>
#include <edgeprob/simple_graph.hpp>

#include <boost/graph/graph_traits.hpp>
#include <boost/property_map/property_map.hpp>

#include <cstdint>
#include <span>
#include <stop_token>
#include <utility>
#include <vector>

namespace edgeprob {

struct sampling_options {
  std::vector<double> positions = {};  ///< One in [0, 1] for each vertex; drawn uniformly when empty.
  std::uint64_t seed = 0;
  std::stop_token stop = {};
  progress_callback on_progress = {};
};

/// A graph beside the truth that it was drawn from.
struct graphon_sample {
  simple_graph graph;
  std::vector<double> positions;
  graphon model;

  /// The probability that the pair had of being an edge. Throws std::out_of_range for an unknown vertex.
  double truth(std::size_t u, std::size_t v) const {
    if (v < u) std::swap(u, v);
    const double last = positions.at(v);
    return u == v ? 0 : model(positions[u], last);
  }

  /// All of truth(), as an n x n matrix by rows like estimates::values(). Throws limit_error or cancelled.
  std::vector<float> truth_matrix(const std::stop_token& stop = {}) const;
};

/// Joins each pair independently with the probability model(position, position), in O(n^2) calls. Throws
/// std::invalid_argument if the model leaves [0, 1] or is seen to be asymmetric; limit_error; cancelled.
graphon_sample sample_graph(graphon model, std::size_t vertices, const sampling_options& settings = {});

/// The same as an algorithm object, which adds the vertices and edges to a BGL MutableGraph.
class graphon_sampler {
 public:
  explicit graphon_sampler(graphon model, sampling_options settings = {})
      : model_(std::move(model)), settings_(std::move(settings)) {}

  /// Vertex i of the result is the i-th one added to g. The position of each new vertex and the true
  /// probability of each new edge go to the maps. A directed graph gets one arc for each edge.
  template <class Graph, class PositionMap = boost::dummy_property_map,
            class TruthMap = boost::dummy_property_map>
  graphon_sample operator()(Graph& g, std::size_t vertices, PositionMap position = {},
                            TruthMap truth = {}) const {
    graphon_sample sample = sample_graph(model_, vertices, settings_);
    std::vector<typename boost::graph_traits<Graph>::vertex_descriptor> added;
    added.reserve(vertices);
    for (const double at : sample.positions) {
      added.push_back(add_vertex(g));
      put(position, added.back(), at);
    }
    for (std::size_t u = 0; u < vertices; ++u) {
      for (const std::size_t v : sample.graph.neighbours(u)) {
        if (u < v) put(truth, add_edge(added[u], added[v], g).first, sample.truth(u, v));
      }
    }
    return sample;
  }

 private:
  graphon model_;
  sampling_options settings_;
};

}  // namespace edgeprob
