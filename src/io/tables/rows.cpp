#include "io/tables/rows.hpp"

#include "io/text.hpp"

#include <csv.h>

#include <memory>

namespace edgeprob::detail {
namespace {

bool is_numbers(std::string_view line) {
  const std::vector<std::string_view> words = words_of(line);
  return std::all_of(words.begin(), words.end(), is_plain_number);
}

/// Removes the marks between a number's thousands, if each stands before exactly three digits.
void remove_grouping(std::string& number, std::string_view mark) {
  std::string plain;
  std::string_view rest = number;
  for (std::size_t at = 0; (at = rest.find(mark)) != std::string_view::npos;) {
    plain += rest.substr(0, at);
    rest.remove_prefix(at + mark.size());
    if (at == 0 || at > 4 || std::find_if_not(rest.begin(), rest.end(), is_digit) - rest.begin() != 3) return;
  }
  number = plain += rest;
}

std::string_view without_guard(std::string_view cell) {
  return cell.starts_with('\'') && is_formula(cell) ? cell.substr(1) : cell;
}

/// Takes a Python expression off `text`, with the `stop` character that ends it.
std::string take_expression(std::string_view& text, char stop) {
  std::size_t end = 0;
  int depth = 0;
  for (char quote = 0; end < text.size() && (quote != 0 || depth > 0 || text[end] != stop); ++end) {
    const char c = text[end];
    if (quote != 0) {
      if (c == '\\') ++end;
      if (c == quote) quote = 0;
    } else if (c == '\'' || c == '"') {
      quote = c;
    } else {
      depth += static_cast<int>(c == '(' || c == '[' || c == '{') -
               static_cast<int>(c == ')' || c == ']' || c == '}');
    }
  }
  std::string_view value = trimmed(text.substr(0, end));
  text.remove_prefix(std::min(end + 1, text.size()));
  if (value.starts_with("np.") && value.ends_with(')')) {  // NumPy 2 writes np.float64(0.5)
    value.remove_suffix(1);
    value.remove_prefix(value.find('(') + 1);
  }
  if (value == "True" || value == "False") return lower_case(value);
  if (value.size() < 2 || (value[0] != '\'' && value[0] != '"')) return std::string(value);
  std::string plain;
  for (std::size_t i = 1; i + 1 < value.size(); ++i) {
    if (value[i] == '\\' && (value[i + 1] == '\\' || value[i + 1] == value[0])) ++i;
    plain += value[i];
  }
  return plain;
}

}  // namespace

bool has_marked_name(std::string_view line) {
  return line.size() > 1 && is_mark(line[0]) &&
         (is_letter(line[1]) || is_digit(line[1]) || static_cast<unsigned char>(line[1]) >= 0x80);
}

bool is_formula(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of("' ")));
  return !text.empty() && std::string_view("=+-@\t\r\n").find(text.front()) != std::string_view::npos &&
         !is_plain_number(text);
}

std::optional<double> parse_cell_number(std::string_view text) {
  if (const auto number = parse_number(text)) return number;
  std::string other = lower_case(text);
  if (is_one_of(other, {"true", "yes"})) return 1;
  if (is_one_of(other, {"false", "no"})) return 0;
  if (other.empty() || !is_digit(other.back())) return std::nullopt;
  for (const std::string_view mark : {"\u00a0", "\u202f"}) remove_grouping(other, mark);
  const auto count = [&](char c) { return std::count(other.begin(), other.end(), c); };
  const bool decimal_comma = count(',') == 1 && other.find('.', other.find(',')) == std::string::npos;
  remove_grouping(other, decimal_comma || count('.') > 1 ? "." : ",");
  if (decimal_comma) other[other.find(',')] = '.';
  return parse_number(other);
}

std::vector<std::pair<std::string, std::string>> dictionary_items(std::string_view text) {
  std::vector<std::pair<std::string, std::string>> items;
  for (text = trimmed(text.substr(1, text.size() - 2)); !text.empty();) {
    std::string key = take_expression(text, ':');
    items.emplace_back(std::move(key), take_expression(text, ','));
  }
  return items;
}

bool row_reader::next() {
  follows_gap_ = false;
  while (!rest_.empty()) {
    place_ = rest_.data();
    const std::string_view line = take_line(rest_);
    const std::string_view content = trimmed(line);
    follows_gap_ = follows_gap_ || content.empty();
    if (content.empty()) continue;
    if (is_mark(content[0]) &&
        !(how_.marked_names && has_marked_name(content) &&
          (how_.separator == ' ' || content.find(how_.separator) != std::string_view::npos))) {
      continue;
    }
    cells_.clear();
    if (!unquoted_.empty()) unquoted_.clear();
    dictionary_ = {};
    if (how_.separator == ' ') {
      split_words(content);
    } else {
      split_cells(line);
      if (how_.separator == '\t' && cells_.size() == 1 && is_numbers(content)) {  // a space typed for a tab
        cells_.clear();
        split_words(content);
      }
    }
    width_ = cells_.size();
    while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
    if (!cells_.empty()) return true;
    follows_gap_ = true;
  }
  return false;
}

void row_reader::split_words(std::string_view line) {
  while (!line.empty()) {
    const char first = line.front();
    if (is_blank(first)) {
      line.remove_prefix(1);
    } else if (first == '"') {
      std::optional<std::string> word = take_quotable(line);
      if (!word) in_.fail(place_, "a quote is not closed");
      cells_.emplace_back(unquoted_.emplace_back(std::move(*word)));
    } else if (cells_.size() >= 2 && first == '#') {
      return;
    } else if (cells_.size() == 2 && first == '{') {
      if (!line.ends_with('}')) in_.fail(place_, "the edge's attributes lack their closing }");
      dictionary_ = line;
      return;
    } else {
      cells_.push_back(take_word(line));
    }
  }
}

void row_reader::split_cells(std::string_view line) {
  for (std::size_t start = 0, end = 0; start <= line.size(); start = ++end) {
    while (end < line.size() && line[end] != how_.separator) ++end;
    std::string_view cell = trimmed(line.substr(start, end - start));
    if (cell.starts_with('"')) {
      if (cell.find('"', 1) != cell.size() - 1) return split_quoted_cells();
      cell = cell.substr(1, cell.size() - 2);
    }
    cells_.push_back(without_guard(cell));
  }
}

/// For a row whose quotes hide a separator, a quote or a line end.
void row_reader::split_quoted_cells() {
  struct row_state {
    std::deque<std::string>& cells;
    bool ended = false;
  } row{unquoted_};
  const auto on_cell = [](void* text, std::size_t size, void* state) {
    static_cast<row_state*>(state)->cells.emplace_back(
        std::string_view(static_cast<const char*>(text), size));
  };
  const auto on_end = [](int /*line_end*/, void* state) { static_cast<row_state*>(state)->ended = true; };

  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> freer(&parser, csv_free);
  csv_set_delim(&parser, how_.separator);
  csv_set_space_func(&parser, [](unsigned char c) { return static_cast<int>(c == ' '); });

  rest_ = {place_, static_cast<std::size_t>(rest_.data() + rest_.size() - place_)};
  while (!row.ended) {
    const char* const start = rest_.data();
    take_line(rest_);
    const auto size = static_cast<std::size_t>(rest_.data() - start);
    csv_set_blk_size(&parser, 256 + (rest_.data() - place_));  // so that its buffer doubles
    if (size == 0 && csv_fini(&parser, on_cell, on_end, &row) != 0) in_.fail(place_, "a quote is not closed");
    if (size == 0) break;
    if (csv_parse(&parser, start, size, on_cell, on_end, &row) != size) {
      in_.fail(place_, "a quote must open or close a cell, or be doubled inside a quoted one");
    }
  }
  cells_.clear();
  for (const std::string& cell : unquoted_) cells_.push_back(without_guard(cell));
}

}  // namespace edgeprob::detail
