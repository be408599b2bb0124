#pragma once

#include <edgeprob/estimates.hpp>
#include <edgeprob/function_map.hpp>
#include <edgeprob/indexed_graph.hpp>

#include <iterator>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

namespace edgeprob {

namespace detail {

/// The request with its vertex, a position in vertices(g), as the core numbers it.
template <class Graph>
ranked_pairs numbered(const indexed_graph<Graph>& graph, ranked_pairs request) {
  if (request.vertex && *request.vertex < graph.core().vertex_count())
    request.vertex = graph.id(*std::next(vertices(graph.graph()).first, *request.vertex));
  return request;
}

}  // namespace detail

/// What every estimator returns for a BGL graph. It refers to the graph, which must outlive it unchanged.
/// It is immutable and cheap to copy, and its maps stay valid after it is gone.
template <listed_graph Graph>
class fit {
 public:
  using vertex = vertex_of<Graph>;
  using edge_map = function_map<edge_of<Graph>, double>;
  using pair_map = function_map<std::pair<vertex, vertex>, double>;

  fit(indexed_graph<Graph> graph, estimates values) : graph_(std::move(graph)), values_(std::move(values)) {}

  /// Any pair, edge or not; in a directed graph, the arc from u to v. Throws std::out_of_range if the fit was
  /// asked to hold other pairs only.
  pair_estimate operator()(const vertex& u, const vertex& v) const {
    return values_(graph_.id(u), graph_.id(v));
  }

  /// Throws std::out_of_range unless the options asked for the quantity.
  edge_map by_edge(quantity which) const {
    values_.values(which);
    return edge_map([self = *this, which](const edge_of<Graph>& e) {
      const vertex_pair ends = self.graph_.ends(e);
      return self.values_.at(which, ends.u, ends.v);
    });
  }

  pair_map by_pair(quantity which) const {
    values_.values(which);
    return pair_map([self = *this, which](const std::pair<vertex, vertex>& pair) {
      return self.values_.at(which, self.graph_.id(pair.first), self.graph_.id(pair.second));
    });
  }

  edge_map probability_map() const { return by_edge(quantity::probability); }
  edge_map lower_map() const { return by_edge(quantity::lower); }
  edge_map upper_map() const { return by_edge(quantity::upper); }
  edge_map standard_error_map() const { return by_edge(quantity::standard_error); }

  /// Each vertex's neighbourhood size. Throws std::out_of_range if no neighbourhoods were used.
  function_map<vertex, int> neighbours_map() const {
    if (!summary().tuning) throw std::out_of_range("this fit used no neighbourhoods");
    return graph_.vertex_map(
        [values = values_](vertex_id v) { return values.summary().tuning->vertex_neighbours[v]; });
  }

  /// The likeliest absent or unobserved pairs, overall or of one vertex: see estimates::missing_links().
  std::vector<ranked_link<vertex>> missing_links(std::size_t count,
                                                 const std::optional<vertex>& of = {}) const {
    return described(values_.missing_links(count, id(of)));
  }

  /// The least likely edges, none of which vouches for itself: see estimates::spurious_links().
  std::vector<ranked_link<vertex>> spurious_links(std::size_t count, const std::optional<vertex>& of = {},
                                                  const std::stop_token& stop = {}) const {
    return described(values_.spurious_links(count, id(of), stop));
  }

  /// Both, with the chances that the missing links are real: see estimates::links().
  link_ranking<vertex> links(const ranked_pairs& request, const std::stop_token& stop = {}) const {
    link_ranking<> found = values_.links(detail::numbered(graph_, request), stop);
    return {described(found.missing), described(found.spurious), std::move(found.chances), found.real,
            found.no_better_than_chance};
  }

  const fit_summary& summary() const noexcept { return values_.summary(); }
  const Graph& graph() const noexcept { return graph_.graph(); }

  /// The same values by the vertices' numbers, and the way between those and the descriptors.
  const estimates& indexed() const noexcept { return values_; }
  const indexed_graph<Graph>& numbering() const noexcept { return graph_; }

 private:
  std::optional<vertex_id> id(const std::optional<vertex>& v) const {
    return v ? std::optional(graph_.id(*v)) : std::nullopt;
  }

  std::vector<ranked_link<vertex>> described(const std::vector<ranked_link<>>& links) const {
    std::vector<ranked_link<vertex>> result;
    result.reserve(links.size());
    for (const auto& [u, v, probability, lower, upper] : links)
      result.push_back({graph_.vertex(u), graph_.vertex(v), probability, lower, upper});
    return result;
  }

  indexed_graph<Graph> graph_;
  estimates values_;
};

}  // namespace edgeprob
