// From the entries that a document_builder has gathered to a network: its shape, its edges and its unobserved
// pairs. docs/formats.md states the rules.

#include "io/document.hpp"
#include "io/text.hpp"
#include "io/vertex_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

namespace edgeprob::detail {
namespace {

void require_utf8(const document& doc, const source& in) {
  const auto valid = [](const std::vector<std::string>& texts) {
    return std::all_of(texts.begin(), texts.end(),
                       [](const std::string& text) { return invalid_utf8(text) == std::string_view::npos; });
  };
  if (valid(doc.ids) && valid(doc.labels) && doc.graph_attributes.is_utf8() &&
      doc.vertex_attributes.is_utf8() && doc.edge_attributes.is_utf8()) {
    return;
  }
  in.refuse_encoding();
}

neighbour_lists lists_of(std::size_t vertices, std::span<const vertex_pair> pairs) {
  neighbour_lists::builder lists(vertices);
  for (const auto& [u, v] : pairs) lists.add(u, v);
  return std::move(lists).build(false);
}

/// By the number that follows the prefix of each id, of any length, and then by its leading zeros.
void sort_numerically(std::vector<vertex_id>& order, std::span<const std::string> ids, std::size_t prefix) {
  const auto spelling = [&](vertex_id v) {
    const std::string_view id = ids[v];
    const std::string_view digits = id.substr(std::min(id.size(), id.find_first_not_of('0', prefix)));
    return std::tuple(digits.size(), digits, id.size());
  };
  std::vector<std::uint64_t> values(ids.size());
  for (const vertex_id v : order)
    values[v] = parse_count(std::string_view(ids[v]).substr(prefix)).value_or(UINT64_MAX);
  std::ranges::sort(order, [&](vertex_id a, vertex_id b) {
    return values[a] != values[b] ? values[a] < values[b] : spelling(a) < spelling(b);
  });
}

}  // namespace

/// Leaves sides_ empty unless there are two modes.
void document_builder::find_sides() {
  const auto within_side = [&](const std::vector<side>& sides) {
    return std::ranges::find_if(doc.entries,
                                [&](const entry& e) { return e.u != e.v && sides[e.u] == sides[e.v]; });
  };
  const auto has = [](const std::vector<side>& sides, side which) {
    return std::ranges::count(sides, which) > 0;
  };
  const auto name = [&](vertex_id v) { return cited(doc.name(v)); };

  if (std::vector<side>& marked = sides_by_attribute_; sides_.empty() && marked.size() == vertex_count()) {
    const bool complete =
        !has(marked, side::unknown) && has(marked, side::first) && has(marked, side::second);
    if (complete && (options.bipartite || within_side(marked) == doc.entries.end())) sides_.swap(marked);
  }
  if (sides_.empty() && options.bipartite) {
    std::vector<int> roles(vertex_count());  // as flags, whose values are those of the sides
    for (const entry& each : doc.entries) {
      if (each.u == each.v) continue;
      roles[each.u] |= static_cast<int>(side::first);
      roles[each.v] |= static_cast<int>(side::second);
    }
    for (vertex_id v = 0; v < vertex_count(); ++v) {
      if (roles[v] == 0 || roles[v] > static_cast<int>(side::second)) {
        in.fail(
            say("{} takes the sources for one side and the targets for the other, but {} is {}; give each "
                "vertex the attribute \"bipartite\", of 0 or 1",
                option("bipartite"), name(v), roles[v] == 0 ? "neither" : "both"));
      }
      sides_.push_back(static_cast<side>(roles[v]));
    }
  }
  if (sides_.empty()) return;
  if (!has(sides_, side::first) || !has(sides_, side::second))
    in.fail("one of the two sides has no vertices");
  if (const auto stray = within_side(sides_); stray != doc.entries.end()) {
    in.fail(
        say("{} and {} are joined, but lie on the same side; {} reads the two sides as one set of vertices",
            name(stray->u), name(stray->v), option("symmetrize")));
  }
}

void document_builder::renumber(bool by_side) {
  const std::size_t prefix = sides_.empty() ? 0 : id_on(side::first, "").size();
  orders_numerically_ = orders_numerically_ && std::ranges::all_of(doc.ids, [&](std::string_view id) {
                          return std::ranges::all_of(id.substr(prefix), is_digit);
                        });
  std::vector<vertex_id> order(vertex_count());
  std::iota(order.begin(), order.end(), 0);
  if (orders_numerically_) sort_numerically(order, doc.ids, prefix);
  if (!sides_.empty() && (by_side || orders_numerically_))
    std::stable_partition(order.begin(), order.end(), [&](vertex_id v) { return sides_[v] == side::first; });
  if (std::ranges::is_sorted(order)) return;

  std::vector<vertex_id> rank(order.size());
  for (vertex_id v = 0; v < order.size(); ++v) rank[order[v]] = v;
  for (std::vector<std::string>* texts : {&doc.ids, &doc.labels}) {
    if (texts->empty()) continue;
    std::vector<std::string> before = std::exchange(*texts, std::vector<std::string>(order.size()));
    for (std::size_t v = 0; v < before.size(); ++v) (*texts)[rank[v]] = std::move(before[v]);
  }
  for (entry& each : doc.entries) {
    each.u = rank[each.u];
    each.v = rank[each.v];
  }
  doc.vertex_attributes.renumber(rank);
  doc.positions = std::move(order);
}

simple_graph document_builder::fold(const pair_domain& domain) {
  if (dense_) return fold_dense(domain);
  const bool has_mutual = domain.is_directed() && (mutual || doc.directed);
  const bool takes_half = is_mirrored && !domain.is_directed();
  simple_graph::builder builder(domain);
  for (const entry& each : doc.entries) {
    if (each.state != pair_state::edge || (takes_half && each.u > each.v)) continue;
    builder.add(each.u, each.v);
    if (has_mutual && !each.directed && each.u != each.v) builder.add(each.v, each.u);
  }
  return std::move(builder).build();
}

simple_graph document_builder::fold_dense(const pair_domain& domain) {
  const dense_matrix& matrix = *dense_;
  const std::size_t first_column = vertex_count() - matrix.columns;
  const std::size_t first_line = matrix.by_columns ? first_column : 0;
  const std::size_t first = first_column - first_line;  // the vertex of a line's first element
  std::vector<std::uint8_t> joined(matrix.by_columns ? matrix.rows : matrix.columns);
  seen_ = {};
  missing_cells_.clear();

  simple_graph::builder builder(domain);
  for (std::size_t line = 0; line < (matrix.by_columns ? matrix.columns : matrix.rows); ++line) {
    checkpoint();
    const std::size_t own = first_line + line;
    const auto weigh_element = [&](std::size_t i, double weight) {
      vertex_pair pair = {static_cast<vertex_id>(own), static_cast<vertex_id>(first + i)};
      if (matrix.by_columns) std::swap(pair.u, pair.v);
      if (!std::isnan(weight))
        return weigh(pair.u, pair.v, ignores_weights_ ? 1 : weight, nullptr) == pair_state::edge;
      if (pair.u != pair.v) missing_cells_.push_back(pair);
      return false;
    };
    if (const auto bytes = matrix.binary(line); !bytes.empty() && !options.min_weight) {
      // The first 1 and the last tell all that the tally needs.
      const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
      if (const std::size_t one = text.find('\1'); one != std::string_view::npos) {
        weigh_element(one, 1);
        weigh_element(text.rfind('\1'), 1);
      }
      builder.add_row(own, bytes, first);
      continue;
    }
    const std::span<const double> weights = matrix.values(line);
    for (std::size_t i = 0; i < joined.size(); ++i)
      joined[i] = weights[i] != 0 && weigh_element(i, weights[i]);
    builder.add_row(own, joined, first);
  }
  const simple_graph graph = std::move(builder).build();
  return matrix.by_columns ? graph.reversed() : graph;
}

/// The one rule for the shape of a network: the first case that applies decides.
simple_graph document_builder::shaped_graph(file_folding& folded) {
  const std::size_t n = vertex_count();
  if (options.directed && !options.symmetrize) return fold(pair_domain::directed(n));
  folded.directed = doc.directed;
  if (!sides_.empty()) {
    const auto first_side = static_cast<std::size_t>(std::ranges::count(sides_, side::first));
    return fold(options.symmetrize ? pair_domain::undirected(n)
                                   : pair_domain::bipartite(first_side, n - first_side));
  }

  // Most inputs are told from their folded graph, with no need of their arcs.
  simple_graph graph = fold(pair_domain::undirected(n));
  const std::size_t repeats = graph.folded().merged;
  // Only these two formats can give a cell twice.
  const bool has_distinct_cells =
      is_matrix_ && doc.format != file_format::mtx && doc.format != file_format::pajek;
  if (is_mirrored || ((dense_ || has_distinct_cells) && repeats == graph.edge_count())) return graph;
  if (!is_matrix_ && (options.symmetrize || (!doc.directed && (repeats == 0 || mutual)))) return graph;

  simple_graph arcs = fold(pair_domain::directed(n));
  const std::size_t reciprocal = arcs.edge_count() - graph.edge_count();
  if (reciprocal == graph.edge_count()) return graph;
  is_triangle_ = may_be_triangle && seen_.fills[0] != seen_.fills[1];
  if (is_triangle_) {
    folded.directed = false;
    return graph;
  }
  if (is_matrix_) {
    // A missing element contradicts nothing.
    const neighbour_lists missing = lists_of(n, missing_cells_);
    if (arcs.lists_into().without(missing).without(arcs.lists()).size() == 0) return graph;
    folded.directed = true;
  }
  if (!folded.directed) folded.reciprocal = reciprocal;
  if (!folded.directed || options.symmetrize) return graph;
  folded.directed = false;
  return arcs;
}

/// A missing value gives way to any other that the file has for the same pair.
std::vector<vertex_pair> document_builder::unobserved_pairs(const pair_domain& domain) const {
  const auto entries_that = [&](auto test, std::vector<vertex_pair> pairs) {
    const bool has_mutual = mutual || doc.directed;
    for (const entry& each : doc.entries) {
      if (!test(each.state == pair_state::unobserved)) continue;
      pairs.push_back({each.u, each.v});
      if (!each.directed && (has_mutual || !domain.is_directed())) pairs.push_back({each.v, each.u});
    }
    return pairs;
  };
  std::vector<vertex_pair> pairs = entries_that(std::identity(), missing_cells_);
  if (pairs.empty()) return pairs;
  const neighbour_lists missing = lists_of(vertex_count(), pairs);
  const neighbour_lists given = lists_of(vertex_count(), entries_that(std::logical_not(), {}));

  // A matrix, or a list of arcs, also gives a 0 for each reverse that it does not mention. The zeros of an
  // empty triangle are only padding.
  const bool is_padded = is_triangle_ && std::ranges::all_of(pairs, [&](vertex_pair pair) {
                           return seen_.fills[static_cast<std::size_t>(pair.u < pair.v)];
                         });
  const bool needs_reverse = !domain.is_directed() && sides_.empty() && !is_padded;
  std::erase_if(pairs, [&](vertex_pair pair) {
    return given.contains(pair.u, pair.v) || (!domain.is_directed() && given.contains(pair.v, pair.u)) ||
           (needs_reverse && !missing.contains(pair.v, pair.u));
  });
  return pairs;
}

/// The cells become arcs, or else edges with one entry for each pair, unless its two cells differ.
void document_builder::keep_cells(bool as_arcs) {
  const bool weighted = std::ranges::any_of(cells_, [](const matrix_cell& cell) { return cell.weight != 1; });
  std::vector<matrix_cell> above;
  if (!as_arcs && !is_mirrored)
    std::ranges::copy_if(cells_, std::back_inserter(above),
                         [](const matrix_cell& cell) { return cell.u < cell.v; });
  std::ranges::sort(above);
  std::vector<std::size_t> starts(above.empty() ? 0 : vertex_count() + 1);
  for (const matrix_cell& cell : above) ++starts[cell.u + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  const auto is_above = [&](const matrix_cell& cell) {
    return !above.empty() &&
           std::binary_search(above.data() + starts[cell.u], above.data() + starts[cell.u + 1], cell);
  };
  std::size_t kept = 0;
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    const auto [u, v, weight] = cells_[i];
    if (!as_arcs && u > v && (is_mirrored || is_above({v, u, weight}))) continue;
    if (weighted) doc.edge_attributes.set(kept, doc.edge_attributes.key("weight"), fmt::format("{}", weight));
    doc.entries[kept++] = doc.entries[i];
  }
  doc.entries.resize(kept);
}

/// Each side's are distinct. It takes the ids from a document that will not be kept.
std::vector<std::string> document_builder::names(std::size_t first_side) {
  if (doc.labels.empty()) return keeps() ? doc.ids : std::exchange(doc.ids, {});
  std::vector<std::string> all = distinct_names(doc, 0, first_side);
  std::ranges::move(distinct_names(doc, first_side, vertex_count() - first_side), std::back_inserter(all));
  return all;
}

network document_builder::finish() && {
  if (options.directed && options.bipartite && !options.symmetrize) {
    throw option_error(say("a network may be directed or bipartite, but not both; leave out {} or {}",
                           option("directed"), option("bipartite")));
  }
  if (vertex_count() == 0) in.fail("the file holds no vertices");
  doc.ids = ids_.release();
  require_utf8(doc, in);
  const bool one_mode = options.symmetrize || options.directed;
  if (!one_mode) find_sides();
  renumber(!one_mode);

  file_folding folded;
  simple_graph graph = shaped_graph(folded);
  if (const auto pairs = unobserved_pairs(graph.domain()); !pairs.empty())
    graph = graph.with_unobserved(pairs);
  const pair_domain& domain = graph.domain();
  const std::size_t edges = graph.edge_count();
  if (!has_weights_ && !is_matrix_ && !doc.entries.empty() && !ignores_weights_) {
    if (options.weight) in.fail(say("no edge has a value for {}", option("weight", *options.weight)));
    if (options.min_weight) {
      in.fail(say("{} needs weights, and none were found; name them with {}", option("min_weight"),
                  option("weight")));
    }
  }
  if (!options.min_weight && edges == graph.pair_count() && edges > 1 && seen_.lightest < seen_.heaviest) {
    in.fail(
        say("every pair has a weight, and the weights differ, as in a correlation matrix; {} says which make "
            "an edge",
            option("min_weight", "W")));
  }

  const bool symmetric =
      is_matrix_ && sides_.empty() && !domain.is_directed() && !folded.directed && !is_triangle_;
  folded.merged = symmetric ? 0 : graph.folded().merged;
  folded.seems_bipartite = columns && !one_mode && sides_.empty() && seem_two_sets(*columns, doc);
  folded.columns = std::move(columns);
  folded.notes = std::move(notes);
  folded.loops = graph.folded().loops;
  folded.weak = symmetric ? (seen_.weak + 1) / 2 : seen_.weak;
  folded.weighted = seen_.lightest < 1 || seen_.heaviest > 1;
  folded.entries = edges + folded.merged + folded.loops + folded.weak + domain.unobserved_count();

  const bool are_made_up = numbered_ == vertex_count() && doc.labels.empty();
  network net{graph, names(domain.rows()), doc.format, folded};
  if (!are_made_up) check_names(net, in);
  if (!keeps() || dense_) return net;

  const bool as_arcs = domain.is_directed() ? doc.directed || !mutual : folded.directed;
  if (is_matrix_) keep_cells(as_arcs);
  if (as_arcs != doc.directed) {
    doc.directed = as_arcs;
    for (entry& each : doc.entries) each.directed = as_arcs;
  }
  for (attribute_table* table : {&doc.graph_attributes, &doc.vertex_attributes, &doc.edge_attributes})
    table->sort();
  net.document = std::make_shared<const document>(std::move(doc));
  return net;
}

}  // namespace edgeprob::detail
