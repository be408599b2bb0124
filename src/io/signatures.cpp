// Tells the formats apart by how their files begin.

#include "io/readers.hpp"
#include "io/text.hpp"

#include <fmt/format.h>

namespace edgeprob::detail {
namespace {

constexpr auto npos = std::string_view::npos;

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

[[noreturn]] void refuse(const source& in, std::string_view kind) {
  in.fail(fmt::format("this is {}, which is not read; export the network as GraphML or CSV", kind));
}

}  // namespace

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
  const std::string head = lower_case(text.substr(0, 1U << 14U));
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
  if ((head.starts_with('{') && text.ends_with('}')) ||
      (head.starts_with('[') && text.ends_with(']') && head.find("{\"") != npos)) {
    refuse(in, "JSON");
  }
  if (head.starts_with("nodedef>")) refuse(in, "a GDF file");
  if (std::string_view rest = head; take_word(rest) == "dl" && rest.find("data:") != npos)
    refuse(in, "a UCINET file");
  return std::nullopt;
}

}  // namespace edgeprob::detail
