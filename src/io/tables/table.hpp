#pragma once

// Edge lists and matrices as text. Such a file does not say how it is laid out, so that is worked out from
// its first rows, by the rules in docs/formats.md.

#include "io/document.hpp"
#include "io/tables/headings.hpp"
#include "io/tables/rows.hpp"

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

namespace edgeprob::detail {

/// A list seldom has more columns of numbers than `narrow`, unless its headings say so, and hardly ever
/// `wide`.
inline constexpr std::size_t narrow = 4;
inline constexpr std::size_t wide = 12;

struct sampled_row {
  std::vector<std::string> cells;  ///< Without trailing empty ones.
  std::size_t width;               ///< With them.
  const char* place;
  bool follows_gap = false;

  std::string_view cell(std::size_t column) const {
    return column < cells.size() ? std::string_view(cells[column]) : "";
  }
};

using row_span = std::span<const sampled_row>;

/// A table without its title, and the first of its rows.
struct table {
  const source& in;
  dialect how;
  std::vector<sampled_row> sample;  ///< Never empty.
  std::size_t margin = 0;           ///< The columns on the left that are empty throughout.
  bool decimal_comma = false;       ///< Whether the sample has a comma that cannot be one between thousands.
  bool has_commented_header = false;

  row_span below_top() const { return row_span(sample).subspan(1); }
  row_reader rows_at(const char* place) const { return {in, {place, in.end()}, how}; }

  /// Starts at that row of the sample.
  row_reader rows_from(std::size_t first) const {
    return rows_at(first < sample.size() ? sample[first].place : in.end());
  }
};

table sample_table(const source& in, const read_options& options);

inline bool is_numeric(std::string_view cell) { return parse_cell_number(cell).has_value(); }
inline bool is_word(std::string_view cell) { return !is_numeric(cell); }
inline bool is_zero(std::string_view cell) { return !cell.empty() && parse_cell_number(cell) == 0; }
inline bool may_be_number(std::string_view cell) { return is_missing(cell) || is_numeric(cell); }

/// Whether the test holds in the columns from `first` up to `last`, as far as each row reaches.
template <class Test>
bool all_cells(row_span rows, std::size_t first, std::size_t last, const Test& test) {
  return std::ranges::all_of(rows, [&](const sampled_row& row) {
    for (std::size_t i = first; i < std::min(last, row.cells.size()); ++i)
      if (!std::invoke(test, row.cell(i))) return false;
    return true;
  });
}

template <class Test>
bool all_in_column(row_span rows, std::size_t column, const Test& test) {
  return all_cells(rows, column, column + 1, test);
}

/// Whether no value comes twice in the column.
bool is_distinct(row_span rows, std::size_t column);

/// Such as 1,234 for a comma.
bool may_be_thousands(std::string_view cell, char mark);

/// The number in a cell. Throws file_error if there is none, or if 1,234 could mean two things that matter.
double cell_weight(const table& given, std::string_view cell, const char* place, const read_options& options);

/// Reads the table as an adjacency matrix if it is one, and else returns false.
bool read_matrix(const table& given, document_builder& out);

/// The columns that the options give by name, and not by number.
std::vector<std::string> named_columns(const read_options& options);

/// Throws file_error if the first row may as well be an edge.
bool has_header(const table& given, const read_options& options);

struct list_columns {
  std::size_t first_row = 0;       ///< Of the sample: 1 below a header.
  std::vector<std::string> names;  ///< Of every column; empty for one that is not to be kept.
  bool has_header = false;
  std::size_t source = 0;
  std::size_t target = 1;
  std::optional<std::size_t> weight;
  std::optional<std::size_t> direction;  ///< Gephi's column that says Directed or Undirected.
  std::vector<std::size_t> ignored;
  bool ragged = false;  ///< Whether rows without a header may differ in length.
  table_columns shown;  ///< As the user would name them.
};

list_columns find_columns(const table& given, const read_options& options);

/// The ends, if the headings show them; `first` is the column after any row names. Throws file_error if they
/// show a pair that is no likelier than the first two columns.
std::optional<column_pair> ends_by_heading(const source& in, const std::vector<std::string>& headings,
                                           row_span rows, std::size_t first);

/// Looks among the ignored columns for one of only 0 and 1, which may say which rows are edges.
class flag_watch {
 public:
  flag_watch(const list_columns& columns, const read_options& options);

  template <class Row>
  void see(const Row& row) {
    std::erase_if(candidates_, [&](candidate& each) { return !each.admits(row.cell(each.column)); });
  }

  /// Throws file_error if the rows so far have such a column.
  void refuse_any(const source& in) const;

 private:
  struct candidate {
    std::size_t column;
    std::string name;
    std::array<bool, 2> seen = {};  ///< Any no, and any yes.

    bool admits(std::string_view cell);
  };

  std::vector<candidate> candidates_;
};

}  // namespace edgeprob::detail
