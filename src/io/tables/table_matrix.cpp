// Adjacency matrices as text, with labels above, on the left, in both places or in neither.

#include "io/tables/table.hpp"
#include "io/text.hpp"

#include <fmt/format.h>

#include <numeric>
#include <set>

namespace edgeprob::detail {
namespace {

using label_span = std::span<const std::string>;

struct labelling {
  bool above;
  bool left;
};

/// Where the elements of a matrix lie, and their labels if they have any.
struct matrix_layout {
  std::vector<const char*> rows;  // null for a blank one
  std::size_t first_column;
  std::size_t columns;
  std::vector<std::string> above = {};
  std::vector<std::string> left = {};
};

double amount(std::string_view cell) { return std::fmax(0, parse_cell_number(cell).value_or(0)); }
bool is_binary(std::string_view cell) { return amount(cell) == 0 || amount(cell) == 1; }

/// A label as R's read.table() leaves it in a header: "Reed bed" as Reed.bed, and 1 as X1.
std::string comparable(std::string_view label) {
  std::string simple = simplified(label);
  if (simple.size() > 1 && simple[0] == 'x' && is_digit(simple[1])) simple.erase(0, 1);
  return simple;
}

/// R and pandas make up 1, 2, 3 or V1, V2, V3 for the side of a matrix that has no names.
bool are_made_up(label_span labels) {
  const auto number = [](std::string_view label) {
    return parse_count(label.substr(label.starts_with('V') || label.starts_with('X') ? 1 : 0)).value_or(-2);
  };
  for (std::size_t i = 0; i < labels.size(); ++i)
    if (number(labels[0]) > 1 || number(labels[i]) != number(labels[0]) + i) return false;
  return true;
}

/// Whether there are whole numbers that rise as ids or years do: by ones, or for longer than chance allows.
bool rise(label_span cells) {
  const auto falls = [](std::string_view a, std::string_view b) { return parse_count(a) >= parse_count(b); };
  if (cells.size() < 3 || !parse_count(cells[0]) || std::ranges::adjacent_find(cells, falls) != cells.end())
    return false;
  return cells.size() > narrow || *parse_count(cells.back()) - *parse_count(cells[0]) < cells.size();
}

/// Where the labels would be if the table were a matrix. It has at least `height` rows.
labelling find_labels(const table& given, std::size_t width, std::size_t height) {
  const sampled_row& top = given.sample.front();
  const row_span below = given.below_top();
  const std::size_t left = given.margin;
  const std::size_t columns = width - left;
  if (top.width + 1 == below[0].width && top.cells.size() + 1 == width) return {true, true};  // no corner
  const bool words_left = !all_in_column(below, left, may_be_number);
  if (!all_cells({&top, 1}, left + 1, width, may_be_number)) {
    std::vector<std::string> side;
    for (const sampled_row& row : below) side.emplace_back(row.cell(left));
    const bool ids =
        height == columns || is_id_heading(top.cell(left)) || (height != columns + 1 && rise(side));
    return {true, words_left || top.cell(left).empty() || (ids && is_distinct(below, left))};
  }

  // Numbers are labels beside a corner that is unlike the cells below it, or where they count the columns.
  const bool corner =
      top.cell(left).empty() ? !below[0].cell(left).empty() : !words_left && !may_be_number(top.cell(left));
  if (corner && !top.cell(left + 1).empty() && !all_cells({&top, 1}, left + 1, width, is_binary))
    return {true, true};
  const label_span numbers =
      label_span(top.cells).subspan(std::min(left + (words_left ? 1 : 0), top.cells.size()));
  const bool counts = numbers.size() + (words_left ? 1 : 0) == columns && height != numbers.size();
  if (words_left) return {counts && rise(numbers), true};
  return {counts && are_made_up(numbers) && (height == columns + 1 || columns > narrow), false};
}

bool has_zero_diagonal_or_symmetry(row_span rows, std::size_t first) {
  bool zero_diagonal = true;
  bool symmetric = true;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    zero_diagonal = zero_diagonal && amount(rows[i].cell(first + i)) == 0;
    for (std::size_t j = 0; j < i; ++j)
      symmetric = symmetric && rows[i].cell(first + j) == rows[j].cell(first + i);
  }
  return zero_diagonal || symmetric;
}

/// Whether a table of numbers, or of names beside numbers, is surely a matrix.
bool is_matrix(const table& given, labelling labels, std::size_t width, std::size_t height) {
  const sampled_row& top = given.sample.front();
  const row_span rows = row_span(given.sample).subspan(labels.above ? 1 : 0);
  const std::size_t first = given.margin + (labels.left ? 1 : 0);
  const std::size_t columns = width - first;
  const bool square = height - (labels.above ? 1 : 0) == columns;
  const bool named_rows = !all_cells(rows, given.margin, first, may_be_number);
  if (labels.above && labels.left && (square || named_rows) &&
      std::ranges::count(label_span(top.cells).subspan(1), comparable(rows[0].cell(given.margin)),
                         comparable) > 0)
    return true;
  const bool numbered_columns =
      all_cells({&top, 1}, first, width, is_numeric) && !is_row_heading(top.cell(given.margin));
  if (labels.above && labels.left && numbered_columns) return true;
  if (columns < 3 || (named_ends(top.cells) && width < wide)) return false;
  if (rows.size() > 1 && all_cells(rows, first, first + 2, is_binary)) return true;  // so they are no names
  if (square && (columns > narrow || !all_cells(rows, first, first + 2, parse_count) ||
                 has_zero_diagonal_or_symmetry(rows, first)))
    return true;
  if (!labels.above) return columns > narrow;
  if (columns < wide && (names_a_weight(top.cells, first + 1) || is_id_heading(top.cell(first))))
    return false;
  return named_rows
             ? columns > narrow || is_distinct(rows, given.margin)
             : columns > narrow && (height <= 2 * columns || (labels.left && headed_ends(top.cells).empty()));
}

/// The lines of separators alone that are as wide as the table. A row_reader skips them.
std::size_t count_blank_rows(const table& given, std::string_view text) {
  const char separator = given.how.separator;
  const auto is_filler = [&](char c) { return c == separator || c == '"' || is_blank(c); };
  std::size_t count = 0;
  while (separator != ' ' && !text.empty()) {
    const std::string_view line = take_line(text);
    const auto cells = static_cast<std::size_t>(std::ranges::count(line, separator)) + 1;
    if (cells > 1 && cells == given.sample.back().width && std::ranges::all_of(line, is_filler)) ++count;
  }
  return count;
}

/// Where only its place tells which vertex a row is, a blank one counts, since pandas writes NaN so. Blank
/// rows and columns round the table are padding, unless they make it square.
void settle_blank_edges(const table& given, std::string_view after, bool bipartite, matrix_layout& layout) {
  matrix_layout whole = layout;
  whole.rows.insert(whole.rows.end(), count_blank_rows(given, after), nullptr);
  if (layout.above.empty()) {
    const std::string_view before(given.in.text.data(), given.sample.front().place);
    const bool has_title = row_reader(given.in, before, given.how).next();
    whole.rows.insert(whole.rows.begin(), has_title ? 0 : count_blank_rows(given, before), nullptr);
    whole.first_column = 0;
    whole.columns = given.sample.front().width;
  }
  const bool square = whole.rows.size() == whole.columns;
  const bool has_more = whole.rows.size() > layout.rows.size() || layout.first_column > whole.first_column;
  if (has_more && (bipartite || (square && layout.rows.size() == layout.columns)))
    given.in.fail(
        "a blank outer row or column may be a vertex of this matrix, or padding round it; write NA or 0 in "
        "its cells, or delete it");
  if (square && !bipartite) layout = std::move(whole);
}

matrix_layout layout_of(const table& given, labelling labels, std::size_t width, bool bipartite) {
  const sampled_row& top = given.sample.front();
  const std::size_t first = given.margin + (labels.left ? 1 : 0);
  matrix_layout layout{{}, first, width - first};
  const std::size_t start = std::min(first, std::max(top.width, layout.columns) - layout.columns);
  for (std::size_t i = 0; labels.above && i < layout.columns; ++i)
    layout.above.emplace_back(top.cell(start + i));

  const char* end = top.place;
  std::vector<const char*> filled;
  for (row_reader row = given.rows_from(labels.above ? 1 : 0); row.next(); end = row.rest().data()) {
    if (row.width() < width || row.cells().size() > width)
      given.in.fail(row.place(),
                    say("expected {} cells in this row of the matrix, found {}", width, row.cells().size()));
    if (labels.left) layout.left.emplace_back(row.cell(given.margin));
    if (!labels.left) layout.rows.resize(layout.rows.size() + count_blank_rows(given, {end, row.place()}));
    layout.rows.push_back(filled.emplace_back(row.place()));
  }
  if (!bipartite && filled.size() == layout.columns) layout.rows = filled;
  if (!labels.left) settle_blank_edges(given, {end, given.in.end()}, bipartite, layout);
  return layout;
}

/// Calls visit(row, column, cell, the row's reader) for each element, until that returns false.
template <class Visit>
bool each_element(const table& given, const matrix_layout& layout, const Visit& visit) {
  for (std::size_t i = 0; i < layout.rows.size(); ++i) {
    row_reader row = given.rows_at(layout.rows[i] != nullptr ? layout.rows[i] : given.in.end());
    row.next();
    for (std::size_t j = 0; j < layout.columns; ++j)
      if (!visit(i, j, row.cell(layout.first_column + j), row)) return false;
  }
  return true;
}

/// Whether a row or column is the sum of the others, with `proofs` or more sums of several terms.
bool sums_the_others(const table& given, const matrix_layout& layout, bool is_row, std::size_t line,
                     std::ptrdiff_t proofs) {
  constexpr double rounding = 1e-3;
  std::vector<double> sums(is_row ? layout.columns : layout.rows.size());
  std::vector<double> totals(sums.size());
  std::vector<int> terms(sums.size());
  row_reader own = given.rows_at(is_row ? layout.rows[line] : given.in.end());
  own.next();
  const bool fits = each_element(given, layout, [&](auto i, auto j, std::string_view cell, const auto& row) {
    if (is_row) std::swap(i, j);
    if (j == 0)
      totals[i] = amount(is_row ? own.cell(layout.first_column + i) : row.cell(layout.first_column + line));
    const double term = j == line ? 0 : amount(cell);
    terms[i] += static_cast<int>(term > 0);
    return (sums[i] += term) <= totals[i] * (1 + rounding);
  });
  return fits && std::ranges::count_if(terms, [](int count) { return count > 1; }) >= proofs &&
         std::ranges::equal(sums, totals,
                            [](double sum, double total) { return sum >= total * (1 - rounding); });
}

/// Leaves out a first or last row or column of totals. Unless its label says so, its sums must rule out
/// chance.
void drop_totals(const table& given, bool is_row, matrix_layout& layout, std::vector<std::string>& notes) {
  std::vector<std::string>& labels = is_row ? layout.left : layout.above;
  if (labels.size() < 3) return;
  for (const std::size_t line : {labels.size() - 1, std::size_t{0}}) {
    const bool says_so = is_summary_heading(labels[line]);
    const std::string which = fmt::format("the {} {}", is_row ? "row" : "column", cited(labels[line]));
    if (sums_the_others(given, layout, is_row, line, says_so ? 0 : 3)) {
      notes.push_back(fmt::format("left out {}, which holds totals", which));
      labels.erase(labels.begin() + line);
      if (is_row) layout.rows.erase(layout.rows.begin() + line);
      if (!is_row) --layout.columns;
      if (!is_row && line == 0) ++layout.first_column;
      return;
    }
    if (says_so) notes.push_back(fmt::format("{} is not the sum of the others, so it is a vertex", which));
  }
}

/// Where rows and columns share most labels, they are one set of vertices with something amiss.
[[noreturn]] void refuse_sides(const table& given, const matrix_layout& layout) {
  const std::multiset<std::string> above(layout.above.begin(), layout.above.end());
  const std::multiset<std::string> left(layout.left.begin(), layout.left.end());
  std::vector<std::string> odd;
  std::ranges::set_symmetric_difference(above, left, std::back_inserter(odd));
  if (!odd.empty() && 2 * odd.size() < above.size() + left.size())
    given.in.fail(say("the label {} must stand once above the matrix and once on its left", cited(odd[0])));
  const bool may_be_ends =
      are_made_up(layout.above) && !all_cells(given.below_top(), layout.first_column, SIZE_MAX, is_binary);
  given.in.fail(
      say("{}; if two of its columns hold the ends of edges, name them with {} and {}",
          layout.rows.size() != layout.columns
              ? not_square(layout.rows.size(), layout.columns, may_be_ends)
              : say("the rows and the columns have other labels; if they are two sets of vertices, give {}",
                    option("bipartite")),
          option("source"), option("target")));
}

/// Declares the rows' vertices in their order, and returns those of the columns.
std::vector<vertex_id> declare_vertices(const table& given, const matrix_layout& layout,
                                        document_builder& out) {
  const auto declare = [&](label_span labels, std::size_t count, side which) {
    if (labels.empty()) return out.declare_numbered(count, 0, nullptr, which);
    for (const std::string& label : labels) {
      if (label.empty()) given.in.fail("a row or column of the matrix lacks its label");
      const vertex_id v = out.declare(id_on(which, label), nullptr);
      if (which == side::unknown) continue;
      out.label(v, label);
      out.put_on(which, v);
    }
  };
  const label_span above = layout.above;
  const label_span left = layout.left;
  std::vector<vertex_id> vertices(layout.columns);
  std::iota(vertices.begin(), vertices.end(), out.options.bipartite ? layout.rows.size() : 0);
  if (out.options.bipartite) {
    declare(left, layout.rows.size(), side::first);
    declare(above, layout.columns, side::second);
    return vertices;
  }
  if (layout.rows.size() != layout.columns) refuse_sides(given, layout);
  const bool permuted = !left.empty() && std::ranges::is_permutation(above, left);
  const bool agree =
      !left.empty() && (permuted || std::ranges::equal(above, left, {}, comparable, comparable));
  if (!agree && !are_made_up(above) && !are_made_up(left)) refuse_sides(given, layout);
  declare(agree || (!left.empty() && are_made_up(above)) ? left : above, layout.columns, side::unknown);
  for (std::size_t i = 0; permuted && i < above.size(); ++i) vertices[i] = *out.find(above[i]);
  return vertices;
}

void add_elements(const table& given, const matrix_layout& layout, document_builder& out) {
  const std::vector<vertex_id> vertices = declare_vertices(given, layout, out);
  // Where zeros are written off the diagonal, a blank is no way of writing one.
  const bool blanks_are_zeros =
      each_element(given, layout, [&](vertex_id u, std::size_t j, std::string_view cell, const auto&) {
        return u == vertices[j] || !is_zero(cell);
      });
  out.may_be_triangle = true;
  each_element(given, layout, [&](vertex_id u, std::size_t j, std::string_view cell, const auto& row) {
    const char* const place = row.place();
    if (j == 0) out.checkpoint();
    if (cell != "0" && cell != "-" && !(cell.empty() && blanks_are_zeros))
      out.add_cell(u, vertices[j], is_missing(cell) ? NAN : cell_weight(given, cell, place, out.options),
                   place);
    return true;
  });
}

}  // namespace

bool read_matrix(const table& given, document_builder& out) {
  const read_options& options = out.options;
  const bool demanded = options.format == file_format::matrix;
  if (!demanded && (options.format == file_format::edgelist || options.source || options.target))
    return false;
  const row_span below = given.below_top();
  const std::size_t width = std::ranges::max(given.sample, {}, [](const sampled_row& row) {
                              return row.cells.size();
                            }).cells.size();
  if (demanded && (below.empty() || width < given.margin + 2))
    given.in.fail("a matrix needs at least two rows and two columns");
  // A stray word is a fault in a matrix, but words in half of the rows are a column of a list.
  const std::size_t wordy = std::ranges::count_if(below, [&](const sampled_row& row) {
    return !all_cells({&row, 1}, given.margin + 1, width, may_be_number);
  });
  if (!demanded && (width < given.margin + 3 || 2 * wordy >= below.size())) return false;

  std::size_t height = 0;
  for (row_reader row = given.rows_from(0); height < 2 * width + 2 && row.next();) ++height;
  labelling labels = find_labels(given, width, height);
  labels.above = options.header.value_or(labels.above);
  if (!demanded && !is_matrix(given, labels, width, height)) return false;

  matrix_layout layout = layout_of(given, labels, width, options.bipartite);
  for (const bool is_row : {true, false}) drop_totals(given, is_row, layout, out.notes);
  add_elements(given, layout, out);
  return true;
}

}  // namespace edgeprob::detail
