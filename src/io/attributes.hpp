#pragma once

#include "io/name_table.hpp"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace edgeprob::detail {

enum class value_type { unknown, boolean, integer, real, text };

/// The narrowest type that loses nothing of this text: "007" is not an integer.
value_type type_of(std::string_view value);

/// The attributes of vertices or of edges, as text. Only the values that are present take room.
class attribute_table {
 public:
  struct cell {
    std::uint32_t row;
    std::uint32_t key;
    std::size_t start;
    std::size_t size;
  };

  /// The number of the attribute of that name, which is added if new.
  std::uint32_t key(std::string_view name);

  /// The attribute's type widens to hold both `declared` and the value. A later value replaces an earlier.
  void set(std::size_t row, std::uint32_t key, std::string_view value,
           value_type declared = value_type::unknown);

  /// Does nothing if the new name is taken.
  void rename(std::string_view name, std::string_view new_name);

  /// Moves each row r to rank[r].
  void renumber(std::span<const std::uint32_t> rank) {
    for (cell& each : cells_) each.row = rank[each.row];
  }

  /// Call after the last set() and before row().
  void sort();

  const std::vector<std::string>& names() const noexcept { return names_.names(); }
  value_type type(std::uint32_t key) const {
    return types_[key] == value_type::unknown ? value_type::text : types_[key];
  }

  std::optional<value_type> type_of_named(std::string_view name) const {
    const auto key = names_.find(name);
    return key ? std::optional(type(*key)) : std::nullopt;
  }

  bool has(std::string_view name) const { return names_.find(name).has_value(); }

  /// In the order of their keys.
  std::span<const cell> row(std::size_t index) const;
  std::string_view value(const cell& of) const { return std::string_view(text_).substr(of.start, of.size); }

  bool is_utf8() const;

 private:
  name_table names_;
  std::vector<value_type> types_;
  std::vector<cell> cells_;
  std::vector<std::size_t> row_starts_;
  std::string text_;
};

}  // namespace edgeprob::detail
