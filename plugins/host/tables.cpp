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

/// Only the surest names of weight_rank() count for an edge attribute, which may hold any object.
constexpr std::size_t attribute_ranks = 4;

using detail::narrow;
using detail::wide;

const detail::source frame = {"the table", {}, {}};

bool names_ends(const std::vector<std::string>& headings) { return !detail::headed_ends(headings).empty(); }

[[noreturn]] void refuse_form() {
  throw graph_error(detail::say("this table may be a matrix or a list of edges; say which with {} or {}",
                                detail::option("format", "matrix"), detail::option("format", "edgelist")));
}

bool numbers_form_matrix(const number_table& table) {
  const std::size_t rows = table.first.size();
  const std::size_t width = table.columns.size();
  const std::set<std::string_view> row_names(table.row_names.begin(), table.row_names.end());
  if (rows == width && row_names == std::set<std::string_view>(table.columns.begin(), table.columns.end()))
    return true;
  const bool named_rows = !std::ranges::all_of(table.row_names, detail::is_numeric);
  if (table.name_column && named_rows && row_names.size() == rows &&
      width <= (table.bipartite ? 2 : narrow) && !detail::named_ends(table.columns) &&
      !names_ends({*table.name_column, table.columns.front()}) && !detail::names_a_weight(table.columns, 1) &&
      !detail::is_id_heading(table.columns.front()))
    refuse_form();
  if (width < 3 || rows == 0) return false;
  // The column of names may also be the sources of a list.
  if (table.name_column &&
      ((width <= narrow && !table.bipartite) || names_ends({*table.name_column, table.columns.front()}) ||
       (width < wide && row_names.size() < rows)))
    return false;

  const auto is_binary = [](double value) { return !(value > 1); };
  const bool binary =
      std::ranges::all_of(table.first, is_binary) && std::ranges::all_of(table.second, is_binary);
  if (detail::named_ends(table.columns)) return binary && rows == width && width > 3;
  if (binary && rows > 3) return true;  // too few values to be the names of vertices
  if (rows == width && width > 3) return width > narrow || !names_ends(table.columns);
  if (width < wide && weight_column(table.columns, true)) return false;
  if (named_rows) return true;
  if (width <= narrow) return false;

  // Counts often tie, where the two ends of an edge seldom do.
  const auto ties = std::inner_product(table.first.begin(), table.first.end(), table.second.begin(),
                                       std::size_t{0}, std::plus(), std::equal_to());
  if (rows < 2 * width || ties * 10 > rows) return true;
  if (width < wide) return false;
  refuse_form();
}

}  // namespace

std::pair<std::size_t, std::size_t> end_columns(const std::vector<std::string>& names,
                                                const std::vector<std::vector<std::string>>& heads,
                                                bool has_row_names) {
  const std::size_t first = has_row_names && names.size() > 2 ? 1 : 0;
  std::vector<detail::sampled_row> rows(heads.empty() ? 0 : heads.front().size());
  for (const std::vector<std::string>& head : heads)
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i].cells.push_back(head.at(i));
  return detail::ends_by_heading(frame, names, rows, first).value_or(std::pair(first, first + 1));
}

void check_ignored_column(const std::string& name, const std::vector<std::string>& values,
                          const std::optional<std::string>& weight) {
  detail::list_columns columns;
  columns.ignored = {0};
  columns.shown = {"", "", weight, {name}};
  detail::flag_watch flags(columns, {});
  for (const std::string& value : values) flags.see(detail::sampled_row{{value}, 1, nullptr});
  flags.refuse_any(frame);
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
  if (table.columns.size() < wide || detail::named_ends(names) || names_ends(table.text_columns) ||
      !numbers_form_matrix(table))
    return false;
  throw graph_error(detail::say(
      "this table looks like a matrix, but its column {} does not hold numbers; drop that, or give {}",
      detail::cited(table.text_columns.front()), detail::option("format", "edgelist")));
}

}  // namespace edgeprob::host
