// Tells the formats apart by how their files begin.

#include "io/readers.hpp"
#include "io/text.hpp"

#include <fmt/format.h>

#include <array>

namespace edgeprob::detail {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::size_t head_bytes = 1U << 14U;

/// Without the comments of any format at its start.
std::string_view after_comments(std::string_view text) {
  for (text = trimmed(text); !text.empty(); text = trimmed(text)) {
    if (text.starts_with("/*") && text.find("*/") != npos) {
      text.remove_prefix(text.find("*/") + 2);
    } else if (text.starts_with("//") || text[0] == '#' || text[0] == '%') {
      take_line(text);
    } else {
      break;
    }
  }
  return text;
}

bool is_gml(std::string_view head) {
  if (!head.starts_with("graph") && !head.starts_with("creator") && !head.starts_with("version"))
    return false;
  for (std::size_t at = head.find("graph"); at != npos; at = head.find("graph", at + 1)) {
    if (trimmed(head.substr(at + 5)).starts_with('[')) return true;
  }
  return false;
}

bool is_dot(std::string_view head) {
  const std::size_t brace = head.find('{');
  if (brace == npos || head.substr(brace).starts_with("{'")) return false;
  std::string_view heading = head.substr(0, brace);
  std::string_view word = take_word(heading);
  if (word == "strict") word = take_word(heading);
  return is_one_of(word, {"graph", "digraph"}) && take_quotable(heading) && after_comments(heading).empty();
}

/// "# vertex" lines, each above lines of a neighbour and perhaps a weight. Comments between the parts of a
/// list of numbers are words, where these names would be numbers too.
bool is_lgl(std::string_view head) {
  std::size_t groups = 0;
  bool numbered = true;
  bool follows_vertex = false;
  for (head = head.substr(0, head.find_last_of("\r\n")); !head.empty();) {
    const std::vector<std::string_view> words = words_of(take_line(head));
    if (words.empty()) continue;
    const bool is_vertex = words[0] == "#";
    if (is_vertex ? words.size() != 2 : words.size() > 2 || (groups == 0 && !follows_vertex)) return false;
    if (is_vertex) numbered = parse_count(words[1]).has_value();
    if (!is_vertex && (words.size() == 2 ? !parse_number(words[1]) : words[0].find_first_of(",;|") != npos))
      return false;
    if (!is_vertex && !numbered && parse_count(words[0])) return false;
    groups += static_cast<std::size_t>(follows_vertex && !is_vertex);
    follows_vertex = is_vertex;
  }
  return groups > 1;
}

/// A vertex and its degree, and then a line for each neighbour, with a dictionary.
bool is_multiline_adjlist(std::string_view head) {
  const auto second_cell = [](std::string_view line) {
    return trimmed(line.substr(std::min(line.size(), line.find_first_of(" \t,;|") + 1)));
  };
  std::optional<std::uint64_t> degree = 0;
  while (degree == 0U) degree = parse_count(second_cell(take_line(head)));
  const std::string_view data = second_cell(take_line(head));
  return degree && data.starts_with('{') && data.ends_with('}');
}

bool is_dimacs(std::string_view head) {
  std::vector<std::string_view> words = {"c"};
  while (!head.empty() && (words.empty() || words[0] == "c")) words = words_of(take_line(head));
  return words.size() == 4 && words[0] == "p" && !parse_number(words[1]) && parse_count(words[2]) &&
         parse_count(words[3]);
}

/// The text formats that are not read, and that the table reader might take for a list.
std::optional<std::string_view> foreign_text(const source& in, std::string_view text, std::string_view head) {
  using sign = std::pair<std::string_view, std::string_view>;
  static constexpr auto starts = std::to_array<sign>({{"nodedef>", "a GDF file"},
                                                      {"leda.graph", "a LEDA file"},
                                                      {"(tlp ", "a Tulip file"},
                                                      {"*node data", "a VNA file"},
                                                      {"*tie data", "a VNA file"},
                                                      {">>graph6<<", "a graph6 file"},
                                                      {">>sparse6<<", "a sparse6 file"},
                                                      {"<html", "a web page"},
                                                      {"version https://git-lfs", "a Git LFS pointer"}});
  static constexpr auto extensions = std::to_array<sign>(
      {{".lgl", "an LGL file"}, {".tgf", "a TGF file"}, {".g6", "a graph6 file"}, {".s6", "a sparse6 file"}});
  for (const auto& [start, kind] : starts)
    if (head.starts_with(start)) return kind;
  const std::string name = lower_case(in.name);
  for (const auto& [extension, kind] : extensions)
    if (name.ends_with(extension) || name.ends_with(std::string(extension) + ".gz")) return kind;
  if ((head.starts_with('{') && text.ends_with('}')) ||
      (head.starts_with('[') && text.ends_with(']') && head.find("{\"") != npos))
    return "JSON";
  if (std::string_view rest = head; take_word(rest) == "dl" && rest.find("data:") != npos)
    return "a UCINET file";
  if (is_lgl(in.text.substr(0, head_bytes))) return "an LGL file";
  if (is_multiline_adjlist(head)) return "a multiline adjacency list of NetworkX";
  if (is_dimacs(head)) return "a DIMACS file";
  return std::nullopt;
}

constexpr std::string_view export_it = "export the network as GraphML or CSV";

[[noreturn]] void refuse(const source& in, std::string_view kind, std::string_view advice = export_it) {
  in.fail(fmt::format("this is {}, which is not read; {}", kind, advice));
}

}  // namespace

void refuse_binary(const source& in) {
  using namespace std::string_view_literals;
  struct signature {
    std::size_t offset;
    std::string_view bytes;
    std::string_view kind;
    std::string_view advice = export_it;
  };
  constexpr std::string_view unpack_it = "unpack it";
  static constexpr auto signatures = std::to_array<signature>({
      {0, "PK\x03\x04", "a zip archive or a workbook", "unpack it, or save the sheet as CSV"},
      {0, "\xd0\xcf\x11\xe0", "an Excel workbook", "save the sheet as CSV"},
      {4, "1AY&SY", "a bzip2 file", unpack_it},
      {1, "7zXZ\0"sv, "an xz file", unpack_it},
      {0, "\x28\xb5\x2f\xfd", "a Zstandard file", unpack_it},
      {0, "7z\xbc\xaf", "a 7z archive", unpack_it},
      {0, "Rar!\x1a", "a RAR archive", unpack_it},
      {257, "ustar\0"sv, "a tar archive", unpack_it},
      {257, "ustar  \0"sv, "a tar archive", unpack_it},
      {0, "MATLAB 5.0 MAT", "a MATLAB file", "save the matrix with writematrix or as Matrix Market"},
      {0, "MATLAB 7.3 MAT", "a MATLAB file", "save the matrix with writematrix or as Matrix Market"},
      {0, "\x89HDF", "an HDF5 file"},
      {0, "PAR1\x15", "a Parquet file"},
      {0, "ARROW1\0"sv, "an Arrow or Feather file"},
      {0, "SQLite format 3\0"sv, "an SQLite database"},
      {0, "X\n\0\0\0"sv, "an RDS file of R"},
      {4, "\nX\n\0\0\0"sv, "an RData file of R"},
      {0, "\x80\x02", "a Python pickle"},
      {0, "\x80\x03", "a Python pickle"},
      {0, "\x80\x04\x95", "a Python pickle"},
      {0, "\x80\x05\x95", "a Python pickle"},
      {0, "\xe2\x9b\xbe gt", "a file of graph-tool"},
      {0, "%PDF-", "a PDF document"},
  });
  for (const signature& each : signatures) {
    if (in.text.substr(std::min(each.offset, in.text.size())).starts_with(each.bytes))
      refuse(in, each.kind, each.advice);
  }
}

std::optional<file_format> format_of_content(const source& in) {
  if (in.text.starts_with(npy_signature)) return file_format::npy;
  std::string_view text = trimmed(in.text);
  if (text.starts_with('%')) {
    std::string_view rest = text;
    const std::string banner = lower_case(take_line(rest));
    const auto words =
        words_of(std::string_view(banner).substr(std::min(banner.size(), banner.find_first_not_of('%'))));
    if (!words.empty() && words[0] == "matrixmarket") return file_format::mtx;
    if (!words.empty() && words.size() <= 3 && is_one_of(words[0], {"sym", "asym", "bip"}))
      return file_format::konect;
  }

  text = after_comments(text);
  const std::string head = lower_case(text.substr(0, head_bytes));
  if (head.starts_with("<?xml") || head.starts_with("<!") || head.starts_with("<graphml") ||
      head.starts_with("<gexf")) {
    const auto opening = [&](const std::string& root) {
      return std::min(head.find('<' + root), head.find(':' + root));
    };
    if (opening("graphml") == opening("gexf")) refuse(in, "XML of another kind than GraphML or GEXF");
    return opening("graphml") < opening("gexf") ? file_format::graphml : file_format::gexf;
  }
  if (head.starts_with("*vertices") || head.starts_with("*network") || head.find("\n*vertices ") != npos)
    return file_format::pajek;
  if (is_dot(head)) return file_format::dot;
  if (is_gml(head)) return file_format::gml;
  if (const auto kind = foreign_text(in, text, head)) refuse(in, *kind);
  return std::nullopt;
}

}  // namespace edgeprob::detail
