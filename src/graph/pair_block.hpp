#pragma once

// Work on pairs goes block by block, so that nothing holds n^2 numbers unless the caller asks for all pairs.
//
// Each possible pair has one cell (i, j) in the matrix of its domain: the canonical one, or for an undirected
// graph the one below the diagonal. Row i of a directed graph has the cell (i, i) too, which is no pair.

#include "support/memory.hpp"
#include "support/monitor.hpp"

#include <edgeprob/simple_graph.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>

namespace edgeprob::detail {

inline bool is_triangular(const pair_domain& domain) { return domain.shape() == network_shape::undirected; }

inline vertex_pair cell_of(const pair_domain& domain, vertex_pair pair) {
  const auto [u, v] = domain.canonical(pair);
  return is_triangular(domain) ? vertex_pair{v, u} : vertex_pair{u, v};
}

/// The j of the edges whose cells are (i, j).
inline std::span<const vertex_id> edges_in_row(const simple_graph& graph, std::size_t i) {
  const std::span<const vertex_id> all = graph.neighbours(i);
  return {all.begin(), is_triangular(graph.domain()) ? std::ranges::lower_bound(all, i) : all.end()};
}

/// Some cells, each with a position in a flat array of values: a panel of a few whole rows, which is the fast
/// way to all pairs, or a list. Positions that belong to no cell are scratch.
class pair_block {
 public:
  /// The most rows of a panel.
  static constexpr std::size_t height = 16;

  pair_block(index_range rows, index_range columns) : rows_(rows), columns_(columns) {}

  pair_block(const pair_domain& domain, index_range rows)
      : rows_(rows),
        columns_{domain.first_column(), is_triangular(domain) ? rows.last : domain.vertex_count()},
        triangular_(is_triangular(domain)) {}

  /// It refers to the cells, whose positions are their own.
  explicit pair_block(std::span<const vertex_pair> cells) : cells_(cells) {}

  bool is_panel() const noexcept { return rows_.size() > 0; }
  std::span<const vertex_pair> cells() const noexcept { return cells_; }

  /// The number of positions, which fill whole vectors.
  std::size_t size() const noexcept {
    return is_panel() ? rows_.size() * stride() : round_up(cells_.size(), 16);
  }

  index_range rows() const noexcept { return rows_; }
  index_range columns() const noexcept { return columns_; }
  index_range columns_of(std::size_t i) const noexcept { return triangular_ ? index_range{0, i} : columns_; }
  std::size_t stride() const noexcept { return round_up(columns_.size(), 16); }

  std::size_t position(std::size_t i, std::size_t j) const noexcept {
    return (i - rows_.first) * stride() + j - columns_.first;
  }

  /// The values of columns_of(i).
  template <class T>
  std::span<T> row(T* values, std::size_t i) const noexcept {
    return {values + position(i, columns_.first), columns_of(i).size()};
  }

  /// This panel or else the list of some of its cells, whichever is likely to be evaluated sooner. A listed
  /// cell costs a pass over the neighbours of its ends.
  pair_block or_list(std::span<const vertex_pair> cells, const simple_graph& graph) const {
    const std::size_t mean_degree = graph.lists().size() / graph.vertex_count();
    return cells.size() * (8 + mean_degree) < 2 * size() ? pair_block(cells) : *this;
  }

  /// Where or_list(cells, graph) has cells[k].
  std::size_t position_of(std::span<const vertex_pair> cells, std::size_t k) const noexcept {
    return is_panel() ? position(cells[k].u, cells[k].v) : k;
  }

  /// Calls visit(positions) for runs that together hold the cells.
  template <class Visit>
  void for_each_run(const Visit& visit) const {
    if (!is_panel()) visit(index_range{0, cells_.size()});
    for (std::size_t i = rows_.first; i < rows_.last; ++i)
      visit(index_range{position(i, columns_.first), position(i, columns_of(i).last)});
  }

  /// Calls visit(position, i, j) for each cell.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (std::size_t k = 0; k < cells_.size(); ++k)
      visit(k, std::size_t{cells_[k].u}, std::size_t{cells_[k].v});
    for (std::size_t i = rows_.first; i < rows_.last; ++i) {
      const auto [first, last] = columns_of(i);
      for (std::size_t j = first, at = position(i, first); j < last; ++j, ++at) visit(at, i, j);
    }
  }

  /// The same for the cells that are among `pairs`, which must be possible ones.
  template <class Visit>
  void for_each_in(const neighbour_lists& pairs, const Visit& visit) const {
    for (std::size_t k = 0; k < cells_.size(); ++k)
      if (const auto [i, j] = cells_[k]; pairs.contains(i, j)) visit(k, std::size_t{i}, std::size_t{j});
    for (std::size_t i = rows_.first; i < rows_.last; ++i) {
      const std::size_t last = columns_of(i).last;
      for (const std::size_t j : pairs[i]) {
        if (j >= last) break;
        visit(position(i, j), i, j);
      }
    }
  }

  /// The state at each position. Scratch is impossible.
  buffer<pair_state> states(const simple_graph& graph) const;

 private:
  index_range rows_;
  index_range columns_;
  bool triangular_ = false;
  std::span<const vertex_pair> cells_;
};

/// Calls task(panel) for each panel of a domain, in parallel.
template <class Task>
void for_each_panel(const pair_domain& domain, const monitor& run, std::string_view stage, const Task& task) {
  run.for_ranges(stage, domain.rows(), pair_block::height,
                 [&](index_range rows) { task(pair_block(domain, rows)); });
}

/// The same, giving the results in order. With a stride, only one of so many panels is taken.
template <class Task>
auto map_panels(const pair_domain& domain, const monitor& run, std::string_view stage, const Task& task,
                std::size_t stride = 1) {
  const std::size_t panels = divide_up(domain.rows(), pair_block::height), start = (panels - 1) % stride;
  return run.map(stage, divide_up(panels, stride), [&](std::size_t k) {
    const std::size_t first = (start + k * stride) * pair_block::height;
    return task(pair_block(domain, {first, std::min(domain.rows(), first + pair_block::height)}));
  });
}

}  // namespace edgeprob::detail
