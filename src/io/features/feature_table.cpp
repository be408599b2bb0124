#include "io/features/feature_table.hpp"

#include "support/memory.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace edgeprob::detail {
namespace {

using row_owners = std::vector<std::optional<vertex_id>>;

/// Such as `3 vertices, such as "a"`.
std::string counted(std::span<const std::string> names) {
  return names.size() == 1 ? "1 vertex, " + cited(names.front())
                           : fmt::format("{} vertices, such as {}", names.size(), cited(names.front()));
}

/// Each row's vertex among the subjects, if it has one.
row_owners owners_of(const feature_table& table, const table_subjects& subjects) {
  row_owners owners(table.rows);
  if (!table.names) {
    subjects.require_rows(table.rows, table.origin);
    for (vertex_id row = 0; row < table.rows; ++row) owners[row] = row;
    return owners;
  }
  name_table strangers;
  std::vector<bool> taken(subjects.size());
  for (std::size_t row = 0; row < table.rows; ++row) {
    const std::string& name = table.names->at(row);
    const auto owner = owners[row] = subjects.find(name);
    if (owner ? taken[*owner] : strangers.find(name).has_value())
      throw graph_error(say("{}: the vertex {} has more than one row", table.origin, cited(name)));
    if (owner) {
      taken[*owner] = true;
    } else {
      strangers.insert(name);
    }
  }
  return owners;
}

/// Moves a column's entries from rows to vertices. A number that no row gives is unknown, and not 0.
void place(vertex_feature& column, const row_owners& owners, std::span<const vertex_id> missed,
           vertex_id first) {
  std::erase_if(column.entries, [&](const vertex_feature::entry& each) { return !owners.at(each.vertex); });
  for (vertex_feature::entry& each : column.entries) each.vertex = first + *owners[each.vertex];
  if (column.type == vertex_feature::kind::number)
    for (const vertex_id v : missed) column.entries.push_back({first + v, NAN});
  std::ranges::sort(column.entries, {}, &vertex_feature::entry::vertex);
}

/// An attribute that only one side of a bipartite network has says nothing of the other.
void drop_unknown_side(vertex_feature& column, const pair_domain& domain) {
  for (const bool second : {false, true}) {
    const auto unknown = [&](const vertex_feature::entry& each) {
      return (each.vertex >= domain.first_column()) == second && std::isnan(each.value);
    };
    if (std::cmp_equal(std::ranges::count_if(column.entries, unknown),
                       second ? domain.columns() : domain.rows()))
      std::erase_if(column.entries, unknown);
  }
}

/// The rows that name no vertex. They gain one if `add_vertices`.
std::vector<std::size_t> settle_strangers(network& net, const feature_table& table,
                                          const table_subjects& subjects, bool add_vertices,
                                          row_owners& owners) {
  std::vector<std::size_t> rows;
  std::vector<std::string> names;
  for (std::size_t row = 0; row < table.rows; ++row) {
    if (owners[row]) continue;
    if (add_vertices) owners[row] = static_cast<vertex_id>(subjects.size() + rows.size());
    rows.push_back(row);
    names.push_back(table.names->at(row));
  }
  if (rows.empty()) return rows;
  if (rows.size() == table.rows) {
    throw graph_error(
        say("{}: no row names a vertex of {}: the first has {}, and the vertices have names such as {}",
            table.origin, subjects.phrase(), cited(names.front()), cited(net.names.at(subjects.first()))));
  }
  if (!add_vertices) {
    net.feature_notes.push_back(say("{}: left out {}, which {} lacks; {} adds such vertices, without edges",
                                    table.origin, counted(names), subjects.phrase(), option("add_vertices")));
    return {};
  }
  append_vertices(net, subjects, names);
  net.feature_notes.push_back(
      say("{}: added {}, without edges, to {}", table.origin, counted(names), subjects.phrase()));
  return rows;
}

/// The subjects that no row is about.
std::vector<vertex_id> note_missed(network& net, const feature_table& table, const table_subjects& subjects,
                                   const row_owners& owners) {
  std::vector<bool> has_row(subjects.size() + owners.size());
  for (const auto& owner : owners)
    if (owner) has_row[*owner] = true;
  std::vector<vertex_id> missed;
  std::vector<std::string> names;
  for (vertex_id v = 0; v < subjects.size(); ++v) {
    if (has_row[v]) continue;
    missed.push_back(v);
    names.push_back(net.names[subjects.first() + v]);
  }
  if (!missed.empty())
    net.feature_notes.push_back(
        say("{}: has no row for {}, whose features are unknown", table.origin, counted(names)));
  return missed;
}

}  // namespace

table_subjects::table_subjects(const network& net, side which)
    : which_(net.graph.domain().is_bipartite() ? which : side::unknown),
      first_(which_ == side::second ? static_cast<vertex_id>(net.graph.domain().first_column()) : 0),
      size_(which_ == side::first ? net.graph.domain().rows() : net.graph.vertex_count() - first_),
      finder_(net) {
  if (which != side::second || which_ == which) return;
  throw graph_error(
      say("{} is for the second side of a bipartite network, and this is not one: give {} or {}",
          option("column_features"), option("features"), option("bipartite")));
}

std::string_view table_subjects::phrase() const {
  return which_ == side::unknown ? "the network"
         : which_ == side::first ? "the first side"
                                 : "the second side";
}

std::optional<vertex_id> table_subjects::find(std::string_view name) const {
  const auto found = finder_.find(which_ == side::first ? side::first : side::second, name);
  return found ? std::optional(*found - first_) : std::nullopt;
}

void table_subjects::require_rows(std::size_t rows, const std::string& origin) const {
  if (rows == size_) return;
  throw graph_error(
      say("{}: without names, the features need a row for each of the {} vertices of {}, but have {}", origin,
          size_, phrase(), rows));
}

std::vector<std::size_t> add_features(network& net, feature_table table, side which, bool add_vertices) {
  const table_subjects subjects(net, which);
  if (table.rows == 0 || table.columns.empty())
    throw graph_error(say("{}: there are no features here", table.origin));
  row_owners owners = owners_of(table, subjects);
  std::vector<std::size_t> added = settle_strangers(net, table, subjects, add_vertices, owners);
  const std::vector<vertex_id> missed = note_missed(net, table, subjects, owners);
  for (const message& note : table.notes) net.feature_notes.push_back(table.origin + ": " + note);

  const auto numbers = std::ranges::count(table.columns, vertex_feature::kind::number, &vertex_feature::type);
  require_memory(numbers * missed.size() * sizeof(vertex_feature::entry),
                 "the unknown features in " + table.origin);

  std::vector<vertex_feature> all(net.graph.features().begin(), net.graph.features().end());
  for (vertex_feature& column : table.columns) {
    if (std::ranges::any_of(column.entries, [](const auto& each) { return std::isinf(each.value); }))
      throw graph_error(say("{}: the feature {} has an infinite value", table.origin, cited(column.name)));
    place(column, owners, missed, subjects.first());
    if (net.graph.domain().is_bipartite()) drop_unknown_side(column, net.graph.domain());
    all.push_back(std::move(column));
  }
  net.graph = net.graph.with_features(std::move(all));
  return added;
}

}  // namespace edgeprob::detail
