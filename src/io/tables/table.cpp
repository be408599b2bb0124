// Lists of edges, and of pairs to score.

#include "io/tables/table.hpp"

#include "io/readers.hpp"
#include "io/text.hpp"
#include "io/vertex_finder.hpp"

#include <fmt/format.h>

namespace edgeprob {
namespace detail {
namespace {

/// Throws file_error unless the row has both names and fits the columns.
void check_row(const table& given, const list_columns& columns, const row_reader& row) {
  const auto fail = [&](const message& rule) { given.in.fail(row.place(), rule); };
  const bool has_source = !row.cell(columns.source).empty();
  const bool has_target = !row.cell(columns.target).empty();
  if (!has_source || !has_target)
    fail(say("expected two vertex names, found {}", has_source || has_target ? "one" : "none"));
  const std::size_t expected = columns.names.size();
  if (row.cells().size() <= expected && row.width() >= expected) return;

  const std::string counts = fmt::format("expected {} cells, found {}", expected, row.cells().size());
  if (row.cells().size() > expected && (columns.has_header || !columns.ragged))
    fail(counts + "; put quotes round a cell that holds the separator");
  if (row.width() < expected && row.rest().empty() && !is_line_end(given.in.text.back()))
    fail(counts + "; the file seems to be cut short");
  if (!columns.has_header && !columns.ragged) {
    fail(say("{}; give {} if each row lists neighbours, or {} if some rows lack a weight", counts,
             option("format", "adjlist"), option("weight", "3")));
  }
}

/// NA and its like are names only in quotes or, like Namibia, among bare codes of two capitals.
void refuse_missing_end(const table& given, const row_reader& row, std::size_t column, std::size_t other) {
  const std::string_view name = row.cells()[column];
  if (name.size() > 4 || is_digit(name.back()) || !is_missing_name(name)) return;
  const bool quoted = std::string_view(row.place(), row.rest().data()).find(cited(name)) != std::string::npos;
  const auto is_code = [](std::string_view cell) {
    return cell.size() == 2 && cell[1] >= 'A' && cell[1] <= 'Z';
  };
  const bool among_codes =
      name == "NA" && *given.sample[0].place != '"' && all_in_column(given.below_top(), column, is_code);
  if (quoted || (among_codes && is_code(row.cell(other)))) return;
  given.in.fail(row.place(), say("expected two vertex names, found {}; leave out the row, or put quotes "
                                 "round a name that is spelt so",
                                 name));
}

/// A blank is no way of writing 0 or 1 in a list that has zeros, nor under our own heading `observed`.
bool are_blanks_unobserved(const table& given, const list_columns& columns, bool bipartite) {
  if (columns.names[*columns.weight] == "observed") return true;
  for (row_reader row = given.rows_from(columns.first_row); row.next();) {
    const bool is_loop = !bipartite && row.cell(columns.source) == row.cell(columns.target);
    if (!is_loop && is_zero(row.cell(*columns.weight))) return true;
  }
  return false;
}

/// Keeps the cells other than the ends as attributes of an entry. `keys` has one for each named column.
void keep_cells(const table& given, const list_columns& columns, const row_reader& row,
                std::span<const std::pair<std::size_t, std::uint32_t>> keys, document& doc) {
  for (const auto& [column, key] : keys) {
    const std::string_view cell = row.cell(column);
    if (given.decimal_comma && column == columns.weight && cell.find(',') != std::string_view::npos &&
        is_numeric(cell)) {
      doc.edge_attributes.set(doc.entries.size() - 1, key, fmt::to_string(*parse_cell_number(cell)));
    } else if (!cell.empty()) {
      doc.edge_attributes.set(doc.entries.size() - 1, key, cell);
    }
  }
}

void read_list(const table& given, const list_columns& columns, document_builder& out) {
  std::vector<std::pair<std::size_t, std::uint32_t>> keys;
  for (std::size_t i = 0; out.keeps() && i < columns.names.size(); ++i)
    if (!columns.names[i].empty()) keys.emplace_back(i, out.doc.edge_attributes.key(columns.names[i]));
  if (columns.weight) out.doc.weight_name = columns.names[*columns.weight];

  std::optional<bool> blanks_unobserved;
  const auto weight_of = [&](const row_reader& row) -> std::optional<double> {
    if (!columns.weight || row.width() <= *columns.weight) return std::nullopt;
    const std::string_view cell = row.cell(*columns.weight);
    if (!is_missing(cell)) return cell_weight(given, cell, row.place(), out.options);
    if (!is_left_blank(cell)) return NAN;
    if (!blanks_unobserved) blanks_unobserved = are_blanks_unobserved(given, columns, out.options.bipartite);
    return *blanks_unobserved ? std::optional<double>(NAN) : std::nullopt;
  };
  flag_watch flags(columns, out.options);
  for (row_reader row = given.rows_from(columns.first_row); row.next();) {
    check_row(given, columns, row);
    refuse_missing_end(given, row, columns.source, columns.target);
    refuse_missing_end(given, row, columns.target, columns.source);
    flags.see(row);
    const vertex_id u = out.end(side::first, row.cells()[columns.source], row.place());
    const vertex_id v = out.end(side::second, row.cells()[columns.target], row.place());
    if (row.dictionary().size() > 2) {
      for (const auto& [name, value] : dictionary_items(row.dictionary())) out.attribute(name, value);
      out.add_attributed(u, v, false, row.place());
      continue;
    }
    const bool directed = columns.direction && lower_case(row.cell(*columns.direction)) == "directed";
    out.add(u, v, weight_of(row), directed, row.place());
    keep_cells(given, columns, row, keys, out.doc);
  }
  if (out.doc.entries.empty()) given.in.fail("the file holds no edges");
  flags.refuse_any(given.in);
  out.columns = columns.shown;
  out.order_numerically();
}

}  // namespace

void read_table(document_builder& out) {
  const table given = sample_table(out.in, out.options);
  out.doc.format = file_format::matrix;
  if (read_matrix(given, out)) return;
  const list_columns columns = find_columns(given, out.options);
  const char separator = given.how.separator;
  const bool plain = separator == ' ' || (separator == '\t' && !columns.has_header);
  out.doc.format = plain ? file_format::edgelist : separator == '\t' ? file_format::tsv : file_format::csv;
  read_list(given, columns, out);
}

}  // namespace detail

std::vector<vertex_pair> read_pairs(const std::filesystem::path& path, const network& net) {
  using namespace detail;
  const vertex_finder names(net);
  const source in = decoded(load(path, {}), std::nullopt, {});
  const table given = sample_table(in, {});
  // Unknown names are a header only if they look like one, so that a misspelt first pair is not skipped.
  const sampled_row& top = given.sample.front();
  const bool header = !names.knows(top.cell(given.margin)) && !names.knows(top.cell(given.margin + 1)) &&
                      std::ranges::none_of(top.cells, is_plain_number) && !headed_ends(top.cells).empty();
  const list_columns columns =
      find_columns(given, {.format = file_format::edgelist, .weight = "none", .header = header});

  std::vector<vertex_pair> pairs;
  for (row_reader row = given.rows_from(columns.first_row); row.next();) {
    check_row(given, columns, row);
    const std::string_view source = row.cell(columns.source);
    const std::string_view target = row.cell(columns.target);
    const auto pair = names.pair(source, target);
    for (const std::string_view name : {source, target})
      if (!pair && !names.knows(name))
        in.fail(row.place(), say("the network has no vertex named {}", cited(name)));
    if (!pair && source == target)
      in.fail(row.place(), say("{} is paired with itself, and the model has no self-loops", cited(source)));
    if (!pair)
      in.fail(row.place(),
              say("{} and {} lie on the same side, so they cannot be joined", cited(source), cited(target)));
    pairs.push_back(*pair);
  }
  return pairs;
}

}  // namespace edgeprob
