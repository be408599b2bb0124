#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace edgeprob::detail {

/// Numbers names in the order in which they come. Reading an edge list is mostly look-ups here. So a serial
/// name, such as 17 or n17, is an index into a table that is dense enough to stay in the cache. Any other of
/// up to 7 bytes is its own key, and is found with no comparison of text.
class name_table {
 public:
  std::size_t size() const noexcept { return names_.size(); }
  const std::vector<std::string>& names() const noexcept { return names_; }
  void reserve(std::size_t count) { names_.reserve(count); }

  /// Hands over the names, and leaves the table empty.
  std::vector<std::string> release() { return std::exchange(*this, {}).names_; }

  std::optional<std::uint32_t> find(std::string_view name) const {
    std::uint32_t number = none;
    if (const auto place = serial_of(name); !place) {
      number = slots_[position(key_of(name), name)].number;
    } else if (const auto& pages = series_[place->series];
               place->page < pages.size() && !pages[place->page].empty()) {
      number = pages[place->page][place->line];
    }
    return number == none ? std::nullopt : std::optional(number);
  }

  /// The name's number, which is size() - 1 if it is new.
  std::uint32_t insert(std::string_view name) {
    const auto place = serial_of(name);
    std::uint32_t& number = place ? room_for(*place) : room_for(name);
    if (number == none) {
      number = static_cast<std::uint32_t>(size());
      names_.emplace_back(name);
    }
    return number;
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;
  static constexpr std::size_t longest_packed = 7;
  static constexpr std::size_t most_digits = 7;
  static constexpr std::size_t page_size = 256;

  /// Each letter has a series, and series 0 is that of bare numbers.
  struct serial {
    std::size_t series;
    std::size_t page;
    std::size_t line;
  };

  struct slot {
    std::uint64_t key = 0;
    std::uint32_t number = none;
  };

  static std::optional<serial> serial_of(std::string_view name) {
    const bool has_letter = !name.empty() && name[0] >= 'A' && name[0] <= 'z';
    const std::string_view digits = name.substr(has_letter ? 1 : 0);
    if (digits.empty() || digits.size() > most_digits || (digits[0] == '0' && digits.size() > 1))
      return std::nullopt;
    std::size_t value = 0;
    for (const char c : digits) {
      if (c < '0' || c > '9') return std::nullopt;
      value = 10 * value + static_cast<std::size_t>(c - '0');
    }
    return serial{has_letter ? static_cast<std::size_t>(name[0] - 'A' + 1) : 0, value / page_size,
                  value % page_size};
  }

  static std::uint64_t key_of(std::string_view name) {
    if (name.size() > longest_packed) return std::hash<std::string_view>()(name) | std::uint64_t{1} << 63U;
    std::uint64_t key = 1;
    for (const char c : name) key = key << 8U | static_cast<unsigned char>(c);
    return key;
  }

  std::size_t position(std::uint64_t key, std::string_view name) const {
    constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;
    for (std::size_t at = key * golden >> (std::countl_zero(slots_.size()) + 1);; ++at) {
      at &= slots_.size() - 1;
      const slot& here = slots_[at];
      if (here.key == 0) return at;
      if (here.key == key && (name.size() <= longest_packed || names_[here.number] == name)) return at;
    }
  }

  std::uint32_t& room_for(serial place) {
    auto& pages = series_[place.series];
    if (place.page >= pages.size()) pages.resize(place.page + 1);
    if (pages[place.page].empty()) pages[place.page].assign(page_size, none);
    return pages[place.page][place.line];
  }

  std::uint32_t& room_for(std::string_view name) {
    if (3 * filled_ >= slots_.size()) {
      for (const slot& kept : std::exchange(slots_, std::vector<slot>(2 * slots_.size()))) {
        if (kept.key != 0) slots_[position(kept.key, names_[kept.number])] = kept;
      }
    }
    const std::uint64_t key = key_of(name);
    slot& found = slots_[position(key, name)];
    if (found.key == 0) {
      found.key = key;
      ++filled_;
    }
    return found.number;
  }

  std::array<std::vector<std::vector<std::uint32_t>>, 'z' - 'A' + 2> series_;
  std::vector<slot> slots_ = std::vector<slot>(16);
  std::size_t filled_ = 0;
  std::vector<std::string> names_;
};

}  // namespace edgeprob::detail
