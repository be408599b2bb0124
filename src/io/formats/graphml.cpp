// GraphML, with yEd's labels.

#include "io/columns.hpp"
#include "io/formats/xml.hpp"
#include "io/readers.hpp"
#include "io/text.hpp"

#include <fmt/format.h>

namespace edgeprob::detail {
namespace {

void gather(const xml_file& file, pugi::xml_node graph, std::size_t depth, graph_elements& found) {
  file.check_depth(graph, depth);
  for (pugi::xml_node child = graph.first_child(); child; child = child.next_sibling()) {
    const std::string_view name = local_name(child);
    if (name == "hyperedge") file.fail(child, "a hyperedge joins no single pair, so it cannot be read");
    if (name != "node" && name != "edge") continue;
    (name == "node" ? found.nodes : found.edges).push_back(child);
    for_each_named(child, "graph", [&](pugi::xml_node inner) { gather(file, inner, depth + 1, found); });
  }
}

graph_elements elements_of(const xml_file& file) {
  graph_elements found;
  gather(file, file.graph(), 1, found);
  return found;
}

bool is_key_for(pugi::xml_node key, std::string_view domain) {
  return is_one_of(key.attribute("for").as_string("all"), {domain, "all"});
}

/// Empty for yEd's drawing instructions.
std::string_view name_of_key(pugi::xml_node key) {
  return key.attribute("yfiles.type") ? ""
                                      : key.attribute("attr.name").as_string(key.attribute("id").value());
}

declared_attributes keys_for(const xml_file& file, std::string_view domain) {
  declared_attributes keys;
  for_each_named(file.root(), "key", [&](pugi::xml_node key) {
    if (!is_key_for(key, domain)) return;
    keys.declare(key.attribute("id").value(), name_of_key(key), key.attribute("attr.type").value(),
                 child_named(key, "default"));
  });
  return keys;
}

void read_data(pugi::xml_node element, declared_attributes& keys,
               const declared_attributes::receiver& receive) {
  for_each_named(element, "data", [&](pugi::xml_node data) {
    keys.give(data.attribute("key").value(), text_in(data), receive);
  });
  keys.finish_element(receive);
}

std::string drawn_label(pugi::xml_node node) {
  std::string label;
  const auto has_text = [&](pugi::xml_node element) {
    const std::string_view name = local_name(element);
    if (name == "NodeLabel" || name == "Label.Text") label = trimmed(text_in(element));
    if (name == "Label") label = element.attribute("Text").value();
    return !label.empty();
  };
  for_each_named(node, "data", [&](pugi::xml_node data) {
    if (label.empty()) data.find_node(has_text);
  });
  return label;
}

/// Declares the added attributes of vertices or edges, in place of any that they replace.
class key_editor : xml_editor {
 public:
  key_editor(xml_file& file, std::string domain, const std::function<bool(std::string_view)>& is_replaced)
      : xml_editor(file, std::move(domain)) {
    for_each_named(file.root(), "key", [&](pugi::xml_node key) {
      const bool replaced = is_key_for(key, domain_) && is_replaced(name_of_key(key));
      if (replaced) stale_.insert(key.attribute("id").value());
      if (replaced && key.attribute("for").value() == domain_) return remove_element(key);
      taken_.insert(key.attribute("id").value());
    });
  }

  void declare(std::string_view name, value_type type) {
    const pugi::xml_node first_content = file_.root().find_child([](pugi::xml_node child) {
      return is_one_of(local_name(child), {"graph", "data"});
    });
    pugi::xml_node key = add_element(file_.root(), "key", first_content);
    add_attribute(key, "id", new_id(name));
    add_attribute(key, "for", domain_.c_str());
    add_attribute(key, "attr.name", std::string(name).c_str());
    add_attribute(key, "attr.type", std::string(xml_type(type)).c_str());
  }

  void clear(pugi::xml_node element) const {
    for_each_named(element, "data", [&](pugi::xml_node data) {
      if (stale_.contains(data.attribute("key").value())) remove_element(data);
    });
  }

  void set(pugi::xml_node element, std::size_t declared, const std::string& value) const {
    pugi::xml_node data = add_element(element, "data", child_named(element, "graph"));
    add_attribute(data, "key", ids_[declared].c_str());
    if (!data.text().set(value.c_str())) throw std::bad_alloc();
  }
};

}  // namespace

void read_graphml(document_builder& out) {
  const xml_file file(out.in, "graphml", false);
  const graph_elements elements = elements_of(file);
  out.doc.origin = out.in;

  declared_attributes keys = keys_for(file, "graph");
  read_data(file.graph(), keys, [&](std::string_view name, std::string_view value, value_type type) {
    if (out.keeps()) out.doc.graph_attributes.set(0, out.doc.graph_attributes.key(name), value, type);
  });

  keys = keys_for(file, "node");
  for (const pugi::xml_node node : elements.nodes) {
    const vertex_id v = out.declare(file.required(node, "id"), file.place(node));
    read_data(node, keys, [&](std::string_view name, std::string_view value, value_type type) {
      out.attribute(v, name, value, type);
    });
    if (!out.has_label(v)) out.label(v, drawn_label(node));
  }

  keys = keys_for(file, "edge");
  const declared_attributes::receiver receive = [&](std::string_view name, std::string_view value,
                                                    value_type type) { out.attribute(name, value, type); };
  pugi::xml_node graph;
  bool usually = false;  // whether the edges of that graph are directed
  for (const pugi::xml_node edge : elements.edges) {
    const char* const place = file.place(edge);
    const vertex_id u = out.declared(file.required(edge, "source"), place);
    const vertex_id v = out.declared(file.required(edge, "target"), place);
    if (out.keeps() && edge.attribute("id"))
      out.attribute("id", edge.attribute("id").value(), value_type::text);
    read_data(edge, keys, receive);
    if (std::exchange(graph, edge.parent()) != edge.parent()) {
      usually = std::string_view(graph.attribute("edgedefault").value()) == "directed";
    }
    out.add_attributed(u, v, edge.attribute("directed").as_bool(usually), place);
  }
}

void annotate_graphml(output_file& out, const annotated& what) {
  xml_file file(what.doc.origin, "graphml", true);
  annotate_elements<key_editor>(out, what, file, elements_of(file));
}

void write_graphml(output_file& out, const annotated& what) {
  const document& doc = what.doc;
  const bool edge_ids = has_edge_ids(doc);
  const columns of_graph(what, columns::owner::graph, {});
  const columns of_vertices(what, columns::owner::vertex, {"label"});
  const columns of_edges(what, columns::owner::edge, {},
                         edge_ids ? std::vector<std::string_view>{"id"} : std::vector<std::string_view>());
  const auto escaped = [&](std::string_view text) { return xml_escaped(out, text); };
  std::vector<std::string> ids(doc.ids.size());
  std::transform(doc.ids.begin(), doc.ids.end(), ids.begin(), escaped);

  std::string head =
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<graphml "
      "xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n";
  const auto declare = [&](std::string_view id, std::string_view domain, const columns::column& column) {
    head += fmt::format("  <key id=\"{}\" for=\"{}\" attr.name=\"{}\" attr.type=\"{}\"/>\n", id, domain,
                        escaped(column.name), xml_type(column.type));
  };
  const auto declare_all = [&](std::string_view domain, const columns& attributes) {
    for (std::size_t i = 0; i < attributes.all().size(); ++i)
      declare(fmt::format("{}{}", domain[0], i), domain, attributes.all()[i]);
  };
  const auto append_data = [&](std::string& text, char domain, const columns& attributes, std::size_t row) {
    attributes.for_each_value(row, [&](std::size_t position, std::string_view value) {
      fmt::format_to(std::back_inserter(text), "<data key=\"{}{}\">{}</data>", domain, position,
                     escaped(value));
    });
  };
  if (std::any_of(doc.labels.begin(), doc.labels.end(),
                  [](const std::string& label) { return !label.empty(); })) {
    declare("label", "node", {"label", value_type::text});
  }
  declare_all("graph", of_graph);
  declare_all("node", of_vertices);
  declare_all("edge", of_edges);
  head += fmt::format("  <graph edgedefault=\"{}\">", doc.directed ? "directed" : "undirected");
  append_data(head, 'g', of_graph, 0);
  out.write(head += '\n');

  write_each(out, ids.size(), what.options, [&](std::string& text, std::size_t v) {
    text += fmt::format("    <node id=\"{}\">", ids[v]);
    if (!doc.label(v).empty()) text += fmt::format("<data key=\"label\">{}</data>", escaped(doc.labels[v]));
    append_data(text, 'n', of_vertices, v);
    text += "</node>\n";
  });
  write_each(out, doc.entries.size(), what.options, [&](std::string& text, std::size_t i) {
    const entry& edge = doc.entries[i];
    text += "    <edge";
    if (edge_ids)
      text += fmt::format(" id=\"{}\"", escaped(value_in(doc.edge_attributes, i, "id").value_or("")));
    fmt::format_to(std::back_inserter(text), R"( source="{}" target="{}"{}>)", ids[edge.u], ids[edge.v],
                   edge.directed == doc.directed ? "" : " directed=\"false\"");
    append_data(text, 'e', of_edges, i);
    text += "</edge>\n";
  });
  out.write("  </graph>\n</graphml>\n");
}

}  // namespace edgeprob::detail
