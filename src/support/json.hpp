#pragma once

// What the summaries in JSON share. It is slow to compile, so include it in few files.

#include <nlohmann/json.hpp>

#include <optional>
#include <span>
#include <string>

namespace edgeprob::detail {

using json = nlohmann::ordered_json;

template <class T>
json or_null(const std::optional<T>& value) {
  return value ? json(*value) : json();
}

/// An object of value(v) for each vertex v. The names are distinct, so this skips the search of the earlier
/// keys that makes insertion into an ordered object quadratic.
template <class Value>
json by_name(std::span<const std::string> names, const Value& value) {
  json::object_t members;
  members.reserve(names.size());
  for (std::size_t v = 0; v < names.size(); ++v) members.emplace_back(names[v], value(v));
  return members;
}

/// Indented, with a final line break. A file's name need not be UTF-8, so bad bytes are replaced.
inline std::string dumped(const json& value, int indent = 2) {
  return value.dump(indent, ' ', false, json::error_handler_t::replace) + '\n';
}

}  // namespace edgeprob::detail
