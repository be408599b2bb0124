#include "io/attributes.hpp"

#include "io/text.hpp"

#include <numeric>

namespace edgeprob::detail {
namespace {

value_type widest(value_type a, value_type b) {
  const auto [narrow, wide] = std::minmax(a, b);
  return narrow == value_type::boolean && wide != narrow ? value_type::text : wide;
}

}  // namespace

value_type type_of(std::string_view value) {
  const std::string_view digits = value.substr(value.starts_with('-') ? 1 : 0);
  if (digits.size() > 1 && digits[0] == '0' && is_digit(digits[1])) return value_type::text;
  if (parse_count(digits)) return value_type::integer;
  if (value == "true" || value == "false") return value_type::boolean;
  const bool long_id = std::all_of(digits.begin(), digits.end(), is_digit);
  return !long_id && !value.starts_with('+') && is_plain_number(value) ? value_type::real : value_type::text;
}

std::uint32_t attribute_table::key(std::string_view name) {
  const std::uint32_t number = names_.insert(name);
  types_.resize(names_.size());
  return number;
}

void attribute_table::set(std::size_t row, std::uint32_t key, std::string_view value, value_type declared) {
  value_type& type = types_[key];
  type = widest(type, declared);
  if (type != value_type::text) {
    type = widest(type, declared == value_type::real && parse_number(value) ? declared : type_of(value));
  }
  cells_.push_back({static_cast<std::uint32_t>(row), key, text_.size(), value.size()});
  text_ += value;
}

void attribute_table::rename(std::string_view name, std::string_view new_name) {
  if (has(new_name)) return;
  for (const std::string& each : names_.release()) names_.insert(each == name ? new_name : each);
}

void attribute_table::sort() {
  const auto before = [](const cell& a, const cell& b) {
    return std::tie(a.row, a.key, b.start) < std::tie(b.row, b.key, a.start);  // the latest first
  };
  if (!std::is_sorted(cells_.begin(), cells_.end(), before)) std::sort(cells_.begin(), cells_.end(), before);
  const auto same = [](const cell& a, const cell& b) { return a.row == b.row && a.key == b.key; };
  cells_.erase(std::unique(cells_.begin(), cells_.end(), same), cells_.end());

  row_starts_.assign(cells_.empty() ? 0 : cells_.back().row + 2, 0);
  for (const cell& each : cells_) ++row_starts_[each.row + 1];
  std::partial_sum(row_starts_.begin(), row_starts_.end(), row_starts_.begin());
}

std::span<const attribute_table::cell> attribute_table::row(std::size_t index) const {
  if (index + 1 >= row_starts_.size()) return {};
  return std::span(cells_).subspan(row_starts_[index], row_starts_[index + 1] - row_starts_[index]);
}

bool attribute_table::is_utf8() const {
  const auto valid = [](std::string_view text) { return invalid_utf8(text) == std::string_view::npos; };
  return valid(text_) && std::all_of(names().begin(), names().end(), valid);
}

}  // namespace edgeprob::detail
