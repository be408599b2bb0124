#include "estimators/stacked/isolated_vertices.hpp"

#include "estimators/stacked/required_edges.hpp"
#include "graph/graph_side.hpp"
#include "graph/large_graphs.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

namespace edgeprob::detail {
namespace {

constexpr vertex_id isolated = std::numeric_limits<vertex_id>::max();

/// With f[k] vertices of degree k, f[1]^2 / f[2] of degree 0 are to be expected if their activities are
/// exponential, and half as many if all are alike (Chao 1984). The second bound keeps the cost in step with
/// the edges.
std::size_t most_expected(const std::array<std::size_t, 3>& f) {
  return 2 + std::min(f[1] * f[1] / (f[2] + 1), 2 * f[1]);
}

/// How many are lacking, by the lower of those estimates.
std::size_t unnamed(const std::array<std::size_t, 3>& f, const simple_graph& graph) {
  if (!stacking::is_cut_off(f[1], f[0]) || stacking::are_the_structure(f[1], graph)) return 0;
  return std::min(divide_up(f[1] * (f[1] - 1), 2 * f[2] + 2), f[1]);
}

// Each added vertex is the copy of one with a single edge, in all but that edge. For each vertex, `copies`
// has the place of its copy, or `isolated`.

std::vector<vertex_feature> moved_features(const simple_graph& graph, std::span<const vertex_id> places,
                                           std::span<const vertex_id> copies) {
  std::vector<vertex_feature> features(graph.features().begin(), graph.features().end());
  for (vertex_feature& feature : features) {
    auto& entries = feature.entries;
    for (std::size_t k = 0, own = entries.size(); k < own; ++k) {
      const vertex_id v = std::exchange(entries[k].vertex, places[entries[k].vertex]);
      if (copies[v] != isolated) entries.push_back({copies[v], entries[k].value});
    }
    std::ranges::sort(entries, {}, &vertex_feature::entry::vertex);
  }
  return features;
}

simple_graph renumbered(const simple_graph& graph, std::span<const vertex_id> places,
                        std::span<const vertex_id> copies, const pair_domain& domain) {
  std::vector<vertex_pair> edges, unobserved;
  for (std::size_t u = 0; u < graph.domain().rows(); ++u) {
    for (const vertex_id v : graph.neighbours(u)) edges.push_back({places[u], places[v]});
    for (const vertex_id v : graph.domain().unobserved()[u]) {
      for (const vertex_id i : {places[u], copies[u]})
        for (const vertex_id j : {places[v], copies[v]})
          if (i != isolated && j != isolated) unobserved.push_back({i, j});
    }
  }
  const simple_graph core(domain.with_unobserved(unobserved), edges);
  return graph.features().empty() ? core : core.with_features(moved_features(graph, places, copies));
}

}  // namespace

class isolated_vertices::extension final : public surface {
 public:
  extension(isolated_vertices whole, std::shared_ptr<const surface> of_core, int power, const monitor& run)
      : whole_(std::move(whole)), of_core_(std::move(of_core)) {
    const auto n = static_cast<vertex_id>(whole_.core_.vertex_count());
    const auto with_all = [&](const stand_ins& side, const auto& pair_with) {
      std::vector<vertex_pair> pairs;
      for (vertex_id v = 0; v < n && side.share > 0; ++v) pairs.push_back(pair_with(v));
      std::vector<float> values = values_at(*of_core_, whole_.core_, pairs, run);
      for (float& value : values) value *= std::pow(side.share, static_cast<float>(power));
      return values;
    };
    const auto row = static_cast<vertex_id>(whole_.rows_.vertices.first),
               column = static_cast<vertex_id>(whole_.columns_.vertices.last - 1);
    from_isolated_ = with_all(whole_.rows_, [&](vertex_id v) { return vertex_pair{row, v}; });
    to_isolated_ = with_all(whole_.columns_, [&](vertex_id v) { return vertex_pair{v, column}; });
    if (!from_isolated_.empty())
      between_isolated_ = from_isolated_[column] * std::pow(whole_.columns_.share, static_cast<float>(power));
    if (!whole_.core_.features().empty()) alike_ = likes();
  }

  std::span<const vertex_id> vertices_like(std::size_t vertex) const override {
    return alike_ ? (*alike_)[vertex] : std::span<const vertex_id>();
  }

  buffer<float> evaluate(const pair_block& block) const override {
    buffer<float> values(block.size());
    std::vector<vertex_pair> cells;
    std::vector<std::size_t> positions;
    block.for_each([&](std::size_t at, std::size_t row, std::size_t column) {
      const vertex_id i = whole_.places_[row], j = whole_.places_[column];
      if (i == isolated) {
        values[at] = j == isolated ? between_isolated_ : from_isolated_[j];
      } else if (j == isolated) {
        values[at] = to_isolated_[i];
      } else {
        cells.push_back({i, j});
        positions.push_back(at);
      }
    });
    if (cells.empty()) return values;
    const pair_block inner = block.is_panel()
                                 ? pair_block(whole_.core_.domain(), {cells.front().u, cells.back().u + 1U})
                                 : pair_block(cells);
    const buffer<float> found = of_core_->evaluate(inner);
    for (std::size_t k = 0; k < cells.size(); ++k) values[positions[k]] = found[inner.position_of(cells, k)];
    return values;
  }

 private:
  /// With features, every vertex has a place.
  neighbour_lists likes() const {
    const std::vector<vertex_id>& places = whole_.places_;
    neighbour_lists::builder lists(places.size());
    for (std::size_t v = 0; v < places.size(); ++v) {
      for (const vertex_id like : of_core_->vertices_like(places[v])) {
        const auto found = std::ranges::lower_bound(places, like);
        if (found != places.end() && *found == like)
          lists.add(v, static_cast<std::size_t>(found - places.begin()));
      }
    }
    return std::move(lists).build(false);
  }

  isolated_vertices whole_;
  std::shared_ptr<const surface> of_core_;
  std::vector<float> from_isolated_;  ///< For each vertex of the core.
  std::vector<float> to_isolated_;
  float between_isolated_ = 0;
  std::optional<neighbour_lists> alike_;
};

isolated_vertices::isolated_vertices(std::vector<vertex_id> places, simple_graph core, stand_ins rows,
                                     stand_ins columns)
    : places_(std::move(places)), core_(std::move(core)), rows_(rows), columns_(columns) {}

std::optional<isolated_vertices> isolated_vertices::unexpected_in(const simple_graph& graph) {
  const pair_domain& domain = graph.domain();
  std::vector<vertex_id> places(graph.vertex_count(), isolated), copies = places;
  std::size_t next = 0;
  bool changed = false;
  const auto place = [&](index_range side) {
    std::array<std::size_t, 3> counts{};
    std::vector<vertex_id> leaves;
    std::size_t unplaced = 0;
    for (auto v = static_cast<vertex_id>(side.first); v < side.last; ++v) {
      const std::size_t degree = total_degree(graph, v);
      const bool untested = !domain.unobserved()[v].empty() || !domain.unobserved_into()[v].empty();
      if (degree > 0 || untested || !graph.features().empty()) {
        places[v] = static_cast<vertex_id>(next++);
      } else {
        ++unplaced;
      }
      if (degree < counts.size() && domain.unobserved()[v].size() < domain.partner_count(v)) ++counts[degree];
      if (degree == 1) leaves.push_back(v);
    }
    const std::size_t first = next, kept = std::min(unplaced, most_expected(counts)),
                      added = unnamed(counts, graph);
    next += kept;
    for (std::size_t k = 0; k < added; ++k)
      copies[leaves[k * leaves.size() / added]] = static_cast<vertex_id>(next++);
    changed = changed || kept < unplaced || added > 0;
    return stand_ins{{first, next},
                     unplaced > 0 ? static_cast<float>(kept) / static_cast<float>(unplaced) : 0};
  };
  const stand_ins rows = place(row_side(graph).vertices),
                  columns = domain.is_bipartite() ? place(row_side(graph).partners) : rows;
  if (!changed) return std::nullopt;

  const pair_domain expected = domain.is_bipartite()
                                   ? pair_domain::bipartite(rows.vertices.last, next - rows.vertices.last)
                               : domain.is_directed() ? pair_domain::directed(next)
                                                      : pair_domain::undirected(next);
  simple_graph core = renumbered(graph, places, copies, expected);
  return isolated_vertices(std::move(places), std::move(core), rows, columns);
}

std::shared_ptr<const surface> isolated_vertices::extended(std::shared_ptr<const surface> of_core, int power,
                                                           const monitor& run) const {
  return std::make_shared<extension>(*this, std::move(of_core), power, run);
}

}  // namespace edgeprob::detail
