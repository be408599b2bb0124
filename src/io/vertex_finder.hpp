#pragma once

#include "io/document.hpp"
#include "io/text.hpp"

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace edgeprob::detail {

/// Finds vertices by the names that a user gives. The two sides of a bipartite network may share names, so
/// either side's prefix (see id_on()) may be added to a name, or left off a number.
class vertex_finder {
 public:
  explicit vertex_finder(const network& net) : first_column_(net.graph.domain().first_column()) {
    for (std::size_t v = 0; v < net.names.size(); ++v) names_[v < first_column_ ? 0 : 1].insert(net.names[v]);
  }

  /// Without two sides, every vertex counts as on the second.
  std::optional<vertex_id> find(side which, std::string_view name) const {
    const name_table& names = names_[which == side::first ? 0 : 1];
    auto found = names.find(name);
    if (!found && first_column_ > 0) {
      const std::string prefix = id_on(which, "");
      if (parse_count(name)) found = names.find(id_on(which, name));
      if (name.starts_with(prefix) && is_shared(name.substr(prefix.size())))
        found = names.find(name.substr(prefix.size()));
    }
    if (found && which == side::second) *found += static_cast<vertex_id>(first_column_);
    return found;
  }

  bool knows(std::string_view name) const { return find(side::first, name) || find(side::second, name); }
  bool is_shared(std::string_view name) const { return names_[0].find(name) && names_[1].find(name); }

  /// Nothing unless the pair is possible. The first side comes first.
  std::optional<vertex_pair> pair(std::string_view source, std::string_view target) const {
    const auto in_order = [&](std::string_view first, std::string_view second) -> std::optional<vertex_pair> {
      const auto u = find(first_column_ > 0 ? side::first : side::second, first);
      const auto v = find(side::second, second);
      return u && v && u != v ? std::optional(vertex_pair{*u, *v}) : std::nullopt;
    };
    if (const auto found = in_order(source, target)) return found;
    // Bare numbers do not show their sides, so they are never turned round.
    return parse_count(source) && parse_count(target) ? std::nullopt : in_order(target, source);
  }

 private:
  std::size_t first_column_;
  std::array<name_table, 2> names_;
};

/// The names as keys of a summary: one that the two sides share takes its side's prefix.
inline std::vector<std::string> vertex_keys(const network& net) {
  if (!net.graph.domain().is_bipartite()) return net.names;
  const vertex_finder finder(net);
  std::vector<std::string> keys = net.names;
  for (std::size_t v = 0; v < keys.size(); ++v) {
    if (finder.is_shared(keys[v]))
      keys[v] = id_on(v < net.graph.domain().first_column() ? side::first : side::second, keys[v]);
  }
  return keys;
}

}  // namespace edgeprob::detail
