// Tables of pairs, as CSV or TSV.

#include "io/tables/pair_columns.hpp"
#include "io/tables/rows.hpp"
#include "io/text.hpp"
#include "io/writers.hpp"

#include <algorithm>

namespace edgeprob {

std::string csv_cell(std::string_view text, char separator) {
  std::string cell(detail::is_formula(text) ? "'" : "");
  cell += text;
  // Any usual separator is quoted, because a spreadsheet may split on another than ours.
  const bool plain = cell.find_first_of("\",;|\t\r\n") == std::string::npos &&
                     cell.find(separator) == std::string::npos && detail::trimmed(cell) == cell &&
                     !cell.starts_with('#') && !cell.starts_with('%');
  if (plain) return cell;
  std::string quoted = "\"";
  for (const char c : cell) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

namespace detail {
namespace {

constexpr std::size_t rows_per_task = 8192;

}  // namespace

void write_pairs_csv(output_file& out, char separator, const network& net, const estimates& fit,
                     const write_options& options) {
  const pair_columns columns(net, separator);
  const std::vector<quantity> quantities = shown_quantities(fit, options);
  std::vector<std::span<const float>> layers(quantities.size());
  std::transform(quantities.begin(), quantities.end(), layers.begin(),
                 [&](quantity which) { return fit.values(which); });
  const auto append_row = [&](std::string& text, std::size_t u, std::size_t v, pair_state state,
                              std::size_t position) {
    columns.append_names(text, u, v);
    columns.append_values(text, state, layers.size(), [&](std::size_t q) { return layers[q][position]; });
    text += '\n';
  };

  const simple_graph& graph = fit.graph();
  const pair_domain& domain = graph.domain();
  out.write(columns.header(quantities) + '\n');
  if (!fit.covers_all_pairs()) {
    const std::span<const vertex_pair> pairs = fit.pairs();
    return write_ranges(out, pairs.size(), rows_per_task, options, [&](std::string& text, index_range range) {
      for (std::size_t i = range.first; i < range.last; ++i) {
        const auto [u, v] = as_written(domain, pairs[i]);
        append_row(text, u, v, graph.state(u, v), i);
      }
    });
  }
  const std::size_t n = graph.vertex_count();
  const bool ordered = domain.shape() != network_shape::undirected || fit.summary().one_sided;
  write_ranges(out, domain.rows(), 1 + rows_per_task / n, options, [&](std::string& text, index_range range) {
    std::vector<pair_state> states(n);
    for (std::size_t u = range.first; u < range.last; ++u) {
      graph.states_from(u, states);
      const std::size_t start = u * domain.columns() - domain.first_column();
      for (std::size_t v = ordered ? domain.first_column() : u; v < n; ++v) {
        if (v != u) append_row(text, u, v, states[v], start + v);
      }
    }
  });
}

void write_entries_csv(output_file& out, char separator, const annotated& what) {
  const pair_columns columns(what.net, separator);
  const attribute_table& attributes = what.doc.edge_attributes;
  std::string header = columns.header(what.quantities);
  std::vector<std::uint32_t> kept;
  for (std::uint32_t key = 0; key < attributes.names().size(); ++key) {
    const std::string& name = attributes.names()[key];
    if (what.replaces(name)) continue;
    kept.push_back(key);
    (header += separator) +=
        csv_cell(is_one_of(name, {"source", "target"}) || (name == "observed" && !what.quantities.empty())
                     ? "edge_" + name
                     : name,
                 separator);
  }
  // Gephi's column tells a reader of the directions.
  const bool adds_type = what.doc.directed && what.quantities.empty() &&
                         std::ranges::none_of(attributes.names(), [](const std::string& name) {
                           return lower_case(name) == "type";
                         });
  if (adds_type) (header += separator) += "type";
  out.write(header + '\n');

  const simple_graph& graph = what.net.graph;
  const std::vector<entry>& entries = what.doc.entries;
  write_ranges(out, entries.size(), rows_per_task, what.options, [&](std::string& text, index_range range) {
    for (std::size_t i = range.first; i < range.last; ++i) {
      const auto [u, v] = as_written(graph.domain(), {entries[i].u, entries[i].v});
      columns.append_names(text, u, v);
      if (const std::span<const float> values = what.values(i); !values.empty()) {
        columns.append_values(text, graph.state(u, v), values.size(),
                              [&](std::size_t q) { return values[q]; });
      } else if (!what.quantities.empty()) {
        text.append(1 + what.quantities.size(), separator);
      }
      const auto cells = attributes.row(i);
      auto cell = cells.begin();
      for (const std::uint32_t key : kept) {
        text += separator;
        while (cell != cells.end() && cell->key < key) ++cell;
        if (cell != cells.end() && cell->key == key) text += csv_cell(attributes.value(*cell), separator);
      }
      if (adds_type) (text += separator) += entries[i].directed ? "Directed" : "Undirected";
      text += '\n';
    }
  });
}

}  // namespace detail
}  // namespace edgeprob
