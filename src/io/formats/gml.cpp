// Reads the Graph Modelling Language.

#include "io/formats/gml_lexer.hpp"
#include "io/readers.hpp"
#include "io/text.hpp"

#include <fmt/format.h>

namespace edgeprob::detail {

void gml_lexer::skip_space() {
  const char* at = at_;
  for (const char* const end = in_.end(); at != end && (is_space(*at) || *at == '#');) {
    at = *at == '#' ? std::find_if(at, end, is_line_end) : at + 1;
  }
  at_ = at;
}

std::string_view gml_lexer::take_bare_word() {
  const char* const start = at_;
  at_ = std::find_if(at_, in_.end(), [](char c) { return is_space(c) || c == '[' || c == ']' || c == '"'; });
  return {start, at_};
}

std::optional<gml_item> gml_lexer::next() {
  skip_space();
  if (at_ == in_.end()) {
    if (depth_ > 0) in_.fail(at_, "the file ends inside a list, with no closing ]");
    return std::nullopt;
  }
  if (*at_ == ']' && depth_ > 0) {
    --depth_;
    ++at_;
    return std::nullopt;
  }
  const std::string_view key = take_bare_word();
  if (key.empty() || (!is_letter(key[0]) && key[0] != '_' && static_cast<unsigned char>(key[0]) < 0x80)) {
    in_.fail(key.data(), fmt::format("expected a GML key, found {}",
                                     cited(key.empty() ? std::string_view(at_, 1) : key)));
  }
  skip_space();
  if (at_ == in_.end() || *at_ == ']')
    in_.fail(key.data(), fmt::format("the key {} has no value", cited(key)));
  if (*at_ == '[') {
    if (++depth_ > max_nesting) in_.exceed(at_, fmt::format("lists may lie at most {} deep", max_nesting));
    ++at_;
    return gml_item{key, gml_item::kind::list, {}};
  }
  if (*at_ != '"') return gml_item{key, gml_item::kind::word, take_bare_word()};

  const char* const start = at_ + 1;
  const char* end = std::find(start, in_.end(), '"');
  // The format has no \", but Gephi and Cytoscape write it. A string may also end in a backslash.
  const auto goes_on = [&] {
    return std::find_if(end + 1, in_.end(), [](char c) { return c == '"' || is_line_end(c); });
  };
  while (end != in_.end() && end[-1] == '\\' && goes_on() != in_.end() && *goes_on() == '"') end = goes_on();
  if (end == in_.end()) in_.fail(at_, "a quote is not closed");
  at_ = end + 1;
  return gml_item{key, gml_item::kind::string, {start, end}};
}

void gml_lexer::skip(const gml_item& item) {
  if (item.type != gml_item::kind::list) return;
  for (const std::size_t inside = depth_; depth_ >= inside;) next();
}

namespace {

std::string text_of(const gml_item& item) {
  std::string text(item.value);
  for (std::size_t at = 0; (at = text.find("\\\"", at)) != std::string::npos;) text.erase(at, 1);
  return without_entities(text);
}

value_type declared_type(const gml_item& item) {
  if (item.type == gml_item::kind::string) return value_type::text;
  return parse_number(item.value) && type_of(item.value) != value_type::integer ? value_type::real
                                                                                : value_type::unknown;
}

class gml_reader {
 public:
  explicit gml_reader(document_builder& out) : out_(out), in_(out.in) {}

  void read() {
    bool found = false;
    gml_lexer lexer(in_, in_.text.data());
    while (const auto item = lexer.next()) {
      if (item->key != "graph" || item->type != gml_item::kind::list) {
        lexer.skip(*item);
        continue;
      }
      if (found)
        in_.fail(item->key.data(), "the file holds more than one graph; save each in a file of its own");
      found = true;
      read_graph(lexer);
    }
    if (!found)
      in_.fail(say("expected a list called graph; {} names another format than GML", option("format")));
    out_.doc.origin = in_;
  }

 private:
  void read_graph(gml_lexer& lexer) {
    bool directed = false;
    std::vector<const char*> waiting;  // the edges from the first that comes before one of its ends
    while (const auto item = lexer.next()) {
      const bool is_list = item->type == gml_item::kind::list;
      if (is_list && item->key == "node") {
        read_node(lexer, item->key.data());
      } else if (is_list && item->key == "edge") {
        const char* const start = lexer.position();
        read_items(lexer);
        if (!waiting.empty() || !add_edge(start, false)) waiting.push_back(start);
      } else if (item->key == "directed") {
        directed = item->value != "0";
        lexer.skip(*item);
      } else if (item->key == "multigraph" || is_list) {
        lexer.skip(*item);
      } else if (out_.keeps()) {
        attribute_table& table = out_.doc.graph_attributes;
        table.set(0, table.key(item->key), text_of(*item), declared_type(*item));
      }
    }
    for (const char* const start : waiting) {
      gml_lexer again(in_, start, 1);
      read_items(again);
      add_edge(start, true);
    }

    for (entry& each : out_.doc.entries) each.directed = directed;
    for (const auto& [row, own] : own_directions_) out_.doc.entries[row].directed = own;
    out_.doc.directed = std::ranges::any_of(out_.doc.entries, &entry::directed);
  }

  /// Gathers a list's values. Those of inner lists get names such as graphics.x.
  void read_items(gml_lexer& lexer) {
    items_.clear();
    inner_items_.clear();
    while (const auto item = lexer.next()) {
      if (item->type == gml_item::kind::list) {
        read_inner_items(lexer, std::string(item->key));
      } else {
        items_.push_back(*item);
      }
    }
  }

  void read_inner_items(gml_lexer& lexer, const std::string& path) {
    while (const auto item = lexer.next()) {
      std::string name = fmt::format("{:.200}.{}", path, item->key);
      if (item->type == gml_item::kind::list) {
        read_inner_items(lexer, name);
      } else {
        inner_items_.emplace_back(std::move(name), *item);
      }
    }
  }

  std::optional<std::string_view> value_of(std::string_view key) const {
    const auto found = std::ranges::find(items_, key, &gml_item::key);
    return found == items_.end() ? std::nullopt : std::optional(found->value);
  }

  void read_node(gml_lexer& lexer, const char* place) {
    read_items(lexer);
    // A node that no edge names needs no id.
    const auto id = value_of("id");
    const vertex_id v =
        out_.declare(id ? std::string(*id) : fmt::format("node {}", out_.vertex_count() + 1), place);
    for (const gml_item& item : items_) {
      if (item.key != "id" && item.key != "original_label")
        out_.attribute(v, item.key, text_of(item), declared_type(item));
    }
    // GML's own key outranks any attribute. write_gml() keeps a name that both sides have beside the distinct
    // label.
    for (const std::string_view key : {"label", "original_label"}) {
      const auto found = std::ranges::find(items_, key, &gml_item::key);
      if (found != items_.end() && !found->value.empty()) out_.label(v, text_of(*found));
    }
    for (const auto& [name, item] : inner_items_) {
      if (name == "LabelGraphics.text" && !out_.has_label(v)) out_.label(v, text_of(item));  // yEd
      out_.attribute(v, name, text_of(item), declared_type(item));
    }
  }

  /// Returns false if an end is unknown and may yet be declared.
  bool add_edge(const char* place, bool all_declared) {
    const auto end = [&](std::string_view key) -> std::optional<vertex_id> {
      const auto id = value_of(key);
      if (!id) in_.fail(place, fmt::format("this edge has no {}", key));
      return all_declared ? out_.declared(*id, id->data()) : out_.find(*id);
    };
    const auto u = end("source");
    const auto v = end("target");
    if (!u || !v) return false;
    const auto note = [&](std::string_view name, const gml_item& item) {
      if (item.type == gml_item::kind::string) return out_.attribute(name, text_of(item), value_type::text);
      out_.attribute(name, item.value, out_.keeps() ? declared_type(item) : value_type::unknown);
    };
    for (const gml_item& item : items_) {
      if (item.key == "directed" && is_one_of(item.value, {"0", "1"})) {
        own_directions_.emplace_back(out_.doc.entries.size(), item.value == "1");
      } else if (item.key != "source" && item.key != "target") {
        note(item.key, item);
      }
    }
    for (const auto& [name, item] : inner_items_) note(name, item);
    out_.add_attributed(*u, *v, false, place);
    return true;
  }

  document_builder& out_;
  const source& in_;
  std::vector<gml_item> items_;
  std::vector<std::pair<std::string, gml_item>> inner_items_;
  std::vector<std::pair<std::size_t, bool>> own_directions_;
};

}  // namespace

void read_gml(document_builder& out) { gml_reader(out).read(); }

}  // namespace edgeprob::detail
