// Graphviz's DOT language, parsed by its own library, cgraph.

#include "io/columns.hpp"
#include "io/formats/dot_text.hpp"
#include "io/readers.hpp"
#include "io/text.hpp"
#include "support/memory.hpp"
#include "support/monitor.hpp"

#include <fmt/format.h>
#include <graphviz/cgraph.h>
#include <boost/locale/encoding_utf.hpp>

#include <mutex>

namespace edgeprob::detail {
namespace {

/// What cgraph reads from. Nothing may be thrown through its C, so after a stop request the text ends early,
/// outside any string or comment.
struct dot_input {
  std::string_view text;
  std::stop_token stop;
  std::size_t position = 0;

  std::size_t read(char* buffer, std::size_t size) {
    if (stop.stop_requested()) {
      std::size_t end = 0;
      while (end < position) end += std::max<std::size_t>(1, length_of_dot_literal(text.substr(end)));
      text = text.substr(0, end);
      stop = {};
    }
    const std::size_t count = text.copy(buffer, size, position);
    position += count;
    return count;
  }
};

struct dot_output {
  std::string text;
  std::stop_token stop;
};

/// Before Graphviz 13, which has no agreadline, the count of lines runs on from one file to the next.
void restart_lines_at([[maybe_unused]] auto line) {
  if constexpr (requires { agreadline(line); }) agreadline(line);
}

/// cgraph keeps its parser's state in globals, so only one of these exists at a time.
class dot_graph {
 public:
  dot_graph(const source& in, const std::stop_token& stop) : stop_(stop), lock_(mutex_) {
    const dot_text prepared = prepared_dot(in);
    dot_input rest{prepared.graph, stop};
    complaints_.clear();
    const agusererrf usual_handler =
        agseterrf([](char* text) { return static_cast<int>((complaints_ += text).empty()); });
    restart_lines_at(1);
    agreseterrors();
    graph_.reset(agread(&rest, &discipline()));
    const bool failed = !graph_ || agreseterrors() > AGWARN;
    while (Agraph_t* const leftover = agread(&rest, &discipline())) agclose(leftover);  // empties the lexer
    agseterrf(usual_handler);
    check_stop();
    complaints_ = swap_percent(complaints_);
    std::string_view complaint = complaints_;
    constexpr std::string_view mark = "Error: ";  // any warnings come before it
    if (const std::size_t at = complaint.find(mark); at != std::string_view::npos)
      complaint.remove_prefix(at + mark.size());
    if (failed) in.fail(fmt::format("not valid DOT: {}", cited(take_line(complaint))));

    for (Agnode_t* node = agfstnode(get()); node != nullptr; node = agnxtnode(get(), node)) {
      check_stop();
      nodes.push_back(node);
      for (Agedge_t* edge = agfstout(get(), node); edge != nullptr; edge = agnxtout(get(), edge))
        edges.push_back(edge);
    }
    std::sort(edges.begin(), edges.end(), [](Agedge_t* a, Agedge_t* b) { return AGSEQ(a) < AGSEQ(b); });
  }

  Agraph_t* get() const { return graph_.get(); }
  void check_stop() const { monitor(stop_, {}).check(); }

  std::vector<Agsym_t*> attributes(int kind) const {
    std::vector<Agsym_t*> all;
    for (Agsym_t* each = nullptr; (each = agnxtattr(get(), kind, each)) != nullptr;) all.push_back(each);
    return all;
  }

  Agsym_t* declare(int kind, std::string name) const {
    std::string nothing;
    return agattr(get(), kind, name.data(), nothing.data());
  }

  std::string text() const {
    dot_output written{{}, stop_};
    agwrite(get(), &written);
    check_stop();
    return swap_percent(std::move(written.text));
  }

  std::vector<Agnode_t*> nodes;
  std::vector<Agedge_t*> edges;  ///< In the order of the file.

 private:
  static Agdisc_t& discipline() {
    static Agiodisc_t io = {[](void* channel, char* buffer, int size) {
                              return static_cast<int>(static_cast<dot_input*>(channel)->read(buffer, size));
                            },
                            [](void* channel, const char* text) {
                              auto& out = *static_cast<dot_output*>(channel);
                              out.text += text;
                              return out.stop.stop_requested() ? EOF : 1;
                            },
                            [](void* /*channel*/) { return 0; }};
    static Agdisc_t with_strings = [] {
      Agdisc_t usual = AgDefaultDisc;
      usual.io = &io;
      return usual;
    }();
    return with_strings;
  }

  static inline std::mutex mutex_;
  static inline std::string complaints_;

  std::stop_token stop_;
  std::scoped_lock<std::mutex> lock_;
  std::unique_ptr<Agraph_t, int (*)(Agraph_t*)> graph_{nullptr, agclose};
};

/// What Graphviz draws for a label.
std::string drawn_text(std::string_view label, std::string_view id) {
  std::string text;
  for (std::size_t i = 0; i < label.size(); ++i) {
    if (label[i] != '\\' || i + 1 == label.size()) {
      text += label[i];
    } else if (const char code = label[++i]; code == 'N') {
      text += id;
    } else {
      text += code == 'n' || code == 'l' || code == 'r' ? '\n' : code;
    }
  }
  return without_entities(text);
}

/// A label that Graphviz draws as this text.
std::string label_for(std::string_view text) {
  const bool has_entities = without_entities(text) != text;
  std::string label;
  for (const char c : text) {
    label += c == '\\' ? "\\\\" : c == '\n' ? "\\n" : c == '&' && has_entities ? "&amp;" : std::string(1, c);
  }
  return label;
}

/// The only escape in a string is \", so a backslash before a quote or a line end is doubled.
std::string with_safe_backslashes(std::string_view text) {
  std::string safe;
  std::size_t run = 0;
  for (const char c : text) {
    if ((c == '"' || c == '\n') && run % 2 == 1) safe += '\\';
    run = c == '\\' ? run + 1 : 0;
    safe += c;
  }
  return safe.append(run % 2, '\\');
}

std::string dot_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : with_safe_backslashes(text)) (quoted += c == '"' ? "\\" : "") += c;
  return quoted += '"';
}

void append_attributes(std::string& text, std::string items, const columns& attributes, std::size_t row) {
  attributes.for_each_value(row, [&](std::size_t position, std::string_view value) {
    const std::string& name = attributes.all()[position].name;
    items += fmt::format("{}{}={}", items.empty() ? "" : ", ", dot_string(name),
                         dot_string(name == "label" ? label_for(value) : value));
  });
  text += items.empty() ? ";\n" : fmt::format(" [{}];\n", items);
}

}  // namespace

void read_dot(document_builder& out) {
  const dot_graph graph(out.in, out.options.stop);
  out.doc.origin = out.in;
  const char* const charset = agget(graph.get(), std::string("charset").data());
  const bool latin = charset != nullptr && !out.options.encoding &&
                     is_one_of(simplified(charset), {"latin1", "l1", "iso88591"});
  const auto utf8 = [&](const char* parsed) {
    std::string text = swap_percent(parsed);
    if (!latin) return text;
    const auto* const bytes = reinterpret_cast<const unsigned char*>(text.data());
    return boost::locale::conv::utf_to_utf<char>(std::u32string(bytes, bytes + text.size()));
  };
  const auto for_each_value = [&](void* object, const std::vector<Agsym_t*>& attributes, const auto& visit) {
    for (Agsym_t* const attribute : attributes) {
      char* const value = agxget(object, attribute);
      if (*value == '\0') continue;
      const std::string name = utf8(attribute->name);
      if (name != "label") {
        visit(name, utf8(value));
      } else if (aghtmlstr(value) != 0) {
        visit("html_label", utf8(value));
      } else {
        visit(name, drawn_text(utf8(value), AGTYPE(object) == AGNODE ? utf8(agnameof(object)) : ""));
      }
    }
  };

  for_each_value(graph.get(), graph.attributes(AGRAPH), [&](std::string_view name, std::string_view value) {
    if (out.keeps()) out.doc.graph_attributes.set(0, out.doc.graph_attributes.key(name), value);
  });
  std::vector<Agsym_t*> attributes = graph.attributes(AGNODE);
  std::vector<vertex_id> vertex_of(graph.nodes.empty() ? 0 : AGSEQ(graph.nodes.back()) + 1);
  for (Agnode_t* const node : graph.nodes) {
    const vertex_id v = vertex_of[AGSEQ(node)] = out.declare(utf8(agnameof(node)), nullptr);
    for_each_value(node, attributes,
                   [&](std::string_view name, std::string_view value) { out.attribute(v, name, value); });
  }
  attributes = graph.attributes(AGEDGE);
  for (Agedge_t* const edge : graph.edges) {
    bool directed = agisdirected(graph.get()) != 0;
    for_each_value(edge, attributes, [&](std::string_view name, std::string_view value) {
      if (directed && name == "dir" && value == "none") {
        directed = false;
      } else if (name == "weight" && out.options.weight != name && !is_missing(value)) {
        out.keep_idle_weight(value);  // a hint for the layout
      } else {
        out.attribute(name, value);
      }
    });
    out.add_attributed(vertex_of[AGSEQ(agtail(edge))], vertex_of[AGSEQ(aghead(edge))], directed, nullptr);
  }
}

void annotate_dot(output_file& out, const annotated& what) {
  const dot_graph graph(what.doc.origin, what.options.stop);
  constexpr std::size_t value_bytes = 160;  // in cgraph's dictionary of strings, and in the text
  require_memory(graph.edges.size() * what.quantities.size() * value_bytes, "writing " + out.path().string());
  const auto set = [](void* object, Agsym_t* attribute, std::string value) {
    agxset(object, attribute, swap_percent(std::move(value)).data());
  };
  for (std::size_t v = 0; v < graph.nodes.size(); ++v) {
    for (const attribute_table::cell& cell : what.added.row(v)) {
      set(graph.nodes[v], graph.declare(AGNODE, what.added.names()[cell.key]),
          with_safe_backslashes(what.added.value(cell)));
    }
  }
  for (Agsym_t* const attribute : graph.attributes(AGEDGE)) {
    if (!what.replaces(attribute->name)) continue;
    graph.declare(AGEDGE, attribute->name);
    for (Agedge_t* const edge : graph.edges) set(edge, attribute, "");
  }
  for (std::size_t q = 0; q < what.quantities.size(); ++q) {
    Agsym_t* const attribute = graph.declare(AGEDGE, std::string(name_of(what.quantities[q])));
    for (std::size_t i = 0; i < graph.edges.size(); ++i) {
      graph.check_stop();
      if (const auto values = what.values(i); !values.empty())
        set(graph.edges[i], attribute, number_text(values[q]));
    }
  }
  out.write(graph.text());
}

void write_dot(output_file& out, const annotated& what) {
  const document& doc = what.doc;
  const columns of_graph(what, columns::owner::graph, {"charset"});
  const columns of_vertices(what, columns::owner::vertex, {"label"});
  // DOT's own weight decides no edge, so one that does takes another of the usual names.
  const bool decides =
      std::ranges::any_of(doc.entries, [](const entry& e) { return e.state == pair_state::absent; });
  const columns of_edges(what, columns::owner::edge, {"key", "dir"}, {}, [&](std::string_view name) {
    return std::string(decides && name == "weight" ? "edge_weight" : name);
  });
  // cgraph keeps names that begin with % for itself. An id that has to change is kept as the label.
  std::vector<std::string> ids(doc.ids.size());
  std::transform(doc.ids.begin(), doc.ids.end(), ids.begin(), [](const std::string& id) {
    return dot_string(id.starts_with('%') ? '\\' + label_for(id) : label_for(id));
  });

  std::string head = doc.directed ? "digraph {\n" : "graph {\n";
  if (!of_graph.all().empty()) append_attributes(head += "  graph", "", of_graph, 0);
  out.write(head);
  write_each(out, ids.size(), what.options, [&](std::string& text, std::size_t v) {
    const std::string& label = doc.name(v);
    const std::string drawn = dot_string(label_for(label));
    const bool plain = drawn == ids[v] && label_for(label) == label;
    append_attributes((text += "  ") += ids[v], plain ? "" : "label=" + drawn, of_vertices, v);
  });
  write_each(out, doc.entries.size(), what.options, [&](std::string& text, std::size_t i) {
    const entry& edge = doc.entries[i];
    fmt::format_to(std::back_inserter(text), "  {} {} {}", ids[edge.u], doc.directed ? "->" : "--",
                   ids[edge.v]);
    append_attributes(text, edge.directed == doc.directed ? "" : "dir=none", of_edges, i);
  });
  out.write("}\n");
}

}  // namespace edgeprob::detail
