// Formats with a line for each vertex: NetworkX's adjacency lists and Cytoscape's SIF.

#include "io/readers.hpp"
#include "io/text.hpp"

namespace edgeprob::detail {
namespace {

/// The names on a line that are not empty. Neither format has quotes, but R writes them around each name.
std::vector<std::string_view> names_on(std::string_view line, char separator) {
  const std::string_view separators = separator == ' ' ? " \t" : std::string_view(&separator, 1);
  std::vector<std::string_view> names;
  while (!(line = trimmed(line)).empty()) {
    const std::size_t closing = line[0] == '"' ? line.find('"', 1) + 1 : 0;
    const std::size_t end = std::min(line.size(), line.find_first_of(separators, closing));
    std::string_view name = trimmed(line.substr(0, end));
    if (closing > 0 && closing == name.size()) name = name.substr(1, closing - 2);
    if (!name.empty()) names.push_back(name);
    line.remove_prefix(std::min(line.size(), end + 1));
  }
  return names;
}

}  // namespace

/// A line is a vertex and its neighbours, and # begins a comment anywhere.
void read_adjlist(document_builder& out) {
  for (std::string_view text = out.in.text; !text.empty();) {
    const std::string_view line = take_line(text);
    const auto names = names_on(line.substr(0, line.find('#')), out.options.separator.value_or(' '));
    if (names.empty()) continue;
    const vertex_id u = out.end(side::first, names[0], line.data());
    for (const std::string_view name : std::span(names).subspan(1)) {
      if (name == "{}" || name.starts_with("{'"))
        out.in.fail(line.data(),
                    "this is a multiline adjacency list or a list of edges, for it has attributes");
      out.add(u, out.end(side::second, name, line.data()), std::nullopt, false, line.data());
    }
  }
  out.order_numerically();
}

/// A line is a vertex alone, or a source, the kind of interaction, and targets. There are no comments.
void read_sif(document_builder& out) {
  const char separator = out.in.text.find('\t') == std::string_view::npos ? ' ' : '\t';
  for (std::string_view text = out.in.text; !text.empty();) {
    const std::string_view line = take_line(text);
    const auto names = names_on(line, separator);
    if (names.empty()) continue;
    if (names.size() == 2) out.in.fail(line.data(), "expected a source, an interaction and a target");
    const vertex_id u = out.end(side::first, names[0], line.data());
    for (std::size_t i = 2; i < names.size(); ++i) {
      out.attribute("interaction", names[1]);
      out.add_attributed(u, out.end(side::second, names[i], line.data()), false, line.data());
    }
  }
  out.order_numerically();
}

}  // namespace edgeprob::detail
