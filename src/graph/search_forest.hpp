#pragma once

#include <edgeprob/simple_graph.hpp>

#include <algorithm>
#include <vector>

namespace edgeprob::detail {

/// A depth-first forest of an undirected graph. The edge above a vertex is a bridge if no other edge leaves
/// its subtree (Tarjan 1974).
class search_forest {
 public:
  explicit search_forest(const simple_graph& graph) : nodes_(graph.vertex_count()) {
    std::size_t clock = 0;
    for (vertex_id root = 0; root < nodes_.size(); ++root)
      if (nodes_[root].found == 0) search(graph, root, clock);
  }

  /// Of the two components that the vertices would be in without an edge between them; 0 if that is one.
  std::size_t smaller_side(std::size_t u, std::size_t v) const {
    const std::size_t whole = nodes_[nodes_[u].root].size;
    if (nodes_[u].root != nodes_[v].root) return std::min(whole, nodes_[nodes_[v].root].size);
    if (nodes_[u].parent != v && nodes_[v].parent != u) return 0;
    const node& below = nodes_[nodes_[u].parent == v ? u : v];
    return below.earliest == below.found ? std::min(below.size, whole - below.size) : 0;
  }

  /// Whether all the edges are in one component.
  bool is_connected() const {
    return std::ranges::count_if(
               nodes_, [&](const node& v) { return v.size > 1 && v.found == nodes_[v.root].found; }) == 1;
  }

 private:
  struct node {
    vertex_id root = 0;
    vertex_id parent = 0;
    std::size_t found = 0;     ///< When, counting from 1.
    std::size_t earliest = 0;  ///< Of the vertices that its subtree reaches without the edge above it.
    std::size_t size = 1;      ///< Of its subtree.
    std::size_t tried = 0;     ///< Of its neighbours.
  };

  void search(const simple_graph& graph, vertex_id root, std::size_t& clock) {
    const auto enter = [&](vertex_id v, vertex_id parent) {
      ++clock;
      nodes_[v] = {root, parent, clock, clock};
      return v;
    };
    for (vertex_id v = enter(root, root); v != root || nodes_[v].tried < graph.degree(v);) {
      node& own = nodes_[v];
      if (own.tried == graph.degree(v)) {
        v = own.parent;
        nodes_[v].size += own.size;
        nodes_[v].earliest = std::min(nodes_[v].earliest, own.earliest);
      } else if (const vertex_id next = graph.neighbours(v)[own.tried++]; nodes_[next].found == 0) {
        v = enter(next, v);
      } else if (next != own.parent) {
        own.earliest = std::min(own.earliest, nodes_[next].found);
      }
    }
  }

  std::vector<node> nodes_;
};

}  // namespace edgeprob::detail
