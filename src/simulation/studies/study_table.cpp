#include <edgeprob/study_table.hpp>

#include "support/json.hpp"
#include "support/prose.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <limits>
#include <stdexcept>

namespace edgeprob {
namespace {

using cell = study_table::cell;
using namespace detail;

std::string rounded(const cell& value) {
  if (const auto* real = std::get_if<double>(&value)) return fmt::format("{:.4g}", *real);
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return fmt::to_string(*whole);
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  return "-";
}

std::string csv_field(const cell& value) {
  if (const auto* real = std::get_if<double>(&value)) return fmt::to_string(*real);
  if (std::holds_alternative<std::monostate>(value)) return {};
  std::string text = rounded(value);
  if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
  return '"' + boost::replace_all_copy(text, "\"", "\"\"") + '"';
}

json json_value(const cell& value) {
  if (const auto* real = std::get_if<double>(&value)) return *real;
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return *whole;
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  return nullptr;
}

/// The heading and the rows, with every cell spelled out.
std::vector<std::vector<std::string>> lines_of(const study_table& table, std::string (*spell)(const cell&)) {
  std::vector<std::vector<std::string>> lines(1);
  for (const std::string& name : table.columns) lines.back().push_back(spell(name));
  for (const std::vector<cell>& row : table.rows) {
    lines.emplace_back();
    for (const cell& value : row) lines.back().push_back(spell(value));
  }
  return lines;
}

}  // namespace

const cell& study_table::at(std::size_t row, std::string_view column) const {
  const auto found = std::find(columns.begin(), columns.end(), column);
  if (found == columns.end()) throw std::out_of_range(fmt::format("the table has no column '{}'", column));
  return rows.at(row).at(static_cast<std::size_t>(found - columns.begin()));
}

double study_table::number(std::size_t row, std::string_view column) const {
  const cell& value = at(row, column);
  if (const auto* real = std::get_if<double>(&value)) return *real;
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return static_cast<double>(*whole);
  return std::numeric_limits<double>::quiet_NaN();
}

std::string to_text(const study_table& table) {
  auto lines = lines_of(table, rounded);
  for (std::size_t c = 0; c < table.columns.size(); ++c) {
    const bool words = std::any_of(table.rows.begin(), table.rows.end(), [c](const std::vector<cell>& row) {
      return std::holds_alternative<std::string>(row.at(c));
    });
    std::size_t width = 0;
    for (const auto& line : lines) width = std::max(width, line.at(c).size());
    for (auto& line : lines) {
      line[c].insert(words ? line[c].size() : 0, width - line[c].size(), ' ');
    }
  }
  std::string text = table.title + "\n\n";
  for (const auto& line : lines) {
    text += fmt::format("{}", fmt::join(line, "  "));
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text + paragraphs(table.notes);
}

std::string to_csv(const study_table& table) {
  std::string text;
  for (const auto& line : lines_of(table, csv_field)) text += fmt::format("{}\n", fmt::join(line, ","));
  return text;
}

std::string to_json(const study_table& table) {
  json rows = json::array();
  for (const std::vector<cell>& row : table.rows) {
    json& object = rows.emplace_back(json::object());
    for (std::size_t c = 0; c < table.columns.size(); ++c) object[table.columns[c]] = json_value(row.at(c));
  }
  const plot_layout& plot = table.plot;
  const json layout = {{"x", plot.x},           {"y", plot.y},         {"error", plot.error},
                       {"series", plot.series}, {"log_x", plot.log_x}, {"log_y", plot.log_y}};
  const json whole = {{"title", table.title},
                      {"columns", table.columns},
                      {"rows", rows},
                      {"notes", table.notes},
                      {"plot", plot.y.empty() ? json() : layout},
                      {"verified", or_null(table.verified)},
                      {"seed", or_null(table.seed)}};
  return dumped(whole);
}

}  // namespace edgeprob
