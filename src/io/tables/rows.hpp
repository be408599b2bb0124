#pragma once

// Splits the text of a table into rows of cells.

#include "io/source.hpp"

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace edgeprob::detail {

struct dialect {
  char separator = ' ';       ///< ' ' stands for runs of spaces and tabs.
  bool marked_names = false;  ///< Whether a row may begin with a name such as #news, and be no comment.
};

/// Skips comments and blank rows. Cells come trimmed, unquoted, and without trailing empty ones.
class row_reader {
 public:
  row_reader(const source& in, std::string_view text, dialect how) : in_(in), rest_(text), how_(how) {}

  /// Moves to the next row, if there is one. The cells are valid until the next call.
  bool next();

  const std::vector<std::string_view>& cells() const noexcept { return cells_; }
  std::string_view cell(std::size_t column) const { return column < cells_.size() ? cells_[column] : ""; }

  /// The number of cells with the trailing empty ones.
  std::size_t width() const noexcept { return width_; }

  /// What NetworkX writes after the names, such as {'weight': 2}; empty if the row has none.
  std::string_view dictionary() const noexcept { return dictionary_; }

  /// Whether a blank row lies just above.
  bool follows_gap() const noexcept { return follows_gap_; }

  const char* place() const noexcept { return place_; }
  std::string_view rest() const noexcept { return rest_; }

 private:
  void split_words(std::string_view line);
  void split_cells(std::string_view line);
  void split_quoted_cells();

  const source& in_;
  std::string_view rest_;
  dialect how_;
  const char* place_ = nullptr;
  std::vector<std::string_view> cells_;
  std::size_t width_ = 0;
  bool follows_gap_ = false;
  std::string_view dictionary_;
  std::deque<std::string> unquoted_;
};

/// Whether the character may begin a comment.
constexpr bool is_mark(char c) { return c == '#' || c == '%'; }

/// Whether a line begins with # or %, directly followed by a word.
bool has_marked_name(std::string_view line);

/// Whether a spreadsheet would run this text, once any leading apostrophes are gone.
bool is_formula(std::string_view text);

/// A number as a table may hold it: TRUE, FALSE, yes, no, or such as 1.5, 1,5, 1,234.5 and 1.234,5.
std::optional<double> parse_cell_number(std::string_view text);

/// The keys and values of a Python dictionary's text. Strings lose their quotes.
std::vector<std::pair<std::string, std::string>> dictionary_items(std::string_view text);

}  // namespace edgeprob::detail
