// What a host's data frame holds. The names of its columns mean what they do in a file.

#include <edgeprob/host.hpp>

#include "io/document.hpp"
#include "io/tables/table.hpp"
#include "io/text.hpp"
#include "support/message.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace edgeprob::host {
namespace {

/// As in the graph formats, only the surest names of weight_rank() count for an edge attribute.
constexpr std::size_t attribute_ranks = 4;

using detail::narrow;
using detail::wide;

bool numbers_form_matrix(const number_table& table) {
  const std::size_t rows = table.first.size();
  const std::size_t width = table.columns.size();
  const std::set<std::string_view> row_names(table.row_names.begin(), table.row_names.end());
  if (rows == width && row_names == std::set<std::string_view>(table.columns.begin(), table.columns.end()))
    return true;
  if (width < 3 || rows == 0) return false;
  // The column of names may also be the sources of a list.
  if (table.name_column &&
      ((width <= narrow && !table.bipartite) || end_columns({*table.name_column, table.columns.front()}) ||
       (width < wide && row_names.size() < rows)))
    return false;

  const auto is_binary = [](double value) { return !(value > 1); };
  const bool binary =
      std::ranges::all_of(table.first, is_binary) && std::ranges::all_of(table.second, is_binary);
  if (detail::named_ends(table.columns)) return binary && rows == width && width > 3;
  if (binary && rows > 3) return true;  // too few values to be the names of vertices
  if (rows == width && width > 3) return width > narrow || !end_columns(table.columns);
  if (width < wide && weight_column(table.columns, true)) return false;
  if (!std::ranges::all_of(table.row_names,
                           [](const std::string& name) { return detail::parse_number(name).has_value(); }))
    return true;
  if (width <= narrow) return false;

  // Counts often tie, where the two ends of an edge seldom do.
  const auto ties = std::inner_product(table.first.begin(), table.first.end(), table.second.begin(),
                                       std::size_t{0}, std::plus(), std::equal_to());
  if (rows < 2 * width || ties * 10 > rows) return true;
  if (width < wide) return false;
  throw graph_error(detail::say("this table may be a matrix or a list of edges; say which with {} or {}",
                                detail::option("format", "matrix"), detail::option("format", "edgelist")));
}

}  // namespace

std::optional<std::pair<std::size_t, std::size_t>> end_columns(const std::vector<std::string>& names) {
  if (const auto ends = detail::named_ends(names)) return ends;
  for (std::size_t i = 0; i + 1 < names.size(); ++i) {
    if (detail::are_twins(names[i], names[i + 1])) return std::pair(i, i + 1);
  }
  return std::nullopt;
}

std::optional<std::size_t> weight_column(const std::vector<std::string>& names, bool of_table) {
  std::optional<std::size_t> best;
  std::size_t best_rank = of_table ? std::numeric_limits<std::size_t>::max() : attribute_ranks;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (const auto rank = detail::weight_rank(names[i]); rank && *rank < best_rank) {
      best = i;
      best_rank = *rank;
    }
  }
  return best;
}

bool is_matrix(const number_table& table) {
  if (table.text_columns.empty()) return numbers_form_matrix(table);
  std::vector<std::string> names = table.text_columns;
  names.insert(names.end(), table.columns.begin(), table.columns.end());
  if (table.columns.size() < wide || detail::named_ends(names) || end_columns(table.text_columns) ||
      !numbers_form_matrix(table))
    return false;
  throw graph_error(detail::say(
      "this table looks like a matrix, but its column {} does not hold numbers; drop that, or give {}",
      detail::cited(table.text_columns.front()), detail::option("format", "edgelist")));
}

}  // namespace edgeprob::host
