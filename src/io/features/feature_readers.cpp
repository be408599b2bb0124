#include "io/features/feature_readers.hpp"

#include "io/columns.hpp"
#include "io/features/feature_matrix.hpp"
#include "io/features/text_column.hpp"
#include "io/readers.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace edgeprob::detail {
namespace {

feature_table attributes_of(const network& net, const std::vector<std::string>& wanted) {
  const attribute_table none;
  const attribute_table& attributes = net.document ? net.document->vertex_attributes : none;
  feature_table table{"the attributes", net.graph.vertex_count()};
  for (const std::string& asked : wanted) {
    const auto key = static_cast<std::uint32_t>(attribute_position(attributes.names(), asked));
    const std::string& name = attributes.names()[key];
    std::vector<std::string_view> cells;
    for (std::size_t v = 0; v < table.rows; ++v) cells.push_back(value_in(attributes, v, name).value_or(""));
    text_column column(name);
    // An NA among numbers makes their type text, too.
    const auto is_marked = [](std::string_view cell) { return !cell.empty() && is_missing(cell); };
    if (attributes.type(key) == value_type::text && std::ranges::none_of(cells, is_marked))
      column.declare_text();
    std::move(column).read_into(table, cells);
  }
  return table;
}

}  // namespace

std::size_t attribute_position(std::span<const std::string> known, const std::string& name) {
  auto found = std::ranges::find(known, name);
  if (found == known.end()) found = std::ranges::find(known, lower_case(name), lower_case);
  if (found != known.end()) return static_cast<std::size_t>(found - known.begin());
  throw graph_error(say("the vertices have no attribute {}; {}", cited(name),
                        known.empty() ? say("they have none, but {} takes a table", option("features"))
                                      : say("they have {}", fmt::to_string(fmt::join(known, ", ")))));
}

feature_table read_feature_file(const std::filesystem::path& path, const table_subjects& subjects,
                                const read_options& options) {
  const source in = decoded(load(path, options.stop), options.encoding, options.stop);
  if (trimmed(in.text).empty()) in.fail("the file is empty");
  const auto format = format_of_content(in);
  if (format != file_format::npy && format != file_format::mtx) return read_named_rows(in, subjects);
  feature_matrix matrix(in, subjects, options.stop);
  format == file_format::npy ? read_npy_features(matrix) : read_mtx_features(matrix);
  return std::move(matrix).finish();
}

void read_features(network& net, const read_options& options) {
  const feature_options& wanted = options.vertices;
  if (wanted.add_vertices && !wanted.features && !wanted.column_features)
    throw option_error(
        say("{} needs the names in a table of {}", option("add_vertices"), option("features")));
  if (!wanted.attributes.empty())
    add_features(net, attributes_of(net, wanted.attributes), side::unknown, false);
  if (!options.keep_document) net.document.reset();
  const auto add = [&](const std::filesystem::path& path, side which) {
    add_features(net, read_feature_file(path, {net, which}, options), which, wanted.add_vertices);
  };
  if (wanted.features) add(*wanted.features, side::first);
  if (wanted.column_features) add(*wanted.column_features, side::second);
}

}  // namespace edgeprob::detail
