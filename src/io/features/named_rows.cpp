// A table of features as text: where it starts, whether it has a header, and which column has the names.

#include "io/features/feature_readers.hpp"
#include "io/features/text_column.hpp"
#include "io/tables/table.hpp"

#include <algorithm>

namespace edgeprob::detail {
namespace {

/// The table without its title. A row that names a vertex is never part of that.
table sample_of(const source& in, const table_subjects& subjects) {
  const table titled = sample_table(in, {});
  table given = sample_table(in, {.header = false});
  given.margin = titled.margin;
  const auto first = std::ranges::find_if(given.sample, [&](const sampled_row& row) {
    return subjects.find(row.cell(given.margin)) ||
           (row.place >= titled.sample.front().place && row.cells.size() > given.margin + 1);
  });
  if (first == given.sample.end())
    in.fail("expected a vertex's name and its features in each row, found one column");
  given.sample.erase(given.sample.begin(), first);
  return given;
}

template <class Test>
bool any_below(const table& given, std::size_t column, const Test& test) {
  return std::ranges::any_of(given.below_top(),
                             [&](const sampled_row& row) { return test(row.cell(column)); });
}

/// An unknown name is a header only if the row looks like one, so that a misspelt first vertex is reported.
bool starts_with_header(const table& given, const table_subjects& subjects) {
  const sampled_row& top = given.sample.front();
  const std::string_view corner = top.cell(given.margin);
  const bool is_vertex = subjects.find(corner).has_value();
  if (!is_vertex && (is_row_heading(corner) || is_id_heading(corner) || is_name_of_names(corner)))
    return true;
  bool is_like_the_rest = is_vertex;
  for (std::size_t k = given.margin + 1; k < top.cells.size(); ++k) {
    const std::string_view cell = top.cell(k);
    if (!may_be_number(cell) && all_in_column(given.below_top(), k, may_be_number) &&
        any_below(given, k, is_numeric))
      return true;
    is_like_the_rest |=
        is_numeric(cell) || any_below(given, k, [&](std::string_view other) { return other == cell; });
  }
  return !is_like_the_rest;
}

/// The name of each column, or nothing. R's write.table() gives none to the first.
std::vector<std::string> header_of(const table& given) {
  std::vector<std::string> header = given.sample.front().cells;
  const auto is_wider = [&](const sampled_row& row) { return row.width == given.sample.front().width + 1; };
  if (std::ranges::all_of(given.below_top(), is_wider) &&
      !all_in_column(given.below_top(), header.size(), &std::string_view::empty)) {
    header.insert(header.begin() + given.margin, "");
  }
  return header;
}

/// Which columns hold what.
struct layout {
  std::vector<std::string> header;  ///< Empty if there is none.
  std::size_t width;
  std::size_t names;
  std::vector<std::size_t> features = {};

  std::string_view heading(std::size_t column) const {
    return column < header.size() ? std::string_view(header[column]) : "";
  }
};

/// The first, unless that names no vertex or only numbers the rows, as R and pandas may. A later one must be
/// plainly of names, since a count can match a vertex by chance.
std::size_t name_column(const table& given, const layout& columns, const table_subjects& subjects) {
  const auto is_vertex = [&](std::string_view cell) { return subjects.find(cell).has_value(); };
  const std::size_t first = given.margin;
  const bool may_count_rows =
      is_row_heading(columns.heading(first)) && is_name_of_names(columns.heading(first + 1));
  if (!may_count_rows && any_below(given, first, is_vertex)) return first;
  for (std::size_t k = first + 1; k < columns.header.size(); ++k) {
    const bool is_headed = is_name_of_names(columns.heading(k)) || is_id_heading(columns.heading(k));
    if (any_below(given, k,
                  [&](std::string_view cell) { return is_vertex(cell) && (is_headed || is_word(cell)); }))
      return k;
  }
  return first;
}

layout layout_of(const table& given, const table_subjects& subjects) {
  layout columns{};
  if (starts_with_header(given, subjects)) columns.header = header_of(given);
  columns.width = columns.header.size();
  if (columns.header.empty())
    for (const sampled_row& row : given.sample) columns.width = std::max(columns.width, row.cells.size());
  columns.names = name_column(given, columns, subjects);
  const bool counts_rows = columns.names != given.margin && is_row_heading(columns.heading(given.margin));
  for (std::size_t k = given.margin + (counts_rows ? 1 : 0); k < columns.width; ++k)
    if (k != columns.names) columns.features.push_back(k);
  return columns;
}

/// The name in each row, once the readers have surveyed it.
std::vector<std::string> survey(const source& in, row_reader row, const layout& columns,
                                std::span<text_column> readers) {
  std::vector<std::string> names;
  while (row.next()) {
    if (row.cell(columns.names).empty()) in.fail(row.place(), "this row names no vertex");
    if (row.cells().size() > columns.width)
      in.fail(row.place(),
              say("expected {} cells, as in the first row, found {}", columns.width, row.cells().size()));
    names.emplace_back(row.cell(columns.names));
    for (std::size_t k = 0; k < readers.size(); ++k) readers[k].survey(row.cell(columns.features[k]));
  }
  return names;
}

}  // namespace

bool is_name_of_names(std::string_view header) {
  return is_one_of(simplified(header),
                   {"id", "name", "node", "vertex", "nodeid", "nodename", "vertexid", "vertexname"});
}

feature_table read_named_rows(const source& in, const table_subjects& subjects) {
  if (invalid_utf8(in.text) != std::string_view::npos) in.refuse_encoding();
  const table given = sample_of(in, subjects);
  const layout columns = layout_of(given, subjects);
  std::vector<text_column> readers;
  for (const std::size_t k : columns.features)
    readers.emplace_back(columns.heading(k).empty() ? fmt::format("column {}", k + 1) : columns.header[k],
                         given.decimal_comma);

  const std::size_t first_row = columns.header.empty() ? 0 : 1;
  feature_table table{.origin = in.name, .names = survey(in, given.rows_from(first_row), columns, readers)};
  for (row_reader row = given.rows_from(first_row); row.next(); ++table.rows)
    for (std::size_t k = 0; k < readers.size(); ++k)
      readers[k].add(table.rows, row.cell(columns.features[k]));
  for (text_column& reader : readers) std::move(reader).finish_into(table);
  return table;
}

}  // namespace edgeprob::detail
