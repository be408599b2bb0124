#pragma once

// The bridge from any BGL graph to the compiled core, shared by all the algorithms.

#include <edgeprob/concepts.hpp>
#include <edgeprob/detail/feature_maps.hpp>
#include <edgeprob/detail/vertex_numbering.hpp>
#include <edgeprob/errors.hpp>
#include <edgeprob/function_map.hpp>
#include <edgeprob/interpretation.hpp>
#include <edgeprob/simple_graph.hpp>

#include <boost/range/iterator_range_core.hpp>

#include <algorithm>
#include <concepts>
#include <memory>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace edgeprob {

namespace detail {

template <class Graph, class IndexMap>
void sort_by_index(std::vector<vertex_of<Graph>>& vertices, const IndexMap& index) {
  static_assert(vertex_index_map<IndexMap, Graph>,
                "with_index needs a readable property map from the graph's vertices to integers");
  const auto index_of = [&](const vertex_of<Graph>& v) { return value_at(index, v); };
  std::ranges::sort(vertices, {}, index_of);
  if (const auto twin = std::ranges::adjacent_find(vertices, {}, index_of); twin != vertices.end()) {
    throw graph_error("each vertex needs an index of its own, but two have " +
                      std::to_string(index_of(*twin)));
  }
}

/// Moves the first side to the front, and returns its size.
template <class Graph, class SideMap>
std::size_t sort_by_side(std::vector<vertex_of<Graph>>& vertices, const SideMap& sides) {
  static_assert(
      requires { requires readable_vertex_map<SideMap, Graph> && std::totally_ordered<value_of<SideMap>>; },
      "with_sides needs a readable property map from the graph's vertices to values that can be ordered");
  const auto side_of = [&](const vertex_of<Graph>& v) { return value_at(sides, v); };
  if (vertices.empty()) return 0;
  std::ranges::stable_sort(vertices, {}, side_of);
  const auto second = std::ranges::upper_bound(vertices, side_of(vertices.front()), {}, side_of);
  if (second != vertices.end() && side_of(*second) != side_of(vertices.back()))
    throw graph_error("a bipartite graph has two sides, but the map of sides has more than two values");
  return static_cast<std::size_t>(second - vertices.begin());
}

inline bool every_arc_has_its_reverse(const simple_graph& graph) {
  for (std::size_t v = 0; v < graph.vertex_count(); ++v)
    if (!std::ranges::equal(graph.lists()[v], graph.lists_into()[v])) return false;
  return graph.edge_count() > 0;
}

}  // namespace detail

/// A BGL graph beside its simple_graph, which any function of the core takes. The vertices are numbered in
/// the order of vertices(g), or of the caller's index, but with a bipartite graph's first side first. It
/// refers to the BGL graph, and is cheap to copy.
template <listed_graph Graph>
class indexed_graph {
 public:
  /// Throws graph_error if the interpretation does not suit the graph, and std::out_of_range if it names a
  /// vertex that is not there.
  template <class... Parts>
  explicit indexed_graph(const Graph& g, const interpretation<Parts...>& how = {})
      : indexed_graph(g, how, arrange(g, how)) {}

  template <class... Rest>
  explicit indexed_graph(const Graph&&, const Rest&...) = delete;

  const Graph& graph() const noexcept { return *graph_; }
  const simple_graph& core() const noexcept { return core_; }

  /// These throw std::out_of_range for a vertex that is not in the graph.
  vertex_id id(const vertex_of<Graph>& v) const { return numbering_->id(v); }
  const vertex_of<Graph>& vertex(std::size_t id) const { return numbering_->vertices().at(id); }

  vertex_pair ends(const edge_of<Graph>& e) const { return {id(source(e, *graph_)), id(target(e, *graph_))}; }

  /// Those of every edge, in the order of edges(g).
  std::vector<vertex_pair> ends() const {
    std::vector<vertex_pair> all;
    for (const auto& e : boost::make_iterator_range(edges(*graph_))) all.push_back(ends(e));
    return all;
  }

  template <pair_range_of<Graph> Pairs>
  std::vector<vertex_pair> ids(const Pairs& pairs) const {
    std::vector<vertex_pair> all;
    for (const auto& listed : pairs) {
      const std::pair<vertex_of<Graph>, vertex_of<Graph>> pair = listed;
      all.push_back({id(pair.first), id(pair.second)});
    }
    return all;
  }

  /// A readable vertex property map of value(id).
  template <class Value>
  auto vertex_map(Value value) const {
    return function_map<vertex_of<Graph>, std::invoke_result_t<const Value&, vertex_id>>(
        [numbering = numbering_, value](const vertex_of<Graph>& v) { return value(numbering->id(v)); });
  }

 private:
  using numbering = detail::vertex_numbering<vertex_of<Graph>>;
  static constexpr bool has_arcs = boost::is_directed_graph<Graph>::value;

  struct arrangement {
    std::vector<vertex_of<Graph>> vertices;
    pair_domain domain;
  };

  template <class How>
  indexed_graph(const Graph& g, const How& how, arrangement arranged)
      : graph_(&g),
        numbering_(number(g, how, std::move(arranged.vertices))),
        core_(collect(arranged.domain)) {
    constexpr bool directions_kept = std::derived_from<How, detail::keeping_directions>;
    static_assert(has_arcs || !directions_kept, "keep_directions needs a directed graph");
    if (core_.domain().is_directed() && !directions_kept && detail::every_arc_has_its_reverse(core_))
      core_ = core_.symmetrized();
    if constexpr (requires { how.unobserved; }) {
      static_assert(pair_range_of<decltype(how.unobserved), Graph>,
                    "with_unobserved needs a range of std::pair of the graph's vertices");
      core_ = core_.with_unobserved(ids(how.unobserved));
    }
    if constexpr (requires { how.features; }) {
      const auto read = [&](const auto&... maps) {
        return detail::features_of<Graph>(numbering_->vertices(), maps...);
      };
      core_ = core_.with_features(std::apply(read, how.features));
    }
  }

  template <class How>
  static arrangement arrange(const Graph& g, const How& how) {
    std::vector<vertex_of<Graph>> all;
    for (const auto& v : boost::make_iterator_range(vertices(g))) all.push_back(v);
    const std::size_t count = all.size();
    if constexpr (requires { how.index; }) detail::sort_by_index<Graph>(all, how.index);
    if constexpr (requires { how.sides; }) {
      const std::size_t first_side = detail::sort_by_side<Graph>(all, how.sides);
      return {std::move(all), pair_domain::bipartite(first_side, count - first_side)};
    } else {
      const bool directed = has_arcs && !std::derived_from<How, detail::symmetrizing>;
      return {std::move(all), directed ? pair_domain::directed(count) : pair_domain::undirected(count)};
    }
  }

  /// By the caller's index, else by the graph's own, else without one.
  template <class How>
  static auto number(const Graph& g, const How& how, std::vector<vertex_of<Graph>> all) {
    if constexpr (requires { how.index; }) {
      return std::make_shared<const numbering>(std::move(all), how.index);
    } else if constexpr (detail::has_vertex_index<Graph>) {
      return std::make_shared<const numbering>(std::move(all), detail::own_index(g));
    } else {
      static_assert(detail::hashable<vertex_of<Graph>>,
                    "the graph has no vertex_index and its vertex descriptors cannot be hashed: pass "
                    "edgeprob::with_index(map) after it");
      return std::make_shared<const numbering>(std::move(all));
    }
  }

  simple_graph collect(const pair_domain& domain) const {
    simple_graph::builder builder(domain);
    for (const auto& e : boost::make_iterator_range(edges(*graph_))) {
      const auto [u, v] = ends(e);
      if (u != v && !domain.is_possible(u, v)) {
        throw graph_error("every edge of a bipartite graph must join its two sides, but the vertices at " +
                          place(u) + " and " + place(v) + " in vertices(g) are joined and on the same side");
      }
      builder.add(u, v);
    }
    return std::move(builder).build();
  }

  /// A descriptor need not be printable, and the core's number would mean nothing to the caller.
  std::string place(vertex_id id) const {
    std::size_t before = 0;
    for (auto v = vertices(*graph_).first; this->id(*v) != id; ++v) ++before;
    return std::to_string(before);
  }

  const Graph* graph_;
  std::shared_ptr<const numbering> numbering_;
  simple_graph core_;
};

}  // namespace edgeprob
