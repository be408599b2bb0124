#include "io/features/feature_matrix.hpp"

#include "support/memory.hpp"

#include <algorithm>

namespace edgeprob::detail {
namespace {

/// Room for hashed words. A sparse file can promise any number of columns in a few bytes.
constexpr std::size_t most_columns = std::size_t{1} << 22U;

constexpr std::size_t checkpoint_interval = 1U << 16U;

}  // namespace

vertex_id feature_matrix::declare_matrix(std::size_t rows, std::size_t columns, std::size_t first,
                                         const char* place) {
  subjects_.require_rows(rows, in.name);
  if (columns > most_columns)
    in.exceed(place, say("there may be at most {} features, but this has {}", most_columns, columns));
  require_memory(2 * columns * sizeof(vertex_feature), "reading " + in.name);
  table_.rows = rows;
  for (std::size_t k = 0; k < columns; ++k) table_.columns.push_back({fmt::format("column {}", first + k)});
  return 0;
}

vertex_id feature_matrix::numbered(std::string_view word, std::size_t first, std::size_t count,
                                   const char* place) const {
  if (const auto number = parse_count(word); number && *number - first < count) return *number - first;
  in.fail(place, say("expected an index from {} to {}, found {}", first, first + count - 1, cited(word)));
}

void feature_matrix::add_cell(vertex_id row, vertex_id column, double value, const char* /*place*/) {
  if (value == 0) return;
  if (++cells_ % checkpoint_interval == 0) checkpoint();
  table_.columns[column].entries.push_back({row, value});
}

void feature_matrix::checkpoint() const {
  if (stop_.stop_requested()) throw cancelled();
  require_memory(cells_ * sizeof(vertex_feature::entry), "reading " + in.name);  // the vectors double
}

feature_table feature_matrix::finish() && {
  for (vertex_feature& column : table_.columns) {
    std::ranges::stable_sort(column.entries, {}, &vertex_feature::entry::vertex);
    std::vector<vertex_feature::entry> summed;
    for (const auto [row, value] : column.entries) {
      if (summed.empty() || summed.back().vertex != row) summed.push_back({row, 0});
      summed.back().value += value;
    }
    column.entries = std::move(summed);
  }
  return std::move(table_);
}

}  // namespace edgeprob::detail
