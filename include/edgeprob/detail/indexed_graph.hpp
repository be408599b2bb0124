#pragma once

// The bridge from any BGL graph to the compiled core, shared by all the algorithm objects.

#include <edgeprob/function_map.hpp>
#include <edgeprob/simple_graph.hpp>
#include <edgeprob/symmetrize.hpp>

#include <boost/container_hash/hash.hpp>
#include <boost/graph/graph_traits.hpp>
#include <boost/range/iterator_range_core.hpp>

#include <algorithm>
#include <concepts>
#include <iterator>
#include <limits>
#include <memory>
#include <stdexcept>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <vector>

namespace edgeprob {

template <class Graph>
using vertex_of = typename boost::graph_traits<Graph>::vertex_descriptor;

template <class Graph>
using edge_of = typename boost::graph_traits<Graph>::edge_descriptor;

/// What every algorithm asks of a graph: BGL's VertexListGraph and EdgeListGraph.
template <class Graph>
concept listed_graph = requires(const Graph& g) {
  { *vertices(g).first } -> std::convertible_to<vertex_of<Graph>>;
  { source(*edges(g).first, g) } -> std::convertible_to<vertex_of<Graph>>;
  { target(*edges(g).first, g) } -> std::convertible_to<vertex_of<Graph>>;
};

namespace detail {

/// Numbers descriptors in the order of vertices(g). The graph's own vertex_index will not do: listS has
/// none or leaves it to the user, and that of a filtered_graph has gaps.
template <class Vertex>
class vertex_numbering {
 public:
  template <class Iterator>
  explicit vertex_numbering(std::pair<Iterator, Iterator> range) : vertices_(range.first, range.second) {
    if constexpr (std::is_integral_v<Vertex>) {
      if (!vertices_.empty()) ids_.resize(*std::max_element(vertices_.begin(), vertices_.end()) + 1, absent);
    }
    for (std::size_t i = 0; i < vertices_.size(); ++i) ids_[vertices_[i]] = static_cast<vertex_id>(i);
  }

  const std::vector<Vertex>& vertices() const noexcept { return vertices_; }

  vertex_id id(const Vertex& v) const {
    if constexpr (std::is_integral_v<Vertex>) {
      if (static_cast<std::size_t>(v) < ids_.size() && ids_[v] != absent) return ids_[v];
    } else {
      if (const auto found = ids_.find(v); found != ids_.end()) return found->second;
    }
    throw std::out_of_range("the vertex is not in the graph");
  }

 private:
  static constexpr vertex_id absent = std::numeric_limits<vertex_id>::max();

  std::vector<Vertex> vertices_;
  std::conditional_t<std::is_integral_v<Vertex>, std::vector<vertex_id>,
                     std::unordered_map<Vertex, vertex_id, boost::hash<Vertex>>>
      ids_;
};

/// A BGL graph beside its simple_graph. It refers to the BGL graph, and is cheap to copy.
template <listed_graph Graph>
class indexed_graph {
 public:
  indexed_graph(const Graph& g, symmetrize_t)
      : graph_(&g), numbering_(std::make_shared<numbering>(vertices(g))), core_(fold()) {}

  explicit indexed_graph(const Graph& g) : indexed_graph(g, symmetrize) {
    static_assert(
        !boost::is_directed_graph<Graph>::value,
        "edgeprob models undirected graphs: pass edgeprob::symmetrize after a directed one, to take "
        "an arc in either direction for an edge");
  }

  const Graph& graph() const noexcept { return *graph_; }
  const simple_graph& core() const noexcept { return core_; }

  /// Throws std::out_of_range for a vertex that is not in the graph.
  vertex_id id(const vertex_of<Graph>& v) const { return numbering_->id(v); }
  vertex_pair ids(const edge_of<Graph>& e) const { return {id(source(e, *graph_)), id(target(e, *graph_))}; }
  vertex_of<Graph> vertex(std::size_t id) const { return numbering_->vertices()[id]; }

  /// A readable vertex property map of value(id).
  template <class Value>
  auto vertex_map(Value value) const {
    return function_map<vertex_of<Graph>, std::invoke_result_t<const Value&, vertex_id>>(
        [numbering = numbering_, value](const vertex_of<Graph>& v) { return value(numbering->id(v)); });
  }

 private:
  using numbering = vertex_numbering<vertex_of<Graph>>;

  simple_graph fold() const {
    simple_graph::builder builder(numbering_->vertices().size());
    for (const edge_of<Graph>& e : boost::make_iterator_range(edges(*graph_))) {
      const vertex_pair ends = ids(e);
      builder.add(ends.u, ends.v);
    }
    return std::move(builder).build();
  }

  const Graph* graph_;
  std::shared_ptr<const numbering> numbering_;
  simple_graph core_;
};

}  // namespace detail
}  // namespace edgeprob
