// Gephi's GEXF, versions 1.0 to 1.3. A dynamic graph is read as the union of its moments.

#include "io/columns.hpp"
#include "io/formats/xml.hpp"
#include "io/readers.hpp"
#include "io/tables/rows.hpp"
#include "io/text.hpp"

#include <fmt/format.h>

namespace edgeprob::detail {
namespace {

/// Nodes and edges count wherever a hierarchy puts them.
void gather(const xml_file& file, pugi::xml_node parent, std::size_t depth, graph_elements& found) {
  file.check_depth(parent, depth / 2);  // a level is a list and a node
  for (const pugi::xml_node child : parent) {
    const std::string_view name = local_name(child);
    if (name == "node") found.nodes.push_back(child);
    if (name == "edge") found.edges.push_back(child);
    if (is_one_of(name, {"nodes", "node", "edges", "edge", "graph"})) gather(file, child, depth + 1, found);
  }
}

graph_elements elements_of(const xml_file& file) {
  graph_elements found;
  gather(file, file.graph(), 2, found);
  return found;
}

template <class Visit>
void for_each_declaration(const xml_file& file, std::string_view domain, const Visit& visit) {
  for_each_named(file.graph(), "attributes", [&](pugi::xml_node group) {
    if (group.attribute("class").value() == domain) for_each_named(group, "attribute", visit);
  });
}

std::string_view title_of(pugi::xml_node declaration) {
  return declaration.attribute("title").as_string(declaration.attribute("id").value());
}

/// Version 1.0 says id where the later ones say for.
const char* key_of(pugi::xml_node value) {
  return value.attribute("for").as_string(value.attribute("id").value());
}

declared_attributes attributes_for(const xml_file& file, std::string_view domain) {
  declared_attributes attributes;
  for_each_declaration(file, domain, [&](pugi::xml_node each) {
    attributes.declare(each.attribute("id").value(), title_of(each), each.attribute("type").value(),
                       child_named(each, "default"));
  });
  return attributes;
}

/// An element's own XML attributes, its declared ones, and how it is drawn.
void read_values(pugi::xml_node element, declared_attributes& declared,
                 const declared_attributes::receiver& receive) {
  for (const pugi::xml_attribute own : element.attributes()) {
    const std::string_view name = own.name();
    if (*own.value() == '\0' || is_one_of(name, {"id", "source", "target", "type"}) ||
        name.starts_with("xmlns"))
      continue;
    receive(name, own.value(),
            name == "weight"  ? value_type::real
            : name == "label" ? value_type::text
                              : value_type::unknown);
  }
  for (const pugi::xml_node child : element) {
    const std::string_view name = local_name(child);
    if (name == "attvalues") {
      for_each_named(child, "attvalue", [&](pugi::xml_node value) {
        declared.give(key_of(value), value.attribute("value").value(), receive);
      });
    } else if (is_one_of(name, {"position", "color", "size", "shape", "thickness"})) {
      for (const pugi::xml_attribute part : child.attributes()) {
        const std::string_view part_name = part.name();
        if (!part_name.starts_with("xmlns"))
          receive(part_name == "value" ? name : part_name, part.value(), value_type::unknown);
      }
    }
  }
  declared.finish_element(receive);
}

/// Whether the attribute "weight" can be GEXF's own, which is a number, though some values be missing.
bool has_weights(const document& doc) {
  if (doc.edge_attributes.type_of_named("weight") != value_type::text) return true;
  for (std::size_t i = 0; i < doc.entries.size(); ++i) {
    const std::string_view value = trimmed(value_in(doc.edge_attributes, i, "weight").value_or(""));
    if (!is_missing(value) && !parse_cell_number(value)) return false;
  }
  return true;
}

std::string weight_attribute(std::string_view value) {
  if (is_left_blank(value)) return "";
  if (is_missing(value)) return R"( weight="NaN")";
  return fmt::format(R"( weight="{}")", parse_number(value)
                                            ? std::string(value)
                                            : fmt::to_string(parse_cell_number(value).value_or(NAN)));
}

/// Declares the added attributes of vertices or edges, in place of any that they replace.
class attribute_editor : xml_editor {
 public:
  attribute_editor(xml_file& file, std::string domain,
                   const std::function<bool(std::string_view)>& is_replaced)
      : xml_editor(file, std::move(domain)) {
    for_each_declaration(file, domain_, [&](pugi::xml_node each) {
      const bool replaced = is_replaced(title_of(each));
      (replaced ? stale_ : taken_).insert(each.attribute("id").value());
      if (replaced) remove_element(each);
    });
  }

  void declare(std::string_view name, value_type type) {
    const pugi::xml_node graph = file_.graph();
    pugi::xml_node group = graph.find_child([&](pugi::xml_node child) {
      return local_name(child) == "attributes" && child.attribute("class").value() == domain_ &&
             std::string_view(child.attribute("mode").value()) != "dynamic";
    });
    if (!group) {
      group = add_element(graph, "attributes", child_named(graph, "nodes"));
      add_attribute(group, "class", domain_.c_str());
      add_attribute(group, "mode", "static");
    }
    pugi::xml_node declaration = add_element(group, "attribute");
    add_attribute(declaration, "id", new_id(name));
    add_attribute(declaration, "title", std::string(name).c_str());
    add_attribute(declaration, "type", std::string(xml_type(type)).c_str());
  }

  void clear(pugi::xml_node element) const {
    for_each_named(child_named(element, "attvalues"), "attvalue", [&](pugi::xml_node value) {
      if (stale_.contains(key_of(value))) remove_element(value);
    });
  }

  void set(pugi::xml_node element, std::size_t declared, const std::string& text) const {
    pugi::xml_node values = child_named(element, "attvalues");
    if (!values) {
      values =
          add_element(element, "attvalues",
                      element.find_child([](pugi::xml_node child) { return !local_name(child).empty(); }));
    }
    pugi::xml_node value = add_element(values, "attvalue");
    add_attribute(value, "for", ids_[declared].c_str());
    add_attribute(value, "value", text.c_str());
  }
};

}  // namespace

void read_gexf(document_builder& out) {
  const xml_file file(out.in, "gexf", false);
  const graph_elements elements = elements_of(file);
  out.doc.origin = out.in;

  declared_attributes declared = attributes_for(file, "node");
  for (const pugi::xml_node node : elements.nodes) {
    const vertex_id v = out.declare(file.required(node, "id"), file.place(node));
    read_values(node, declared, [&](std::string_view name, std::string_view value, value_type type) {
      out.attribute(v, name, value, type);
    });
    if (const std::string_view label = node.attribute("label").value(); !label.empty()) out.label(v, label);
  }

  declared = attributes_for(file, "edge");
  const char* const usual_type = file.graph().attribute("defaultedgetype").value();
  const declared_attributes::receiver receive = [&](std::string_view name, std::string_view value,
                                                    value_type type) { out.attribute(name, value, type); };
  for (const pugi::xml_node edge : elements.edges) {
    const char* const place = file.place(edge);
    const vertex_id u = out.declared(file.required(edge, "source"), place);
    const vertex_id v = out.declared(file.required(edge, "target"), place);
    if (out.keeps() && edge.attribute("id"))
      out.attribute("id", edge.attribute("id").value(), value_type::text);
    read_values(edge, declared, receive);
    out.add_attributed(u, v, std::string_view(edge.attribute("type").as_string(usual_type)) == "directed",
                       place);
  }
}

void annotate_gexf(output_file& out, const annotated& what) {
  xml_file file(what.doc.origin, "gexf", true);
  annotate_elements<attribute_editor>(out, what, file, elements_of(file));
}

void write_gexf(output_file& out, const annotated& what) {
  const document& doc = what.doc;
  const attribute_table& values = doc.edge_attributes;
  const bool edge_ids = has_edge_ids(doc);
  std::vector<std::string_view> own = {"label"};  // which an edge has as XML attributes
  if (has_weights(doc)) own.emplace_back("weight");
  if (edge_ids) own.emplace_back("id");
  const columns of_vertices(what, columns::owner::vertex, {"id", "label"});
  const columns of_edges(what, columns::owner::edge, {"id", "weight", "key"},
                         own);  // NetworkX fails on a key
  const auto escaped = [&](std::string_view text) { return xml_escaped(out, text); };
  std::vector<std::string> ids(doc.ids.size());
  std::transform(doc.ids.begin(), doc.ids.end(), ids.begin(), escaped);

  // Version 1.2 is the latest that every reader takes.
  std::string head = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<gexf xmlns=\"http://www.gexf.net/1.2draft\" "
      "version=\"1.2\">\n"
      "  <graph defaultedgetype=\"{}\" mode=\"static\">\n",
      doc.directed ? "directed" : "undirected");
  const auto declare_all = [&](std::string_view domain, const columns& attributes) {
    if (attributes.all().empty()) return;
    head += fmt::format("    <attributes class=\"{}\" mode=\"static\">\n", domain);
    for (std::size_t i = 0; i < attributes.all().size(); ++i) {
      const columns::column& column = attributes.all()[i];
      head += fmt::format("      <attribute id=\"{}\" title=\"{}\" type=\"{}\"/>\n", i, escaped(column.name),
                          xml_type(column.type));
    }
    head += "    </attributes>\n";
  };
  const auto append_values = [&](std::string& text, const columns& attributes, std::size_t row) {
    std::string_view opening = "<attvalues>";
    attributes.for_each_value(row, [&](std::size_t position, std::string_view value) {
      fmt::format_to(std::back_inserter(text), R"({}<attvalue for="{}" value="{}"/>)",
                     std::exchange(opening, ""), position, escaped(value));
    });
    if (opening.empty()) text += "</attvalues>";
  };
  declare_all("node", of_vertices);
  declare_all("edge", of_edges);
  out.write(head += "    <nodes>\n");

  write_each(out, ids.size(), what.options, [&](std::string& text, std::size_t v) {
    text += fmt::format(R"(      <node id="{}" label="{}">)", ids[v], escaped(doc.name(v)));
    append_values(text, of_vertices, v);
    text += "</node>\n";
  });
  out.write("    </nodes>\n    <edges>\n");
  write_each(out, doc.entries.size(), what.options, [&](std::string& text, std::size_t i) {
    const entry& edge = doc.entries[i];
    fmt::format_to(std::back_inserter(text), R"(      <edge source="{}" target="{}")", ids[edge.u],
                   ids[edge.v]);
    if (!edge_ids) text += fmt::format(" id=\"{}\"", i);
    if (edge.directed != doc.directed) text += " type=\"undirected\"";
    for (const std::string_view name : own) {
      if (const auto value = value_in(values, i, name))
        text += name == "weight" ? weight_attribute(trimmed(*value))
                                 : fmt::format(" {}=\"{}\"", name, escaped(*value));
    }
    text += '>';
    append_values(text, of_edges, i);
    text += "</edge>\n";
  });
  out.write("    </edges>\n  </graph>\n</gexf>\n");
}

}  // namespace edgeprob::detail
