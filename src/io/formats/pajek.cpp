// Pajek's networks and projects: sections that each begin with a line such as *Vertices or *Arcs.

#include "io/readers.hpp"
#include "io/text.hpp"
#include "io/writers.hpp"

#include <fmt/format.h>

namespace edgeprob::detail {
namespace {

class pajek_reader {
 public:
  explicit pajek_reader(document_builder& out) : out_(out), in_(out.in), rest_(in_.text) {}

  void read() {
    skip_title();
    bool in_network = true;
    bool has_edge_section = false;
    while (!rest_.empty()) {
      std::string_view heading = take_content_line(rest_, "%#");
      if (heading.empty()) break;
      const char* const place = heading.data();
      const std::string kind = lower_case(take_word(heading));
      if (is_one_of(kind, {"*partition", "*vector", "*permutation", "*cluster", "*hierarchy"}))
        in_network = false;
      if (kind == "*network") in_network = true;

      if (!in_network || is_one_of(kind, {"*network", "*description"})) {
        while (!take_row().empty()) {
        }
      } else if (kind == "*vertices") {
        read_vertices(heading, place);
      } else {
        read_edge_section(kind, heading, place);
        has_edge_section = true;
      }
    }
    if (!has_edge_section) in_.fail(in_.end(), "the file ends before any *Edges, *Arcs or *Matrix section");
  }

 private:
  /// Whatever comes before the first section.
  void skip_title() {
    for (std::string_view ahead = rest_; !ahead.empty(); rest_ = ahead) {
      const std::string_view line = trimmed(take_line(ahead));
      if (line.size() > 1 && line[0] == '*' && is_letter(line[1])) return;
    }
    in_.fail(in_.text.data(),
             say("expected a Pajek section such as *Vertices; {} names another format", option("format")));
  }

  /// The next line of the section; empty at its end.
  std::string_view take_row() {
    const std::string_view before = rest_;
    const std::string_view line = take_content_line(rest_, "%#");
    if (!line.starts_with('*')) return line;
    rest_ = before;
    return {};
  }

  std::string take_text(std::string_view& line) const {
    const char* const place = line.data();
    std::string_view rest = line;
    if (const auto text = take_quotable(rest)) {
      line = rest;
      return without_entities(*text);
    }
    // Pajek itself has no escapes, so a label may end in a backslash.
    line = trimmed(line);
    const std::size_t end = line.find('"', 1);
    if (end == std::string_view::npos) in_.fail(place, "a quote is not closed");
    std::string text(line.substr(1, end - 1));
    line.remove_prefix(end + 1);
    return text;
  }

  /// Takes the next word off the line if it is a number.
  static std::string_view take_number(std::string_view& line) {
    std::string_view rest = line;
    const std::string_view word = take_word(rest);
    if (!parse_number(word)) return {};
    line = rest;
    return word;
  }

  /// Pairs such as "ic Red", a shape, and times such as [5-10].
  template <class Note>
  void read_parameters(std::string_view line, const Note& note) const {
    while (!(line = trimmed(line)).empty()) {
      if (line.starts_with('[')) {
        const std::size_t end = std::min(line.find(']'), line.size() - 1) + 1;
        note("time", line.substr(0, end));
        line.remove_prefix(end);
      } else if (const std::string name = take_text(line);
                 is_one_of(name, {"ellipse", "box", "diamond", "triangle", "cross", "empty", "house", "man",
                                  "woman"})) {
        note("shape", name);
      } else if (const std::string value = take_text(line); !name.empty() && !value.empty()) {
        note(name, value);
      }
    }
  }

  void read_vertices(std::string_view heading, const char* place) {
    if (count_ > 0) in_.fail(place, "the file holds more than one network; save each in a file of its own");
    count_ = parse_count(take_word(heading)).value_or(0);
    first_mode_ = parse_count(take_word(heading)).value_or(0);
    if (count_ == 0 || first_mode_ > count_)
      in_.fail(place, "expected the number of vertices after *Vertices");

    std::string_view line = take_row();
    if (std::string_view ahead = line; take_word(ahead) == "0") first_number_ = 0;  // as some exporters count
    out_.declare_numbered(count_, first_number_, place);
    std::vector<bool> described(count_);
    for (; !line.empty(); line = take_row()) {
      const vertex_id v = take_vertex(line);
      if (described[v])
        in_.fail(line.data(), fmt::format("the vertex {} is declared twice", v + first_number_));
      described[v] = true;
      out_.label(v, take_text(line));
      for (const std::string_view axis : {"x", "y", "z"}) {
        if (const std::string_view value = take_number(line); !value.empty()) out_.attribute(v, axis, value);
      }
      read_parameters(line, [&](std::string_view name, std::string_view value) {
        if (lower_case(name) != "label") out_.attribute(v, name, value);
      });
    }
    for (vertex_id v = 0; first_mode_ > 0 && v < count_; ++v) {
      out_.attribute(v, "mode", v < first_mode_ ? "1" : "2");
      if (first_mode_ < count_) out_.put_on(v < first_mode_ ? side::first : side::second, v);
    }
  }

  vertex_id take_vertex(std::string_view& line) const {
    std::string_view word = take_word(line);
    if (word.starts_with('-')) word.remove_prefix(1);  // in a list, this only asks for a dotted line
    return out_.numbered(word, first_number_, count_, word.data());
  }

  void read_edge_section(std::string_view kind, std::string_view heading, const char* place) {
    if (!is_one_of(kind, {"*arcs", "*edges", "*arcslist", "*edgeslist", "*matrix"})) {
      in_.fail(place, fmt::format("the section {} is not one of Pajek's", cited(kind)));
    }
    if (count_ == 0) in_.fail(place, "expected *Vertices before the edges");
    std::string relation;
    if (heading = trimmed(heading); heading.starts_with(':')) {
      heading.remove_prefix(1);
      relation = take_word(heading);
      if (const std::string name = take_text(heading); !name.empty()) relation = name;
    }
    if (kind == "*matrix") return read_matrix(relation);

    const bool directed = kind.starts_with("*arcs");
    for (std::string_view line; !(line = take_row()).empty();) {
      out_.may_be_triangle = false;
      const char* const row = line.data();
      std::string_view own_relation = relation;
      if (std::string_view rest = line, word = take_word(rest); word.ends_with(':')) {
        own_relation = word.substr(0, word.size() - 1);
        line = rest;
      }
      const vertex_id u = take_vertex(line);
      if (kind.ends_with("list")) {
        while (!line.empty()) add(u, take_vertex(line), directed, own_relation, row);
        continue;
      }
      const vertex_id v = take_vertex(line);
      if (!line.empty()) read_edge_values(line);
      add(u, v, directed, own_relation, row);
    }
  }

  void read_edge_values(std::string_view line) {
    line = trimmed(line);
    std::string_view ahead = line;
    if (is_missing(take_word(ahead)) || (!is_letter(line.front()) && line.front() != '['))
      out_.attribute("weight", take_word(line));
    read_parameters(line, [&](std::string_view name, std::string_view value) {
      out_.attribute(name == "w" ? "width" : name, value);
    });
  }

  /// Of a two-mode network, the rows are one mode and the columns the other.
  void read_matrix(std::string_view relation) {
    const std::size_t rows = first_mode_ > 0 ? first_mode_ : count_;
    out_.may_be_triangle = out_.doc.entries.empty() || out_.may_be_triangle;
    std::string_view line;
    for (vertex_id u = 0; u < rows; ++u) {
      for (vertex_id v = first_mode_; v < count_; ++v) {
        if (line.empty()) line = take_row();
        const std::string_view word = take_word(line);
        const auto weight = parse_number(word);
        if (!weight && (is_left_blank(word) || !is_missing(word))) {
          in_.fail(word.empty() ? rest_.data() : word.data(),
                   fmt::format("expected {} numbers in row {} of the matrix", count_ - first_mode_, u + 1));
        }
        if (weight == 0) continue;
        out_.attribute("weight", word);
        add(u, v, first_mode_ == 0, relation, word.data());
      }
    }
    if (line.empty()) line = take_row();
    if (!line.empty()) in_.fail(line.data(), "the matrix has more numbers than the vertices need");
  }

  void add(vertex_id u, vertex_id v, bool directed, std::string_view relation, const char* place) {
    if (!relation.empty()) out_.attribute("relation", relation);
    out_.add_attributed(u, v, directed, place);
  }

  document_builder& out_;
  const source& in_;
  std::string_view rest_;
  std::size_t count_ = 0;
  std::size_t first_mode_ = 0;
  std::size_t first_number_ = 1;
};

/// A label is one line between quotes, and its only escapes are character references.
std::string pajek_label(std::string_view name) {
  const bool has_entities = without_entities(name) != name;
  std::string label = "\"";
  for (const char c : name) {
    if (c == '"' || c == '\\' || is_line_end(c) || (c == '&' && has_entities)) {
      label += fmt::format("&#{};", static_cast<int>(c));
    } else {
      label += c;
    }
  }
  return label += '"';
}

}  // namespace

void read_pajek(document_builder& out) { pajek_reader(out).read(); }

void write_pajek(output_file& out, const annotated& what) {
  const std::vector<std::string>& names = what.net.names;
  const std::vector<entry>& edges = what.doc.entries;
  const pair_domain& domain = what.net.graph.domain();
  out.write(fmt::format("*Vertices {}{}\n", names.size(),
                        domain.is_bipartite() ? fmt::format(" {}", domain.rows()) : ""));
  write_each(out, names.size(), what.options, [&](std::string& text, std::size_t v) {
    fmt::format_to(std::back_inserter(text), "{} {}\n", v + 1, pajek_label(names[v]));
  });
  out.write(domain.is_directed() ? "*Arcs\n" : "*Edges\n");
  write_each(out, edges.size(), what.options, [&](std::string& text, std::size_t i) {
    fmt::format_to(std::back_inserter(text), "{} {}{}\n", edges[i].u + 1, edges[i].v + 1,
                   what.weight_word(i));
  });
}

}  // namespace edgeprob::detail
