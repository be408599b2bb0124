#pragma once

// The one list of the estimators' options. The command, a batch's fingerprint, a report and the plugins
// all read it, so a new member of `options` needs one line in option_list.cpp.

#include <edgeprob/message.hpp>
#include <edgeprob/names.hpp>
#include <edgeprob/options.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace edgeprob::detail {

using size_or_rule = decltype(options::neighbours);

template <class... Types>
using option_of_type = std::variant<Types options::*...>;

struct listed_option {
  std::string_view name;  ///< As the plugins spell it.
  option_of_type<bool, int, std::uint64_t, double, std::optional<int>, std::optional<double>,
                 std::vector<int>, size_or_rule, interval_kind, block_kind>
      member;
  std::string_view help;

  /// Returns use(the member of `settings`).
  template <class Settings, class Use>
  auto with(Settings& settings, const Use& use) const {
    return std::visit([&](auto chosen) { return use(settings.*chosen); }, member);
  }

  /// The value as the command takes it.
  std::string text(const options& settings) const;

  /// The names that it takes, if any.
  std::span<const std::string_view> choices() const;
};

std::span<const listed_option> option_list();

/// Those of the list that tune() reads.
std::span<const listed_option> tuning_option_list();

/// The options that are not at their defaults. A flag is mentioned without a value.
std::vector<option_mention> changed_options(const options& settings);

/// An option's value as the command takes it. An absent one is empty.
template <class T>
std::string value_text(const T& value) {
  if constexpr (std::is_enum_v<T>) {
    return std::string(name_of(value));
  } else if constexpr (std::is_same_v<T, bool>) {
    return value ? "yes" : "no";
  } else if constexpr (std::is_same_v<T, char>) {
    return value == '\t' ? "tab" : std::string(1, value);
  } else if constexpr (requires { requires std::is_same_v<T, std::vector<typename T::value_type>>; }) {
    std::vector<std::string> items;
    items.reserve(value.size());
    for (const auto& item : value) items.push_back(value_text(item));
    return fmt::to_string(fmt::join(items, ","));
  } else if constexpr (std::is_same_v<T, size_or_rule>) {
    return std::visit([](auto held) { return value_text(held); }, value);
  } else if constexpr (requires { value.has_value(); }) {
    return value ? value_text(*value) : "";
  } else {
    return fmt::to_string(value);
  }
}

}  // namespace edgeprob::detail
