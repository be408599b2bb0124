// Finds a table's separator, and where it starts.

#include "io/tables/table.hpp"
#include "io/text.hpp"

namespace edgeprob::detail {
namespace {

constexpr std::size_t sample_rows = 200;
constexpr std::size_t sample_bytes = 1U << 18U;
constexpr std::size_t longest_title = 12;  // in rows

bool sample_is_full(std::size_t rows, std::size_t bytes) {
  return rows >= sample_rows || (rows > 2 * longest_title && bytes > sample_bytes);
}

/// The first rows, with whatever is in quotes or in a NetworkX dictionary blanked out.
std::vector<std::string> masked_lines(std::string_view text, bool with_marked_names) {
  std::vector<std::string> lines;
  bool quoted = false;
  for (const std::size_t size = text.size();
       !text.empty() && !sample_is_full(lines.size(), size - text.size());) {
    std::string_view line = take_line(text);
    if (!quoted) {
      const std::string_view content = trimmed(line);
      if (content.empty() || (is_mark(content[0]) && !(with_marked_names && has_marked_name(content))))
        continue;
      const std::size_t brace = std::min(line.find(" {"), line.find("\t{"));
      if (content.ends_with('}') && brace != std::string_view::npos) line = line.substr(0, brace + 1);
      lines.emplace_back();
    }
    for (std::size_t i = 0; i < line.size(); ++i) {
      const bool at_start =
          i == 0 || std::string_view(" \t,;|\"").find(line[i - 1]) != std::string_view::npos;
      if (line[i] == '"' && (quoted || at_start)) quoted = !quoted;
      if (line[i] == '#' && !quoted && i > 0 && is_blank(line[i - 1]) && line.substr(i).starts_with("# "))
        break;
      lines.back() += quoted ? '"' : line[i];
    }
  }
  return lines;
}

/// Whether each comma of a line is a decimal one, when its cells lie between `separator`.
bool has_only_decimal_commas(std::string line, char separator) {
  std::replace(line.begin(), line.end(), separator, ' ');
  const std::vector<std::string_view> words = words_of(line);
  return words.size() >= 3 && std::ranges::all_of(words, [](std::string_view word) {
           return word.find(',') == std::string_view::npos || is_numeric(word);
         });
}

/// Whether a line has numbers with spaces between them, as when tabs and spaces are mixed.
bool has_spaced_numbers(std::string_view line) {
  const std::vector<std::string_view> words = words_of(line);
  return words.size() > static_cast<std::size_t>(std::count(line.begin(), line.end(), '\t')) + 1 &&
         std::all_of(words.begin(), words.end(), is_plain_number);
}

char find_separator(const source& in, const read_options& options) {
  std::vector<std::string> lines = masked_lines(in.text, false);
  if (lines.size() < 2) lines = masked_lines(in.text, true);
  const auto count = [&](const auto& test) -> std::size_t { return std::ranges::count_if(lines, test); };
  const auto lines_with = [&](char c) {
    return count([&](const std::string& line) { return line.find(c) != std::string::npos; });
  };
  const char best = std::ranges::max(std::array{'\t', ';', ',', '|'}, {}, lines_with);
  const auto refuse = [&](char other) {
    in.fail(say("the cells may lie between '{}' or between '{}'; {} says which", best, other,
                option("separator")));
  };
  const std::size_t found = lines_with(best);
  if (found == 0 || 2 * found < lines.size()) return ' ';
  if (best == '\t') return count(has_spaced_numbers) > 0 ? ' ' : best;
  const auto has_inner_commas = [](const std::string& line) {
    return line.find(", ") != std::string::npos || has_only_decimal_commas(line, ';');
  };
  if (best == ';' && lines_with(',') == found && 2 * count(has_inner_commas) <= lines.size()) refuse(',');
  if ((options.format ? options.format : format_of_extension(in.name)) == file_format::csv) return best;

  const auto has_spaced_decimals = [](const std::string& line) { return has_only_decimal_commas(line, ' '); };
  const auto is_two_words = [&](const std::string& line) {
    const std::vector<std::string_view> words = words_of(line);
    return words.size() == 2 && words[0].back() != best && words[1].front() != best;
  };
  if (best == ',' && count(has_spaced_decimals) == lines.size()) return ' ';
  if (found == 1 || count(is_two_words) < lines.size()) return best;
  if (found == lines.size()) refuse(' ');
  return ' ';
}

std::vector<sampled_row> first_rows(const source& in, std::string_view text, dialect how) {
  std::vector<sampled_row> rows;
  for (row_reader row(in, text, how);
       !sample_is_full(rows.size(), text.size() - row.rest().size()) && row.next();) {
    rows.push_back({{row.cells().begin(), row.cells().end()}, row.width(), row.place(), row.follows_gap()});
  }
  return rows;
}

/// Whether a line such as "#news,#sport" is a row. Between spaces it is, if a target has such a name too.
/// Between other separators it is, unless it has one cell or the names are numbers.
bool has_marked_names(std::string_view text, char separator, const std::vector<sampled_row>& rows) {
  if (rows.empty()) return true;
  const auto is_numbered = [](const sampled_row& row) { return parse_count(row.cell(0)); };
  if (is_numbered(rows.back()) && std::all_of(rows.begin() + 1, rows.end(), is_numbered)) return false;
  while (!text.empty()) {
    std::string_view line = trimmed(take_line(text));
    if (separator == ' ') {
      if (line.size() > 1 && is_mark(line[0]) && !has_marked_name(line)) continue;
      take_word(line);
      if (has_marked_name(take_word(line))) return true;
    } else if (has_marked_name(line) && line.find(separator) != std::string_view::npos) {
      return true;
    }
  }
  return false;
}

std::size_t filled_cells(const sampled_row& row) {
  return row.cells.size() - std::ranges::count(row.cells, "");
}

bool has_decimal_comma(std::string_view cell) {
  const std::size_t comma = cell.find(',');
  return comma != std::string::npos && comma == cell.find_last_of(".,") && is_numeric(cell) &&
         !may_be_thousands(cell, ',');
}

/// Whether the row has the columns that the options name, of which there are some.
bool has_named_columns(const sampled_row& row, const read_options& options) {
  const std::vector<std::string> wanted = named_columns(options);
  return !wanted.empty() && std::ranges::all_of(wanted, [&](const std::string& name) {
    return column_headed(row.cells, name).has_value();
  });
}

/// A comment above the first row is the header if it has the columns that the options name or, being as wide
/// as that row, shows that the ends are not simply its first two cells.
std::optional<sampled_row> header_in_comment(const table& given, const read_options& options) {
  const sampled_row& first = given.sample.front();
  std::optional<sampled_row> header;
  for (std::string_view above(given.in.text.data(), first.place); !above.empty();) {
    const std::string_view line = trimmed(take_line(above));
    const std::size_t start = line.find_first_not_of("#% ");
    if (start == 0 || start == std::string_view::npos || line.find('"') != std::string_view::npos) continue;
    for (const sampled_row& row : first_rows(given.in, line.substr(start), given.how)) {
      const auto ends = row.width == first.width ? headed_ends(row.cells) : std::vector<column_pair>();
      const bool moves_ends = !ends.empty() && ends.front() != column_pair(0, 1);
      if (row.width <= first.width && (moves_ends || has_named_columns(row, options))) header = row;
    }
  }
  return header;
}

/// How many rows lie above the table. They are a title only if what follows is surely the table's start,
/// since otherwise they may be broken rows.
std::size_t title_rows(const std::vector<sampled_row>& rows, char separator, const read_options& options) {
  const std::size_t most = std::min(longest_title, rows.size() - 1);
  const std::size_t width = filled_cells(rows.back());
  const auto ends_in_number = [](const sampled_row& row) { return is_numeric(row.cells.back()); };
  for (std::size_t i = 0; i <= most; ++i) {
    const bool prose = separator == ' ' && (rows[i].cells.size() > width || rows[i].cells.size() + 1 < width);
    if (!prose && (named_ends(rows[i].cells) || has_named_columns(rows[i], options))) return i;
  }

  // Words above numbers. The last such row is a header if it is as wide as the table.
  const auto is_numbered = [](const auto& row) { return is_numeric(row.cell(0)) && is_numeric(row.cell(1)); };
  const auto body = std::ranges::find_if(rows, is_numbered);
  const auto above = static_cast<std::size_t>(body - rows.begin());
  if (above > 0 && above <= most && std::all_of(body, rows.end(), is_numbered) &&
      all_in_column({rows.begin(), body}, 0, is_word)) {
    const std::size_t last = rows[above - 1].cells.size();
    const bool header = last > 1 && (last == body->cells.size() || last + 1 == body->cells.size());
    if (!header) return above;
    if (above == 1 || filled_cells(rows[above - 2]) != last) return above - 1;
  }

  // Short rows above a row of words, with numbers below that.
  std::size_t first = 0;
  while (first < most && (filled_cells(rows[first]) < 2 || 2 * filled_cells(rows[first]) < width)) ++first;
  const bool header = first + 1 < rows.size() && ends_in_number(rows[first + 1]) &&
                      (!ends_in_number(rows[first]) || rows[first].cell(0).empty());
  if (header) return first;

  // Rows that cannot be the table's, with a blank one below.
  const auto is_prose = [&](const sampled_row& row) {
    return filled_cells(row) < 2 || (separator == ' ' && row.cells.size() > width && is_word(row.cell(2)));
  };
  const auto start = std::find_if_not(rows.begin(), rows.begin() + most, is_prose);
  return start->follows_gap && !is_numeric(rows[0].cell(0)) ? start - rows.begin() : 0;
}

}  // namespace

bool may_be_thousands(std::string_view cell, char mark) {
  if (cell.starts_with('-')) cell.remove_prefix(1);
  const std::size_t at = cell.find(mark);
  return at >= 1 && at <= 3 && cell.size() == at + 4 && cell[0] != '0';
}

double cell_weight(const table& given, std::string_view cell, const char* place,
                   const read_options& options) {
  const auto weight = parse_cell_number(cell);
  if (!weight) given.in.fail(place, say("expected a weight, as a plain number, found {}", cited(cell)));
  if (options.min_weight && may_be_thousands(cell, given.decimal_comma ? '.' : ','))
    given.in.fail(place, say("the mark in {} may be for decimals or thousands; remove it", cited(cell)));
  return *weight;
}

table sample_table(const source& in, const read_options& options) {
  std::string_view text = in.text;
  std::optional<char> separator = options.separator;
  if (!separator && options.format == file_format::tsv) separator = '\t';
  if (std::string_view rest = text, line = take_line(rest); line.size() == 5 && line.starts_with("sep=")) {
    separator = separator.value_or(line.back());  // Excel's hint
    text = rest;
  }
  table found{in, {separator ? *separator : find_separator(in, options)}, {}};
  found.sample = first_rows(in, text, found.how);
  const bool marks = text.find('#') != std::string_view::npos || text.find('%') != std::string_view::npos;
  if (marks && has_marked_names(text, found.how.separator, found.sample)) {
    found.how.marked_names = true;
    found.sample = first_rows(in, text, found.how);
  }
  std::vector<sampled_row>& rows = found.sample;
  if (rows.empty()) in.fail("the file holds no edges");
  if (options.header != false) {
    rows.erase(rows.begin(), rows.begin() + title_rows(rows, found.how.separator, options));
    const bool is_headed = has_named_columns(rows[0], options) || named_ends(rows[0].cells);
    if (auto header = is_headed ? std::nullopt : header_in_comment(found, options)) {
      rows.insert(rows.begin(), std::move(*header));
      found.has_commented_header = true;
    }
  }

  while (all_in_column(rows, found.margin, &std::string_view::empty)) ++found.margin;
  found.decimal_comma = !all_cells(rows, 0, SIZE_MAX, std::not_fn(has_decimal_comma));
  return found;
}

}  // namespace edgeprob::detail
