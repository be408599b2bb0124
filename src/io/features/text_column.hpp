#pragma once

#include "io/features/feature_table.hpp"

#include <map>
#include <string>
#include <string_view>

namespace edgeprob::detail {

/// Makes a feature of cells of text: numbers if all that are known are numbers, and else categories. It is
/// shown every cell twice, so that a wide table need not be held.
class text_column {
 public:
  /// `decimal_comma` says whether 1,234 is near one or above a thousand.
  explicit text_column(std::string name, bool decimal_comma = false)
      : feature_{std::move(name)}, decimal_comma_(decimal_comma) {}

  /// Makes categories even of numbers.
  void declare_text() { feature_.type = vertex_feature::kind::category; }

  void survey(std::string_view cell);

  /// After survey() has seen them all, and by increasing row.
  void add(std::size_t row, std::string_view cell);

  void finish_into(feature_table& table) &&;

  /// All three steps for cells that are at hand, one for each row.
  template <class Cells>
  void read_into(feature_table& table, const Cells& cells) && {
    for (const std::string_view cell : cells) survey(cell);
    for (std::size_t row = 0; row < cells.size(); ++row) add(row, cells[row]);
    std::move(*this).finish_into(table);
  }

 private:
  double number_in(std::string_view cell) const;

  vertex_feature feature_;
  bool decimal_comma_;
  std::size_t numbers_ = 0;
  std::size_t words_ = 0;
  std::string first_word_;
  std::map<std::string, std::vector<vertex_id>, std::less<>> members_;  // of each category
};

}  // namespace edgeprob::detail
