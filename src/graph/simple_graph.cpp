#include <edgeprob/simple_graph.hpp>

#include "graph/checks.hpp"

#include <edgeprob/errors.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace edgeprob {
namespace {

simple_graph from_entries(pair_domain domain, std::span<const vertex_pair> entries) {
  simple_graph::builder builder(std::move(domain));
  for (const vertex_pair& entry : entries) builder.add(entry.u, entry.v);
  return std::move(builder).build();
}

void require_valid(const vertex_feature& feature, std::size_t vertices) {
  std::size_t next = 0;
  for (const auto [vertex, value] : feature.entries) {
    if (vertex < next || vertex >= vertices)
      throw std::invalid_argument(
          fmt::format("the feature '{}' must list vertices below {} in increasing order, but has {}",
                      feature.name, vertices, vertex));
    const bool is_category = value >= 0 && value < 0x1p31 && value == std::floor(value);
    if (feature.type == vertex_feature::kind::category ? !is_category : std::isinf(value))
      throw std::invalid_argument(
          fmt::format("the feature '{}' cannot have the value {}", feature.name, value));
    next = vertex + 1;
  }
}

}  // namespace

simple_graph::simple_graph(std::size_t vertices, std::span<const vertex_pair> entries)
    : simple_graph(pair_domain::undirected(vertices), entries) {}

simple_graph::simple_graph(pair_domain domain, std::span<const vertex_pair> entries)
    : simple_graph(from_entries(std::move(domain), entries)) {}

simple_graph::simple_graph(pair_domain domain, const neighbour_lists& lists, folding folded)
    : domain_(std::move(domain)),
      lists_(lists.without(domain_.unobserved())),
      lists_into_(domain_.is_directed() ? lists_.transposed() : lists_),
      folded_(folded) {}

pair_state simple_graph::state(std::size_t u, std::size_t v) const noexcept {
  if (!domain_.is_possible(u, v)) return pair_state::impossible;
  if (has_edge(u, v)) return pair_state::edge;
  return domain_.unobserved().contains(u, v) ? pair_state::unobserved : pair_state::absent;
}

void simple_graph::states_from(std::size_t u, std::span<pair_state> states) const noexcept {
  std::ranges::fill(states, pair_state::absent);
  if (domain_.is_bipartite()) {
    const std::size_t split = std::min(domain_.first_column(), states.size());
    std::ranges::fill(u < domain_.first_column() ? states.first(split) : states.subspan(split),
                      pair_state::impossible);
  } else if (u < states.size()) {
    states[u] = pair_state::impossible;
  }
  const auto mark = [&](std::span<const vertex_id> list, pair_state state) {
    std::for_each(list.begin(), std::ranges::lower_bound(list, states.size()),
                  [&](vertex_id v) { states[v] = state; });
  };
  mark(lists_[u], pair_state::edge);
  mark(domain_.unobserved()[u], pair_state::unobserved);
}

std::vector<vertex_pair> simple_graph::edges() const {
  std::vector<vertex_pair> all;
  all.reserve(edge_count());
  for (vertex_id u = 0; u < vertex_count(); ++u) {
    for (const vertex_id v : lists_[u])
      if (u < v || domain_.is_directed()) all.push_back({u, v});
  }
  return all;
}

simple_graph simple_graph::with_unobserved(std::span<const vertex_pair> pairs) const {
  return simple_graph(domain_.with_unobserved(pairs), lists_, folded_).with_features_of(*this);
}

simple_graph simple_graph::with_features(std::vector<vertex_feature> features) const {
  for (const vertex_feature& feature : features) require_valid(feature, vertex_count());
  simple_graph result = *this;
  result.features_ = std::make_shared<const std::vector<vertex_feature>>(std::move(features));
  return result;
}

simple_graph simple_graph::with_features_of(const simple_graph& other) const {
  if (other.vertex_count() != vertex_count())
    throw std::invalid_argument(fmt::format("features of {} vertices do not fit a graph of {}",
                                            other.vertex_count(), vertex_count()));
  simple_graph result = *this;
  result.features_ = other.features_;
  return result;
}

simple_graph simple_graph::symmetrized() const {
  if (shape() == network_shape::undirected) return *this;
  std::vector<vertex_pair> unobserved;
  neighbour_lists::builder joined(vertex_count());
  for (vertex_id u = 0; u < vertex_count(); ++u) {
    for (const vertex_id v : lists_[u]) joined.add(u, v);
    for (const vertex_id v : domain_.unobserved()[u])
      if (u < v && domain_.unobserved_into().contains(u, v)) unobserved.push_back({u, v});
  }
  const neighbour_lists lists = std::move(joined).build(true);
  const folding lost{.merged = folded_.merged + edge_count() - lists.size() / 2, .loops = folded_.loops};
  return simple_graph(pair_domain::undirected(vertex_count()).with_unobserved(unobserved), lists, lost)
      .with_features_of(*this);
}

simple_graph simple_graph::reversed() const {
  simple_graph result = *this;
  result.domain_ = domain_.reversed();
  std::swap(result.lists_, result.lists_into_);
  return result;
}

void simple_graph::builder::add_row(std::size_t u, std::span<const std::uint8_t> joined, std::size_t first) {
  if (joined.empty()) return;
  detail::require_pair(u, first + joined.size() - 1, domain_.vertex_count());
  entries_ += lists_.add_row(u, joined, first);
  loops_ += static_cast<std::size_t>(u >= first && u - first < joined.size() && joined[u - first] != 0);
}

simple_graph simple_graph::builder::build() && {
  const neighbour_lists lists = std::move(lists_).build(!domain_.is_directed());
  for (std::size_t u = 0; domain_.is_bipartite() && u < lists.vertex_count(); ++u) {
    if (lists[u].empty()) continue;
    const std::size_t v = u < domain_.first_column() ? lists[u].front() : lists[u].back();
    if (!domain_.is_possible(u, v))
      throw graph_error(fmt::format("the edge ({}, {}) joins two vertices of the same side", u, v));
  }
  const std::size_t distinct = lists.size() / (domain_.is_directed() ? 1 : 2);
  return {std::move(domain_), lists, {.merged = entries_ - loops_ - distinct, .loops = loops_}};
}

void simple_graph::builder::out_of_range(std::size_t u, std::size_t v) const {
  detail::refuse_pair(u, v, domain_.vertex_count());
}

}  // namespace edgeprob
