#include "estimators/stacked/isolated_vertices.hpp"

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

simple_graph renumbered(const simple_graph& graph, std::span<const vertex_id> places,
                        const pair_domain& domain) {
  const auto moved = [&](const neighbour_lists& lists) {
    std::vector<vertex_pair> pairs;
    for (std::size_t u = 0; u < graph.domain().rows(); ++u)
      for (const vertex_id v : lists[u]) pairs.push_back({places[u], places[v]});
    return pairs;
  };
  return {domain.with_unobserved(moved(graph.domain().unobserved())), moved(graph.lists())};
}

}  // namespace

class isolated_vertices::extension final : public surface {
 public:
  extension(isolated_vertices whole, std::shared_ptr<const surface> of_core, int power, const monitor& run)
      : whole_(std::move(whole)), of_core_(std::move(of_core)) {
    const auto n = static_cast<vertex_id>(whole_.core_.vertex_count());
    const auto with_all = [&](const stand_ins& side, const auto& pair_with) {
      std::vector<vertex_pair> pairs;
      for (vertex_id v = 0; v < n && side.vertices.size() > 0; ++v) pairs.push_back(pair_with(v));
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
  isolated_vertices whole_;
  std::shared_ptr<const surface> of_core_;
  std::vector<float> from_isolated_;  ///< For each vertex of the core.
  std::vector<float> to_isolated_;
  float between_isolated_ = 0;
};

isolated_vertices::isolated_vertices(std::vector<vertex_id> places, simple_graph core, stand_ins rows,
                                     stand_ins columns)
    : places_(std::move(places)), core_(std::move(core)), rows_(rows), columns_(columns) {}

std::optional<isolated_vertices> isolated_vertices::surplus_of(const simple_graph& graph) {
  if (!graph.features().empty()) return std::nullopt;
  const pair_domain& domain = graph.domain();
  std::vector<vertex_id> places(graph.vertex_count(), isolated);
  std::size_t next = 0;
  const auto place = [&](index_range side) {
    std::array<std::size_t, 3> counts{};
    for (std::size_t v = side.first; v < side.last; ++v) {
      const std::size_t degree = total_degree(graph, v);
      const bool untested = !domain.unobserved()[v].empty() || !domain.unobserved_into()[v].empty();
      if (degree > 0 || untested) places[v] = static_cast<vertex_id>(next++);
      if (degree < counts.size() && (degree > 0 || !untested)) ++counts[degree];
    }
    const std::size_t kept = std::min(counts[0], most_expected(counts));
    next += kept;
    return stand_ins{{next - kept, next},
                     static_cast<float>(kept) / static_cast<float>(std::max<std::size_t>(counts[0], 1))};
  };
  const stand_ins rows = place(row_side(graph).vertices),
                  columns = domain.is_bipartite() ? place(row_side(graph).partners) : rows;
  if (next == graph.vertex_count()) return std::nullopt;

  const pair_domain fewer = domain.is_bipartite()
                                ? pair_domain::bipartite(rows.vertices.last, next - rows.vertices.last)
                            : domain.is_directed() ? pair_domain::directed(next)
                                                   : pair_domain::undirected(next);
  simple_graph core = renumbered(graph, places, fewer);
  return isolated_vertices(std::move(places), std::move(core), rows, columns);
}

std::shared_ptr<const surface> isolated_vertices::extended(std::shared_ptr<const surface> of_core, int power,
                                                           const monitor& run) const {
  return std::make_shared<extension>(*this, std::move(of_core), power, run);
}

}  // namespace edgeprob::detail
