// Features of the vertices from a host's frames and matrices. The rules are those of the file readers.

#include "io/features/feature_readers.hpp"
#include "io/features/text_column.hpp"

#include <edgeprob/host.hpp>

#include <algorithm>

namespace edgeprob::host {
namespace {

using namespace detail;

bool are_distinct(std::span<const std::string> names) {
  name_table seen;
  for (const std::string& name : names) seen.insert(name);
  return seen.size() == names.size();
}

/// Text that is distinct counts even if it names no vertex, so that misspelt names are not taken for a
/// feature.
bool starts_with_names(const feature_frame& frame, const table_subjects& subjects) {
  if (!frame.first_column || frame.columns.empty()) return false;
  const std::vector<std::string>& cells = *frame.first_column;
  const feature_column& first = frame.columns.front();
  const std::size_t known =
      std::ranges::count_if(cells, [&](const auto& cell) { return subjects.find(cell).has_value(); });
  const bool names_most = 2 * known > std::min(cells.size(), subjects.size());
  if (is_name_of_names(first.name)) return true;
  return first.labels ? names_most || are_distinct(cells) : names_most && are_distinct(cells);
}

void add_column(feature_table& table, const feature_column& column) {
  if (column.labels) {
    if (column.labels->size() != table.rows) throw std::invalid_argument("each row needs a category");
    text_column categories(column.name);
    categories.declare_text();
    return std::move(categories).read_into(table, *column.labels);
  }
  if (column.rows.size() != column.values.size()) throw std::invalid_argument("each value needs a row");
  vertex_feature& numbers = table.columns.emplace_back(vertex_feature{column.name});
  for (std::size_t i = 0; i < column.rows.size(); ++i)
    if (column.values[i] != 0)
      numbers.entries.push_back({static_cast<vertex_id>(column.rows[i]), column.values[i]});
}

feature_table table_of(const feature_frame& frame, feature_role role, bool skips_first) {
  constexpr std::array origins = {"attributes", "features", "column_features"};
  feature_table table{origins.at(static_cast<std::size_t>(role)), frame.rows,
                      skips_first ? frame.first_column : frame.names};
  for (const feature_column& column : std::span(frame.columns).subspan(skips_first ? 1 : 0))
    add_column(table, column);
  return table;
}

}  // namespace

featured with_features(const network& net, std::vector<std::string> names, feature_role role,
                       const feature_source& source, bool add_vertices, const control& wires) {
  if (names.size() != net.graph.vertex_count()) throw std::invalid_argument("each vertex needs a name");
  constexpr std::array sides = {side::unknown, side::first, side::second};
  const side which = sides.at(static_cast<std::size_t>(role));
  featured result{{net.graph, std::move(names), net.format, net.folded}};
  const table_subjects subjects(result.net, which);

  const auto* const frame = std::get_if<feature_frame>(&source);
  result.named_by_first_column = frame != nullptr && starts_with_names(*frame, subjects);
  feature_table table = frame != nullptr ? table_of(*frame, role, result.named_by_first_column)
                                         : read_feature_file(std::get<std::filesystem::path>(source),
                                                             subjects, {.stop = wires.stop});
  if (table.names && !are_distinct(std::span(result.net.names).subspan(subjects.first(), subjects.size())))
    throw graph_error(
        say("{}: several vertices have the same name, so the rows cannot go by name", table.origin));
  result.added_rows = add_features(result.net, std::move(table), which, add_vertices);
  result.first_added = subjects.first() + subjects.size();
  return result;
}

std::size_t attribute_position(const std::vector<std::string>& known, const std::string& name) {
  return detail::attribute_position(known, name);
}

}  // namespace edgeprob::host
