#pragma once

#include "support/message.hpp"

#include <edgeprob/host.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <limits>
#include <utility>

namespace edgeprob::host {

/// Fills the fields of a struct of options from a JSON object. R has neither scalars nor a habit of
/// integers, so one value passes for a list, and 3.0 for 3.
class option_reader {
 public:
  explicit option_reader(std::string_view text) : given_(json::parse(text)) {}

  template <class T>
  option_reader& operator()(std::string_view name, T& target) {
    known_.push_back(name);
    if (has(name)) read(*given_.find(name), target);
    return *this;
  }

  bool has(std::string_view name) const { return given_.contains(name) && !given_.find(name)->is_null(); }

  /// Refuses the options that nothing has asked for.
  void finish() const {
    for (const auto& item : given_.items()) {
      if (std::ranges::count(known_, item.key()) > 0) continue;
      throw signature_error(fmt::format("there is no option '{}' here; the choices are {}", item.key(),
                                        fmt::join(known_, ", ")));
    }
  }

 private:
  using json = nlohmann::json;

  void require(bool holds, std::string_view kind, const json& value) const {
    if (!holds)
      throw signature_error(fmt::format("{} must be {}, but is {}", known_.back(), kind, value.dump()));
  }

  void read(const json& value, bool& target) const {
    require(value.is_boolean(), "true or false", value);
    target = value.get<bool>();
  }

  void read(const json& value, double& target) const {
    require(value.is_number(), "a number", value);
    target = value.get<double>();
  }

  void read(const json& value, std::string& target) const {
    require(value.is_string(), "a string", value);
    target = value.get<std::string>();
  }

  void read(const json& value, char& target) const {
    require(value.is_string() && value.get<std::string>().size() == 1, "one character", value);
    target = value.get<std::string>().front();
  }

  template <std::integral T>
  void read(const json& value, T& target) const {
    require(value.is_number() && std::trunc(value.get<double>()) == value.get<double>(), "a whole number",
            value);
    using limits = std::numeric_limits<T>;
    const bool fits = value.is_number_unsigned()
                          ? std::in_range<T>(value.get<std::uint64_t>())
                          : value.get<double>() >= static_cast<double>(limits::min()) &&
                                value.get<double>() < std::ldexp(1, limits::digits);
    if (!fits) {
      throw std::invalid_argument(fmt::format("{} must lie in {}..{}, but is {}", known_.back(),
                                              limits::min(), limits::max(), value.dump()));
    }
    target = value.get<T>();
  }

  template <class Enum, std::enable_if_t<std::is_enum_v<Enum>, int> = 0>
  void read(const json& value, Enum& target) const {
    require(value.is_string(), "a name", value);
    target = named<Enum>(value.get<std::string>(), known_.back());
  }

  void read(const json& value, std::variant<size_rule, int>& target) const {
    value.is_string() ? read(value, target.emplace<size_rule>()) : read(value, target.emplace<int>());
  }

  template <class T>
  void read(const json& value, std::optional<T>& target) const {
    read(value, target.emplace());
  }

  template <class T>
  void read(const json& value, std::vector<T>& target) const {
    if (!value.is_array()) return read(value, target.emplace_back());
    for (const json& item : value) read(item, target.emplace_back());
  }

  json given_;
  std::vector<std::string_view> known_;  // the last is the one being read
};

}  // namespace edgeprob::host
