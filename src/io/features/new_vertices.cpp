// Vertices that only a table of features names.

#include "graph/checks.hpp"
#include "io/features/feature_table.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace edgeprob::detail {
namespace {

/// The new vertices take the numbers from `at` on, and the later ones move up.
struct insertion {
  vertex_id at;
  vertex_id count;

  vertex_id operator()(vertex_id v) const { return v < at ? v : v + count; }
};

simple_graph widened(const simple_graph& graph, side which, insertion moved) {
  const std::size_t n = graph.vertex_count() + moved.count;
  const std::size_t rows = graph.domain().rows() + (which == side::first ? moved.count : 0);
  const pair_domain domain = graph.domain().is_bipartite()  ? pair_domain::bipartite(rows, n - rows)
                             : graph.domain().is_directed() ? pair_domain::directed(n)
                                                            : pair_domain::undirected(n);
  std::vector<vertex_pair> edges = graph.edges();
  for (vertex_pair& edge : edges) edge = {moved(edge.u), moved(edge.v)};
  std::vector<vertex_pair> unobserved;
  for (vertex_id u = 0; u < graph.vertex_count(); ++u)
    for (const vertex_id v : graph.domain().unobserved()[u]) unobserved.push_back({moved(u), moved(v)});
  return {domain.with_unobserved(unobserved), edges};
}

void widen(vertex_feature& feature, const table_subjects& to, insertion moved) {
  auto& entries = feature.entries;
  const auto from = [&](vertex_id v) {
    return std::ranges::lower_bound(entries, v, {}, &vertex_feature::entry::vertex);
  };
  const bool is_of_side = from(to.first()) != from(moved.at);
  for (vertex_feature::entry& each : entries) each.vertex = moved(each.vertex);
  if (feature.type != vertex_feature::kind::number || !is_of_side) return;
  auto added = entries.insert(from(moved.at), moved.count, {0, NAN});
  for (vertex_id k = 0; k < moved.count; ++k) added++->vertex = moved.at + k;
}

/// They come last in the file, so a document that is annotated in place does without them.
void widen(document& doc, std::span<const std::string> names, insertion moved) {
  std::vector<vertex_id> rank(doc.ids.size());
  std::iota(rank.begin(), rank.end(), 0);
  if (doc.positions.empty()) doc.positions = rank;
  std::ranges::transform(rank, rank.begin(), moved);
  doc.vertex_attributes.renumber(rank);
  doc.vertex_attributes.sort();
  for (entry& each : doc.entries) {
    each.u = moved(each.u);
    each.v = moved(each.v);
  }

  name_table taken;
  for (const std::string& id : doc.ids) taken.insert(id);
  doc.labels.resize(doc.ids.size());
  for (const std::string& name : names) {
    std::string id = name;
    while (taken.find(id)) id += '_';
    doc.positions.push_back(taken.insert(id));
    doc.labels.push_back(id == name ? "" : name);
    doc.ids.push_back(std::move(id));
  }
  const auto put_in_place = [&](auto& all) {
    std::rotate(all.begin() + moved.at, all.end() - moved.count, all.end());
  };
  put_in_place(doc.positions);
  put_in_place(doc.labels);
  put_in_place(doc.ids);
}

}  // namespace

void append_vertices(network& net, const table_subjects& to, std::span<const std::string> names) {
  require_vertex_limit(net.graph.vertex_count() + names.size());
  const insertion moved{static_cast<vertex_id>(to.first() + to.size()), static_cast<vertex_id>(names.size())};
  std::vector<vertex_feature> features(net.graph.features().begin(), net.graph.features().end());
  for (vertex_feature& feature : features) widen(feature, to, moved);
  net.graph = widened(net.graph, to.which(), moved).with_features(std::move(features));
  net.names.insert(net.names.begin() + moved.at, names.begin(), names.end());
  if (!net.document) return;
  document doc = *net.document;
  widen(doc, names, moved);
  net.document = std::make_shared<const document>(std::move(doc));
}

}  // namespace edgeprob::detail
