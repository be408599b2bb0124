#include "io/features/text_column.hpp"

#include "io/tables/table.hpp"

#include <algorithm>
#include <cmath>

namespace edgeprob::detail {

void text_column::survey(std::string_view cell) {
  cell = trimmed(cell);
  if (is_missing(cell)) return;
  if (!parse_cell_number(cell)) {
    if (words_++ == 0) first_word_ = cell;
    return declare_text();
  }
  ++numbers_;
  if (cell.size() > 1 && cell.front() == '0' && parse_count(cell)) declare_text();  // a code, such as 007
}

double text_column::number_in(std::string_view cell) const {
  if (is_missing(cell)) return NAN;
  const double number = parse_cell_number(cell).value();
  const bool thousands =
      may_be_thousands(cell, decimal_comma_ ? '.' : ',') && parse_count(cell.substr(cell.size() - 3));
  return thousands ? std::round(1000 * number) : number;
}

void text_column::add(std::size_t row, std::string_view cell) {
  cell = trimmed(cell);
  if (feature_.type == vertex_feature::kind::number) {
    if (const double number = number_in(cell); number != 0)
      feature_.entries.push_back({static_cast<vertex_id>(row), number});
  } else if (!is_missing(cell)) {
    members_[std::string(cell)].push_back(static_cast<vertex_id>(row));
  }
}

void text_column::finish_into(feature_table& table) && {
  // Categories are numbered by name, so that the order of the rows changes nothing.
  double code = 0;
  for (const auto& [label, rows] : members_) {
    for (const vertex_id row : rows) feature_.entries.push_back({row, code});
    ++code;
  }
  if (words_ > 0 && numbers_ > words_) {
    table.notes.push_back(say("{} holds mostly numbers, but is read as categories, since it also has {}",
                              cited(feature_.name), cited(first_word_)));
  }
  table.columns.push_back(std::move(feature_));
}

}  // namespace edgeprob::detail
