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

/// R and pandas may save the numbers of the rows before the names, under a blank.
std::size_t name_column(const table& given, const std::vector<std::string>& header,
                        const table_subjects& subjects) {
  const std::size_t first = given.margin;
  if (header.size() < first + 2 || !is_row_heading(header[first])) return first;
  const auto has_vertices = [&](std::size_t column) {
    return any_below(given, column, [&](std::string_view cell) { return subjects.find(cell).has_value(); });
  };
  return has_vertices(first + 1) && (is_name_of_names(header[first + 1]) || !has_vertices(first)) ? first + 1
                                                                                                  : first;
}

/// The name in each row, once the columns have surveyed it.
std::vector<std::string> survey(const source& in, row_reader row, std::size_t names_at,
                                std::span<text_column> columns) {
  std::vector<std::string> names;
  while (row.next()) {
    if (row.cell(names_at).empty()) in.fail(row.place(), "this row names no vertex");
    if (const std::size_t width = names_at + 1 + columns.size(); row.cells().size() > width)
      in.fail(row.place(),
              say("expected {} cells, as in the first row, found {}", width, row.cells().size()));
    names.emplace_back(row.cell(names_at));
    for (std::size_t k = 0; k < columns.size(); ++k) columns[k].survey(row.cell(names_at + 1 + k));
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
  const std::vector<std::string> header =
      starts_with_header(given, subjects) ? header_of(given) : std::vector<std::string>();
  const std::size_t first_row = header.empty() ? 0 : 1;
  const std::size_t names_at = name_column(given, header, subjects);

  std::size_t width = header.size();
  if (header.empty())
    for (const sampled_row& row : given.sample) width = std::max(width, row.cells.size());
  std::vector<text_column> columns;
  for (std::size_t k = names_at + 1; k < width; ++k) {
    columns.emplace_back(header.empty() || header[k].empty() ? fmt::format("column {}", k + 1) : header[k],
                         given.decimal_comma);
  }

  feature_table table{.origin = in.name, .names = survey(in, given.rows_from(first_row), names_at, columns)};
  for (row_reader row = given.rows_from(first_row); row.next(); ++table.rows)
    for (std::size_t k = 0; k < columns.size(); ++k) columns[k].add(table.rows, row.cell(names_at + 1 + k));
  for (text_column& column : columns) std::move(column).finish_into(table);
  return table;
}

}  // namespace edgeprob::detail
