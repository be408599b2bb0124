#pragma once

// What every simulation study returns.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace edgeprob {

/// How to draw a table, by the names of its columns. A table with no `y` is only for reading.
struct plot_layout {
  std::string x = {};                    ///< Numbers, or text for categories.
  std::vector<std::string> y = {};       ///< One curve for each.
  std::string error = {};                ///< The standard error of the first y, if there is one.
  std::vector<std::string> series = {};  ///< Rows that agree in these columns lie on one curve.
  bool log_x = false;
  bool log_y = false;
};

struct study_table {
  /// Empty where a value does not apply. The other cells of a column have one type.
  using cell = std::variant<std::monostate, std::int64_t, double, std::string>;

  std::string title = {};
  std::vector<std::string> columns = {};
  std::vector<std::vector<cell>> rows = {};
  std::vector<std::string> notes = {};  ///< What the columns mean and what was found, in sentences.
  plot_layout plot = {};
  std::optional<bool> verified = {};  ///< For a study that checks figures: whether all of them hold.
  std::optional<std::uint64_t> seed = {};

  /// Throws std::out_of_range for a row or a column that the table lacks.
  const cell& at(std::size_t row, std::string_view column) const;

  /// The same as a number: NaN for an empty cell or text.
  double number(std::size_t row, std::string_view column) const;
};

/// The title, the columns aligned and rounded for reading, and the notes.
std::string to_text(const study_table& table);

/// The columns and rows alone, in full precision.
std::string to_csv(const study_table& table);

/// Everything, with each row as an object.
std::string to_json(const study_table& table);

}  // namespace edgeprob
