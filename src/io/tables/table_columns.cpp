// Finds which columns of a list are the ends and the weight.

#include "io/tables/table.hpp"
#include "io/text.hpp"

#include <fmt/format.h>

#include <set>

namespace edgeprob::detail {
namespace {

bool holds_numbers(row_span rows, std::size_t column) {
  return all_in_column(rows, column, may_be_number) && !all_in_column(rows, column, is_left_blank);
}

/// Whether some value stands in both columns.
bool share_a_value(row_span rows, std::size_t one, std::size_t other) {
  std::set<std::string_view> seen;
  for (const sampled_row& row : rows) seen.insert(row.cell(one));
  seen.erase("");
  return std::ranges::any_of(rows, [&](const sampled_row& row) { return seen.contains(row.cell(other)); });
}

/// Whether a column and the next are both 0 as often as counts are, and a list's ends or values are not.
bool hold_counts(row_span rows, std::size_t column) {
  const auto has_zeros = [&](const sampled_row& row) {
    return is_zero(row.cell(column)) && is_zero(row.cell(column + 1));
  };
  return std::ranges::count_if(rows, has_zeros) > 1 + std::ssize(rows) / 50;
}

/// Or else the column's number.
std::string heading(const std::vector<std::string>& headings, std::size_t i) {
  return i < headings.size() && !headings[i].empty() ? headings[i] : std::to_string(i + 1);
}

std::string columns_called(const std::vector<std::string>& headings, column_pair pair) {
  return fmt::format("the columns {} and {}", cited(heading(headings, pair.first)),
                     cited(heading(headings, pair.second)));
}

[[noreturn]] void refuse_ends(const source& in, const message& doubt) {
  in.fail(say("{}; name the ends with {} and {}", doubt, option("source"), option("target")));
}

std::optional<std::size_t> likely_weight(const table& given, const list_columns& columns) {
  const row_span rows = row_span(given.sample).subspan(columns.first_row);
  if (!columns.has_header) {
    const std::size_t third = given.margin + 2;
    // One number is enough, so that a damaged weight is an error and not a column of text.
    const bool numeric = holds_numbers(rows, third) || !all_in_column(rows, third, is_word);
    return numeric && std::max(columns.source, columns.target) < third ? std::optional(third) : std::nullopt;
  }
  std::optional<std::size_t> best;
  for (std::size_t i = 0; i < columns.names.size(); ++i) {
    const auto rank = weight_rank(columns.names[i]);
    if (!rank || i == columns.source || i == columns.target || (*rank > 0 && !holds_numbers(rows, i)))
      continue;
    if (!best || rank < weight_rank(columns.names[*best])) best = i;
  }
  return best;
}

/// Whether what would be a list with the ends at `first` may as well be a matrix.
bool may_be_matrix(const table& given, const list_columns& columns, std::size_t first, bool bipartite) {
  const row_span rows = row_span(given.sample).subspan(columns.first_row);
  const std::size_t width = columns.names.size() - given.margin;
  if (all_in_column(rows, given.margin + 1, is_word)) return false;
  if (names_a_weight(columns.names, first + 2) || is_id_heading(columns.names[first + 1])) return false;
  const bool named_rows = !holds_numbers(rows, given.margin);
  const bool counts = hold_counts(rows, named_rows ? given.margin + 1 : first);
  if (!columns.has_header)
    return width > narrow || (width > 2 && (counts || (width == rows.size() && !named_rows)));
  const bool may_label = named_rows || (bipartite && columns.names.size() > first + 2);
  return width > narrow || counts || (width > 2 && may_label && is_distinct(rows, given.margin));
}

/// The first two columns, unless they share no name and others may be the ends, or be those of a matrix.
void require_leading_ends(const table& given, const std::vector<std::string>& names, std::size_t first) {
  const row_span rows = given.below_top();
  const std::size_t rest = first + 2;
  if (share_a_value(rows, first, first + 1)) return;
  const std::string leading = columns_called(names, {first, first + 1});
  if (!all_cells(rows, rest, names.size(), may_be_number))
    refuse_ends(given.in, say("{} share no name, and later columns hold names too", leading));
  const bool long_rows = names.size() > rest + narrow || hold_counts(rows, rest + 1);
  if (long_rows && !holds_numbers(rows, first + 1) && !names_a_weight(names, rest))
    refuse_ends(
        given.in,
        say("{} may be the ends of a list, or two labels of a matrix, which may have only one", leading));
}

/// Without a header, only what the rows hold tells names with spaces from more columns.
void require_whole_names(const table& given, std::size_t width) {
  const row_span rows = given.sample;
  const std::size_t first = given.margin;
  if (all_cells(rows, first, first + 2, may_be_number)) return;
  if (given.how.separator != ' ' && share_a_value(rows, first, first + 1)) return;
  for (const sampled_row& row : rows) {
    for (std::size_t i = first + 2; i < width; ++i) {
      if (may_be_number(row.cell(i))) continue;
      given.in.fail(row.place, say("expected two vertex names and then numbers, found {}; put quotes round "
                                   "names that hold spaces, or choose columns with {} and {}",
                                   cited(row.cell(i)), option("source"), option("target")));
    }
  }
}

column_pair likely_ends(const table& given, const list_columns& columns, const read_options& options) {
  const std::vector<std::string>& names = columns.names;
  const row_span rows = given.below_top();
  std::size_t first = given.margin;
  if (names.size() < first + 2) return {first, first + 1};
  if (columns.has_header) {
    const bool numbers_rows = simplified(names[first]) == "id" && share_a_value(rows, first + 1, first + 2);
    if (names.size() > first + 2 && (is_row_heading(names[first]) || numbers_rows)) ++first;
    if (const auto ends = ends_by_heading(given.in, names, rows, first)) return *ends;
  } else if (options.source || options.target) {
    return {first, first + 1};
  }
  if (options.format != file_format::edgelist && may_be_matrix(given, columns, first, options.bipartite)) {
    given.in.fail(say("this may be a matrix, or a list with its ends in {}; say which with {} or {}",
                      columns_called(names, {first, first + 1}), option("format", "matrix"),
                      option("format", "edgelist")));
  }
  if (columns.has_header) require_leading_ends(given, names, first);
  if (columns.first_row == 0) require_whole_names(given, names.size());
  return {first, first + 1};
}

std::vector<std::string> headings_of(const table& given) {
  const sampled_row& header = given.sample.front();
  const row_span rows = given.below_top();
  std::vector<std::string> names = header.cells;
  if (names[0].starts_with('#')) names[0].erase(0, 1);
  // R leaves out the heading of its row names.
  const auto is_numbered = [&](const sampled_row& row) {
    return row.width == header.width + 1 && parse_count(row.cell(0));
  };
  if (!rows.empty() && std::ranges::all_of(rows, is_numbered) && is_distinct(rows, 0))
    names.emplace(names.begin());
  return names;
}

/// Some rows may lack a weight, if the weights cannot be taken for further neighbours.
bool may_be_ragged(row_span rows, std::size_t first) {
  const auto may_be_name = [](std::string_view cell) { return cell.empty() || parse_count(cell); };
  return !all_in_column(rows, first + 2, may_be_name) ||
         (!share_a_value(rows, first, first + 2) && !share_a_value(rows, first + 1, first + 2));
}

/// Says what each column is for, and gives those that are kept as attributes a name of their own.
void name_columns(const table& given, list_columns& columns) {
  columns.shown = {heading(columns.names, columns.source), heading(columns.names, columns.target)};
  if (columns.weight) columns.shown.weight = heading(columns.names, *columns.weight);
  const auto is_not_direction = [](std::string_view cell) { return !lower_case(cell).ends_with("directed"); };
  std::set<std::string> taken;
  for (std::size_t i = 0; i < columns.names.size(); ++i) {
    std::string& name = columns.names[i];
    const bool row_names = columns.has_header && name.empty() && i == given.margin;
    if (i < given.margin || row_names || i == columns.source || i == columns.target) {
      name.clear();
      continue;
    }
    if (lower_case(name) == "type" && !all_in_column(given.sample, i, is_not_direction)) {
      columns.direction = i;
    } else if (i != columns.weight) {
      columns.ignored.push_back(i);
      columns.shown.ignored.push_back(heading(columns.names, i));
    }
    if (name.empty()) name = i == columns.weight ? "weight" : fmt::format("column{}", i + 1);
    while (!taken.insert(name).second) name += fmt::format("_{}", i + 1);
  }
}

}  // namespace

bool is_distinct(row_span rows, std::size_t column) {
  std::set<std::string_view> seen;
  return std::ranges::all_of(rows,
                             [&](const sampled_row& row) { return seen.insert(row.cell(column)).second; });
}

std::optional<column_pair> ends_by_heading(const source& in, const std::vector<std::string>& headings,
                                           row_span rows, std::size_t first) {
  const std::vector<column_pair> pairs = headed_ends(headings);
  if (pairs.empty()) return std::nullopt;
  const auto [source, target] = pairs.front();
  const bool shares = share_a_value(rows, source, target);
  const bool named = named_ends(headings).has_value();
  // A late column "source" may say where the row comes from.
  if (named && (source < target || source <= first + 1 || shares)) return pairs.front();
  if (!named) {
    const std::string stem = simplified(headings[source]);
    if (pairs.size() == 1 && (stem.starts_with("node") || stem.starts_with("vertex"))) return pairs.front();
    // Numbers after names are measurements, as under rep1 and rep2.
    if (holds_numbers(rows, source) && !all_cells(rows, 0, std::min(source, first + 1), may_be_number))
      return std::nullopt;
    const bool follows_key = pairs.size() == 1 && source == first + 1 && !share_a_value(rows, first, source);
    if (source <= first || (follows_key && shares)) return pairs.front();
  }
  refuse_ends(in, say("the edges may lie in {}, or in {}", columns_called(headings, pairs.front()),
                      columns_called(headings, pairs.size() > 1 ? pairs[1] : column_pair(first, first + 1))));
}

list_columns find_columns(const table& given, const read_options& options) {
  const sampled_row& top = given.sample.front();
  list_columns columns;
  columns.first_row = has_header(given, options) ? 1 : 0;
  // A skipped line of counts names no columns.
  columns.has_header = columns.first_row == 1 && parse_count(top.cell(0)).value_or(0) == 0;
  if (columns.has_header) columns.names = headings_of(given);
  for (const sampled_row& row : row_span(given.sample).subspan(columns.first_row)) {
    const std::size_t width = std::min(row.cells.size(), columns.has_header ? top.width : SIZE_MAX);
    columns.names.resize(std::max(columns.names.size(), width));
  }
  const auto column_for = [&](const std::string& wanted, std::string_view option_name) -> std::size_t {
    if (const auto found = column_headed(columns.names, wanted); found && columns.has_header) return *found;
    if (const auto number = parse_count(wanted); number && *number - 1 < columns.names.size())
      return *number - 1;
    given.in.fail(top.place, say("there is no column {} for {}", cited(wanted), option(option_name)));
  };

  const bool chosen = options.source && options.target;
  if (!chosen) std::tie(columns.source, columns.target) = likely_ends(given, columns, options);
  if (options.source) columns.source = column_for(*options.source, "source");
  if (options.target) columns.target = column_for(*options.target, "target");
  if (columns.source == columns.target) given.in.fail("the source and the target must be different columns");
  if (!options.weight) {
    columns.weight = likely_weight(given, columns);
  } else if (options.weight != "none" && columns.names.size() > 2) {
    columns.weight = column_for(*options.weight, "weight");
  }
  columns.ragged = chosen || options.weight ||
                   (columns.names.size() == given.margin + 3 && may_be_ragged(given.sample, given.margin));
  name_columns(given, columns);
  return columns;
}

flag_watch::flag_watch(const list_columns& columns, const read_options& options) {
  for (std::size_t i = 0; !options.weight && i < columns.ignored.size(); ++i) {
    const std::string& name = columns.shown.ignored[i];
    const bool rivals_weight =
        is_one_of(simplified(name), {"label", "y", "class", "isedge", "link", "exists"});
    if (!columns.weight || (rivals_weight && columns.shown.weight != "observed"))
      candidates_.push_back({columns.ignored[i], name});
  }
}

bool flag_watch::candidate::admits(std::string_view cell) {
  if (is_missing(cell)) return true;
  const double value = parse_cell_number(cell).value_or(NAN);
  seen[static_cast<std::size_t>(value == 1)] = true;
  return value == 0 || std::abs(value) == 1;
}

void flag_watch::refuse_any(const source& in) const {
  for (const candidate& each : candidates_) {
    if (!each.seen[0] || !each.seen[1]) continue;
    in.fail(say("the column {} may say which rows are edges; {} reads it so, and {} makes every row an edge",
                cited(each.name), option("weight", each.name), option("weight", "none")));
  }
}

}  // namespace edgeprob::detail
