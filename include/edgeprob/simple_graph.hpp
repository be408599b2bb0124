#pragma once

#include <edgeprob/neighbour_lists.hpp>
#include <edgeprob/pair_domain.hpp>
#include <edgeprob/vertex_feature.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace edgeprob {

/// The most vertices that a file or a fit may have. A simple_graph itself may have more.
inline constexpr std::size_t max_vertices = 10'000'000;

/// The most for work that visits every pair: the smoothers, a result of all pairs, and drawing a graph.
inline constexpr std::size_t max_dense_vertices = 65535;

/// What was lost in turning a list of entries into a simple graph.
struct folding {
  std::size_t merged = 0;  ///< Entries that repeated a pair.
  std::size_t loops = 0;
};

enum class pair_state : std::uint8_t { absent, edge, unobserved, impossible };

/// The network that the compiled core works on: sorted neighbour lists without loops or parallel edges, and
/// the domain of its pairs. An arc counts as an edge. It is immutable, and copies share their storage.
class simple_graph {
 public:
  class builder;

  /// An undirected graph.
  simple_graph(std::size_t vertices, std::span<const vertex_pair> entries);
  simple_graph(pair_domain domain, std::span<const vertex_pair> entries);

  const pair_domain& domain() const noexcept { return domain_; }
  network_shape shape() const noexcept { return domain_.shape(); }
  folding folded() const noexcept { return folded_; }

  std::size_t vertex_count() const noexcept { return lists_.vertex_count(); }
  std::size_t edge_count() const noexcept { return lists_.size() / (domain_.is_directed() ? 1 : 2); }

  /// The pairs that were observed, as edges or as absent.
  std::size_t pair_count() const noexcept { return domain_.observed_count(); }
  double density() const noexcept {
    return pair_count() == 0 ? 0 : static_cast<double>(edge_count()) / static_cast<double>(pair_count());
  }

  /// For each u the v of the edges (u, v), and for each v their u. They differ only in a directed graph.
  const neighbour_lists& lists() const noexcept { return lists_; }
  const neighbour_lists& lists_into() const noexcept { return lists_into_; }

  /// In increasing order. In a directed graph, these two are of the arcs that leave v.
  std::span<const vertex_id> neighbours(std::size_t v) const noexcept { return lists_[v]; }
  std::size_t degree(std::size_t v) const noexcept { return lists_[v].size(); }

  /// These two take O(log degree).
  bool has_edge(std::size_t u, std::size_t v) const noexcept { return lists_.contains(u, v); }
  pair_state state(std::size_t u, std::size_t v) const noexcept;

  /// Sets states[v] = state(u, v) for the first states.size() vertices: the fast way to a whole row.
  void states_from(std::size_t u, std::span<pair_state> states) const noexcept;

  /// In canonical form and increasing order.
  std::vector<vertex_pair> edges() const;

  /// The same with these pairs unobserved as well, and so no longer edges. See
  /// pair_domain::with_unobserved().
  simple_graph with_unobserved(std::span<const vertex_pair> pairs) const;

  /// The same with these features in place of its own. In a bipartite graph each side has its own scale, and
  /// a feature that lists none of a side's vertices is not of that side. Throws std::invalid_argument for
  /// entries that are out of order, beyond the vertices, infinite, or no number of a category.
  simple_graph with_features(std::vector<vertex_feature> features) const;

  /// The same with the features of another graph on the same vertices, in O(1).
  simple_graph with_features_of(const simple_graph& other) const;

  std::span<const vertex_feature> features() const noexcept {
    return features_ ? *features_ : std::span<const vertex_feature>();
  }

  /// The undirected graph on all the vertices. A pair is an edge if an arc joins it either way, and is
  /// unobserved if both ways were.
  simple_graph symmetrized() const;

  /// Every arc turned round, in O(1).
  simple_graph reversed() const;

 private:
  simple_graph(pair_domain domain, const neighbour_lists& lists, folding folded);

  pair_domain domain_;
  neighbour_lists lists_;
  neighbour_lists lists_into_;
  folding folded_;
  std::shared_ptr<const std::vector<vertex_feature>> features_;
};

/// Collects entries in any order. Parallel entries merge, and loops and unobserved pairs drop.
class simple_graph::builder {
 public:
  explicit builder(pair_domain domain) : domain_(std::move(domain)), lists_(domain_.vertex_count()) {}

  /// For an undirected graph.
  explicit builder(std::size_t vertices) : builder(pair_domain::undirected(vertices)) {}

  /// Throws std::out_of_range unless both vertices are below the count.
  void add(std::size_t u, std::size_t v) {
    if (u >= domain_.vertex_count() || v >= domain_.vertex_count()) out_of_range(u, v);
    lists_.add(u, v);
    ++entries_;
    loops_ += static_cast<std::size_t>(u == v);
  }

  /// Adds the entry (u, first + k) for each nonzero joined[k]: the fast way in for a row of a matrix.
  void add_row(std::size_t u, std::span<const std::uint8_t> joined, std::size_t first = 0);

  /// Throws graph_error if an entry joins two vertices of one side.
  simple_graph build() &&;

 private:
  [[noreturn]] void out_of_range(std::size_t u, std::size_t v) const;

  pair_domain domain_;
  neighbour_lists::builder lists_;
  std::size_t entries_ = 0;
  std::size_t loops_ = 0;
};

}  // namespace edgeprob
