#include "io/document.hpp"

#include "io/tables/rows.hpp"
#include "io/text.hpp"
#include "support/memory.hpp"

#include <edgeprob/errors.hpp>

#include <fmt/format.h>

#include <utility>

namespace edgeprob::detail {

std::string id_on(side which, std::string_view name) {
  return std::string(which == side::unknown ? "" : which == side::first ? "L" : "R") += name;
}

std::vector<std::string> distinct_names(const document& doc, std::size_t first, std::size_t count) {
  std::vector<std::string> names;
  name_table seen;
  std::vector<std::size_t> uses(count);
  for (std::size_t v = first; v < first + count; ++v) ++uses[seen.insert(names.emplace_back(doc.name(v)))];
  for (std::size_t i = 0; i < count; ++i) {
    if (uses[seen.insert(names[i])] == 1) continue;
    do {
      names[i] += fmt::format(" ({})", doc.ids[first + i]);
    } while (seen.find(names[i]));
    seen.insert(names[i]);
  }
  return names;
}

message not_square(std::size_t rows, std::size_t columns, bool may_be_ends) {
  const bool narrow = rows == 2 || rows == 3 || columns == 2 || columns == 3;
  return say("an adjacency matrix must be square, but this has {} rows and {} columns; {}", rows, columns,
             may_be_ends && narrow
                 ? "if it lists the ends of edges, give it as a table with a row for each edge"
                 : say("if those are two sets of vertices, give {}", option("bipartite")));
}

std::optional<std::size_t> weight_rank(std::string_view name) {
  static constexpr auto usual = std::to_array<std::string_view>(
      {"weight", "weights", "edgeweight", "value", "w", "wt", "strength", "count", "freq", "frequency",
       "score", "combinedscore", "similarity", "correlation", "corr", "cor", "rating", "sign", "observed"});
  const std::string simple = simplified(name.substr(0, name.find_first_of("([")));
  const auto* const found = std::find(usual.begin(), usual.end(), simple);
  return found == usual.end() ? std::nullopt : std::optional<std::size_t>(found - usual.begin());
}

bool is_missing(std::string_view text) {
  return text.empty() || (!is_digit(text.back()) &&
                          is_one_of(lower_case(text), {"na", "n/a", "#n/a", "nan", "null", "none", "-"}));
}

bool is_missing_name(std::string_view name) {
  return is_one_of(name,
                   {"NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "None", "\\N", "-"});
}

vertex_id document_builder::declare(std::string_view id, const char* place) {
  if (id.empty()) in.fail(place, "a vertex has an empty id");
  if (find(id)) in.fail(place, fmt::format("the vertex {} is declared twice", cited(id)));
  return vertex(id, place);
}

void document_builder::expect_vertices(std::size_t count, const char* place) {
  if (count > max_vertices - vertex_count()) {
    in.exceed(place, fmt::format("a graph may have at most {} vertices, but this has {}", max_vertices,
                                 vertex_count() + count));
  }
  constexpr std::size_t bytes_per_vertex = 2 * sizeof(std::string);  // its name, and its share of the graph
  require_memory(count * bytes_per_vertex, "reading " + in.name);
  ids_.reserve(vertex_count() + count);
}

void document_builder::declare_numbered(std::size_t count, std::size_t first, const char* place, side which) {
  expect_vertices(count, place);
  for (std::size_t i = 0; i < count; ++i) {
    if (i % checkpoint_interval == 0) checkpoint();
    vertex_on(which, std::to_string(first + i), place);
  }
  numbered_ += count;
}

vertex_id document_builder::declare_matrix(std::size_t rows, std::size_t columns, std::size_t first,
                                           const char* place) {
  if (!options.bipartite && rows != columns) in.fail(place, not_square(rows, columns));
  if (rows == 0 || columns == 0) in.fail(place, "the matrix is empty");
  if (options.bipartite)
    expect_vertices(std::max({rows, columns, rows + columns}), place);  // the sum may wrap
  declare_numbered(rows, first, place, options.bipartite ? side::first : side::unknown);
  if (options.bipartite) declare_numbered(columns, first, place, side::second);
  return static_cast<vertex_id>(vertex_count() - columns);
}

vertex_id document_builder::vertex_on(side which, std::string_view name, const char* place) {
  const std::size_t known = vertex_count();
  const vertex_id v = vertex(id_on(which, name), place);
  if (v < known || which == side::unknown) return v;
  put_on(which, v);
  if (!parse_count(name)) label(v, name);
  return v;
}

void document_builder::put_on(side which, vertex_id v) {
  sides_.resize(vertex_count());
  sides_[v] = which;
}

void document_builder::label(vertex_id v, std::string_view text) {
  if (v >= doc.labels.size()) doc.labels.resize(v + 1);
  doc.labels[v] = text;
}

std::size_t document_builder::weight_priority(std::string_view name) {
  const std::uint32_t number = attribute_names_.insert(name);
  if (number == priorities_.size()) {
    const std::size_t usual = weight_rank(name).value_or(no_weight);
    priorities_.push_back(!options.weight                               ? usual
                          : name == options.weight && !ignores_weights_ ? 0
                                                                        : no_weight);
  }
  return priorities_[number];
}

void document_builder::attribute(std::string_view name, std::string_view value, value_type type) {
  if (keeps()) doc.edge_attributes.set(doc.entries.size(), doc.edge_attributes.key(name), value, type);
  const std::size_t priority = weight_priority(name);
  if (priority == no_weight || priority > next_priority_ || is_left_blank(trimmed(value))) return;
  if (const auto weight =
          is_missing(trimmed(value)) ? std::optional<double>(NAN) : parse_cell_number(trimmed(value))) {
    // A weight that changes over time makes an edge if it ever does.
    next_weight_ = priority == next_priority_ ? std::fmax(next_weight_.value_or(NAN), *weight) : *weight;
    next_priority_ = priority;
  } else if (priority == 0) {
    unusable_weight_ = value;
  }
}

void document_builder::keep_idle_weight(std::string_view value) {
  if (!keeps()) return;
  attribute_table& attributes = doc.edge_attributes;
  if (idle_weight_name_ == "weight" && !(parse_number(value) > 0))
    attributes.rename("weight", idle_weight_name_ = "stated_weight");
  attributes.set(doc.entries.size(), attributes.key(idle_weight_name_), value);
}

void document_builder::add_attributed(vertex_id u, vertex_id v, bool directed, const char* place) {
  if (!unusable_weight_.empty()) {
    in.fail(place, say("the weight {} is not a number; {} ignores weights", cited(unusable_weight_),
                       option("weight", "none")));
  }
  add(u, v, std::exchange(next_weight_, std::nullopt), directed, place);
  next_priority_ = no_weight;
}

void document_builder::attribute(vertex_id v, std::string_view name, std::string_view value,
                                 value_type type) {
  const std::string kind = lower_case(name);
  // NetworkX marks the two modes by `bipartite`, and igraph by `type`.
  if (kind == "bipartite" || kind == "type") {
    const std::string mark = lower_case(trimmed(value));
    sides_by_attribute_.resize(vertex_count());
    if (is_one_of(mark, {"0", "0.0", "false"})) sides_by_attribute_[v] = side::first;
    if (is_one_of(mark, {"1", "1.0", "true"})) sides_by_attribute_[v] = side::second;
  }
  if (!value.empty() && (kind == "label" || (kind == "name" && !has_label(v)))) label(v, value);
  if (keeps() && name != "label") doc.vertex_attributes.set(v, doc.vertex_attributes.key(name), value, type);
}

vertex_id document_builder::declared(std::string_view id, const char* place) const {
  if (const auto v = find(id)) return *v;
  in.fail(place, fmt::format("this edge ends at {}, which is not declared as a vertex", cited(id)));
}

vertex_id document_builder::numbered(std::string_view word, std::size_t first, std::size_t count,
                                     const char* place) const {
  if (const auto number = parse_count(word); number && *number - first < count) return *number - first;
  in.fail(place, fmt::format("expected one of the {} vertices that are numbered from {}, found {}", count,
                             first, word.empty() ? "nothing" : cited(word)));
}

void document_builder::add_cell(vertex_id u, vertex_id v, double weight, const char* place) {
  is_matrix_ = true;
  if (std::isnan(weight)) {
    if (missing_cells_.size() % checkpoint_interval == 0) checkpoint();
    if (u != v) missing_cells_.push_back({u, v});
  } else if (weight != 0) {
    add(u, v, weight, false, place);
    if (keeps()) cells_.push_back({u, v, weight});
  }
}

void document_builder::add_matrix(dense_matrix matrix) {
  is_matrix_ = true;
  const std::size_t first_column = vertex_count() - matrix.columns;
  const std::size_t lines = matrix.by_columns ? matrix.columns : matrix.rows;

  // Zeros and ones say no more than their graph does, unless it drops loops or directions.
  const auto says_more = [&](std::size_t line) {
    checkpoint();
    if (const auto bytes = matrix.binary(line); !bytes.empty()) return first_column == 0 && bytes[line] != 0;
    const std::span<const double> weights = matrix.values(line);
    return std::ranges::any_of(weights, [](double w) { return w != 0 && w != 1 && !std::isnan(w); }) ||
           (first_column == 0 && weights[line] == 1);
  };
  bool keeps_cells = keeps() && (options.min_weight || options.symmetrize);
  for (std::size_t line = 0; keeps() && !keeps_cells && line < lines; ++line) keeps_cells = says_more(line);
  if (!keeps_cells) {
    dense_ = std::move(matrix);
    return;
  }

  std::vector<matrix_cell> cells;
  for (vertex_id line = 0; line < lines; ++line) {
    checkpoint();
    require_memory(2 * cells.size() * sizeof(matrix_cell), "reading " + in.name);
    const std::span<const double> weights = matrix.values(line);
    for (vertex_id i = 0; i < weights.size(); ++i) {
      if (weights[i] != 0)
        cells.push_back({matrix.by_columns ? i : line, matrix.by_columns ? line : i, weights[i]});
    }
  }
  if (matrix.by_columns) std::ranges::stable_sort(cells, {}, &matrix_cell::u);
  for (const matrix_cell& cell : cells) add_cell(cell.u, first_column + cell.v, cell.weight, nullptr);
}

void document_builder::checkpoint() const {
  if (options.stop.stop_requested()) throw cancelled();
  // The vectors double as they grow. An entry takes about this much, with an attribute if kept.
  require_memory(doc.entries.size() * (keeps() ? 64 : 2 * sizeof(entry)) +
                     missing_cells_.size() * 2 * sizeof(vertex_pair),
                 "reading " + in.name);
}

void document_builder::too_many_vertices(const char* place) const {
  in.exceed(place, fmt::format("a graph may have at most {} vertices, but this has more", max_vertices));
}

void document_builder::refuse_weight(double weight, const char* place) const {
  in.fail(place, say("the weight {} is negative; {} says which weights make an edge", weight,
                     option("min_weight", "W")));
}

}  // namespace edgeprob::detail
