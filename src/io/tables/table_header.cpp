// Finds whether the first row of a list is a header or an edge.

#include "io/tables/table.hpp"
#include "io/text.hpp"

namespace edgeprob::detail {
namespace {

[[noreturn]] void refuse(const table& given, const message& doubt) {
  given.in.fail(given.sample.front().place,
                say("{}; say which with {} or {}", doubt, option("header", "yes"), option("header", "no")));
}

/// Whether either of the first row's names comes again below it.
bool names_recur(const table& given, column_pair ends) {
  const sampled_row& top = given.sample.front();
  for (row_reader row = given.rows_from(1); row.next();) {
    for (const std::size_t column : {ends.first, ends.second})
      if (is_one_of(row.cell(column), {top.cell(ends.first), top.cell(ends.second)})) return true;
  }
  return false;
}

/// Whether the first row has the counts of the vertices and of the rows below.
bool may_be_counts(const table& given) {
  const sampled_row& top = given.sample.front();
  const std::uint64_t vertices = parse_count(top.cell(0)).value_or(0);
  const std::uint64_t edges = parse_count(top.cells.back()).value_or(0);
  if (edges < vertices || vertices < 5 || top.cells.size() > (top.cell(0) == top.cell(1) ? 3 : 2))
    return false;
  std::uint64_t rows = 0;
  for (row_reader row = given.rows_from(1); rows <= edges && row.next(); ++rows)
    if (std::max(parse_count(row.cell(0)), parse_count(row.cell(1))) > vertices) return false;
  return rows == edges;
}

/// Whether a word stands above numbers or, after the ends, above dates.
bool has_word_above_numbers(const table& given) {
  const sampled_row& top = given.sample.front();
  for (std::size_t i = given.margin; i < top.cells.size(); ++i) {
    const bool dates = i > given.margin + 1 && !is_digit(top.cells[i].c_str()[0]);
    const auto is_value = [&](std::string_view cell) {
      return may_be_number(cell) || (dates && is_digit(cell[0]));
    };
    if (!may_be_number(top.cell(i)) && all_in_column(given.below_top(), i, is_value) &&
        !all_in_column(given.below_top(), i, is_missing))
      return true;
  }
  return false;
}

}  // namespace

std::vector<std::string> named_columns(const read_options& options) {
  std::vector<std::string> names;
  for (const auto& column : {options.source, options.target, options.weight})
    if (column && column != "none" && parse_count(*column).value_or(0) == 0) names.push_back(*column);
  return names;
}

bool has_header(const table& given, const read_options& options) {
  if (options.header) return *options.header;
  const sampled_row& top = given.sample.front();
  const row_span below = given.below_top();
  const std::string_view source = top.cell(given.margin);
  const std::string_view target = top.cell(given.margin + 1);
  // Beside only two cells, a weight's name is a key of NetworkX's dictionaries.
  const bool only_key = top.cells.size() == 2 && !options.source && !options.target;
  if (given.has_commented_header || (!named_columns(options).empty() && !only_key)) return true;
  if (top.cells.size() > 2 && source.empty() && !below.empty()) return true;  // over row names
  if (std::ranges::any_of(top.cells, is_plain_number)) {
    if (may_be_counts(given)) refuse(given, "this line may be the counts of vertices and edges, or an edge");
    // Unnamed columns, as pandas numbers them.
    return source == "0" && target == "1" && !below.empty() &&
           all_cells(below, given.margin, given.margin + 2, is_word);
  }
  if (target.empty()) return false;
  if (const auto ends = named_ends(top.cells))
    return simplified(top.cell(ends->first)) == "source" || !names_recur(given, *ends);
  if (below.empty() || names_recur(given, {given.margin, given.margin + 1})) return false;
  if (has_word_above_numbers(given)) return true;
  if (std::ranges::any_of(
          below, [&](const sampled_row& row) { return are_siblings(source, row.cell(given.margin)); }))
    return false;
  if (are_twins(source, target)) return true;

  // Lists between spaces seldom have a header, nor those between tabs unless they are called TSV.
  const char separator = given.how.separator;
  const bool seldom =
      separator == ' ' || (separator == '\t' && format_of_extension(given.in.name) != file_format::tsv);
  const bool set_off = below[0].follows_gap && std::ranges::count_if(below, &sampled_row::follows_gap) == 1;
  if (seldom && !set_off) return false;
  refuse(given, say("{} and {} may name columns or vertices", cited(source), cited(target)));
}

}  // namespace edgeprob::detail
