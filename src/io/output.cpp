#include <edgeprob/io/output.hpp>

#include "io/formats/dot_text.hpp"
#include "io/writers.hpp"
#include "support/memory.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace edgeprob {
namespace detail {
namespace {

bool is_table(file_format format) { return format == file_format::csv || format == file_format::tsv; }

char separator_of(file_format format) { return format == file_format::tsv ? '\t' : ','; }

bool is_among(file_format format, std::span<const file_format> formats) {
  return std::find(formats.begin(), formats.end(), format) != formats.end();
}

/// Whether the output has the file's own entries, or else each edge of the simple graph once. A table has
/// the entries where that keeps something: the rows of a table, or attributes.
bool gives_entries_back(const network& net, file_format format) {
  if (!net.document) return false;
  if (!is_table(format)) return is_among(format, graph_formats);
  return is_table(net.format) || !net.document->edge_attributes.names().empty();
}

bool has_repeats(std::span<const std::string> names) {
  name_table distinct;
  distinct.reserve(names.size());
  for (const std::string& name : names) distinct.insert(name);
  return distinct.size() < names.size();
}

/// The graph alone. Names that the two sides share are labels, beside distinct ids.
document document_of(const network& net) {
  const pair_domain& domain = net.graph.domain();
  document doc{.ids = net.names, .directed = domain.is_directed()};
  if (has_repeats(net.names)) doc.labels = net.names;
  for (std::size_t v = 0; v < doc.labels.size(); ++v)
    doc.ids[v] = id_on(v < domain.first_column() ? side::first : side::second, net.names[v]);
  doc.entries.reserve(net.graph.edge_count());
  for (const auto& [u, v] : net.graph.edges()) doc.entries.push_back({u, v, doc.directed});
  return doc;
}

/// Whether the entries show just which pairs are unobserved, as those of a list with NA do.
bool shows_unobserved(const document& doc, const pair_domain& domain) {
  neighbour_lists::builder shown(domain.vertex_count());
  for (const entry& each : doc.entries) {
    if (!domain.unobserved().contains(each.u, each.v)) continue;
    if (each.state != pair_state::unobserved) return false;
    shown.add(each.u, each.v);
  }
  return std::move(shown).build(!doc.directed).size() == domain.unobserved().size();
}

/// Gives every unobserved pair an entry that weighs NaN.
void show_unobserved(document& doc, const pair_domain& domain, file_format format) {
  attribute_table& attributes = doc.edge_attributes;
  const std::uint32_t weight = attributes.key(is_table(format) ? doc.weight_name : "weight");
  neighbour_lists::builder listed(domain.vertex_count());
  for (const entry& each : doc.entries) listed.add(each.u, each.v);
  const neighbour_lists lacking = domain.unobserved().without(std::move(listed).build(!doc.directed));
  for (vertex_id u = 0; u < domain.vertex_count(); ++u) {
    for (const vertex_id v : lacking[u])
      if (u < v || doc.directed) doc.entries.push_back({u, v, doc.directed});
  }
  for (std::size_t i = 0; i < doc.entries.size(); ++i) {
    entry& each = doc.entries[i];
    if (domain.unobserved().contains(each.u, each.v)) {
      each.state = pair_state::unobserved;
      attributes.set(i, weight, "NaN", value_type::real);
    }
  }
  attributes.sort();
}

/// The file's own document where that will do. A fit is for the edges, so it gains no unobserved pairs.
std::shared_ptr<const document> document_for(const network& net, file_format format, bool with_fit) {
  const pair_domain& domain = net.graph.domain();
  const bool own = gives_entries_back(net, format);
  const bool lacks_pairs =
      !with_fit && domain.unobserved_count() > 0 && !(own && shows_unobserved(*net.document, domain));
  const bool lacks_sides = domain.is_bipartite() && is_among(format, graph_formats) &&
                           !(own && net.format == format && !lacks_pairs);
  // A table may mark an unobserved pair by a blank, or in a column that is no weight to a graph file.
  const bool lacks_marks = own && is_table(net.format) && !is_table(format) && domain.unobserved_count() > 0;
  if (own && !lacks_pairs && !lacks_sides && !lacks_marks) return net.document;

  document doc = own ? *net.document : document_of(net);
  if (lacks_pairs) show_unobserved(doc, domain, format);
  if (lacks_marks) {
    attribute_table& attributes = doc.edge_attributes;
    for (std::size_t i = 0; i < doc.entries.size(); ++i) {
      if (doc.entries[i].state == pair_state::unobserved)
        attributes.set(i, attributes.key("weight"), "NaN", value_type::real);
    }
    attributes.sort();
  }
  if (lacks_sides) {
    attribute_table& attributes = doc.vertex_attributes;
    for (std::size_t v = 0; v < domain.vertex_count(); ++v)
      attributes.set(v, attributes.key("bipartite"), v < domain.first_column() ? "0" : "1");
    attributes.sort();
  }
  return std::make_shared<const document>(std::move(doc));
}

void require_same_size(const network& net, std::size_t vertices, std::string_view what) {
  if (vertices == net.graph.vertex_count()) return;
  throw std::invalid_argument(
      fmt::format("the graph has {} vertices, but {} has {}", net.graph.vertex_count(), what, vertices));
}

void write_annotated(output_file& out, file_format format, const network& net, const estimates* fit,
                     const write_options& options) {
  require_same_size(net, net.names.size(), "the list of names");
  if (!is_among(format, graph_formats) &&
      (!options.vertex_attributes.empty() || (fit != nullptr && !is_table(format)))) {
    throw std::invalid_argument(fmt::format("the format {} cannot hold these attributes", name_of(format)));
  }
  if (format == file_format::npy) return write_adjacency_npy(out, net.graph);
  const auto doc = document_for(net, format, fit != nullptr);
  const bool in_place = doc == net.document && doc->format == format;
  const annotated what(net, doc, fit, options, in_place);
  switch (format) {
    case file_format::csv:
    case file_format::tsv:
      return write_entries_csv(out, separator_of(format), what);
    case file_format::gml:
      return in_place ? annotate_gml(out, what) : write_gml(out, what);
    case file_format::graphml:
      return in_place ? annotate_graphml(out, what) : write_graphml(out, what);
    case file_format::gexf:
      return in_place ? annotate_gexf(out, what) : write_gexf(out, what);
    case file_format::dot:
      return in_place ? annotate_dot(out, what) : write_dot(out, what);
    case file_format::edgelist:
      return write_edgelist(out, what);
    case file_format::pajek:
      return write_pajek(out, what);
    case file_format::mtx:
      return write_mtx(out, what);
    case file_format::metis:
      return write_metis(out, what);
    default:
      throw std::invalid_argument(fmt::format("the format {} is for reading only", name_of(format)));
  }
}

}  // namespace

char* write_number(char* out, float value) { return fmt::format_to(out, FMT_COMPILE("{}"), value); }

void append_number(std::string& text, float value) { text += number_text(value); }

std::string number_text(float value) { return fmt::to_string(value); }

void write_ranges(output_file& out, std::size_t count, std::size_t size, const write_options& options,
                  const std::function<void(std::string&, index_range)>& append) {
  std::vector<std::string> texts(4 * thread_count());
  const std::size_t wave = texts.size() * size;
  const monitor run(options.stop, {});
  for (std::size_t first = 0; first < count; first += wave) {
    const std::size_t last = std::min(count, first + wave);
    run.for_ranges("writing", last - first, size, [&](index_range range) {
      std::string text = std::move(texts[range.first / size]);  // off the cache line that other threads use
      append(text, {first + range.first, first + range.last});
      texts[range.first / size] = std::move(text);
    });
    for (std::string& text : texts) {
      out.write(text);
      text.clear();
    }
    if (options.on_progress)
      options.on_progress({"writing", static_cast<double>(last) / static_cast<double>(count)});
  }
}

void write_each(output_file& out, std::size_t count, const write_options& options,
                const std::function<void(std::string&, std::size_t)>& append) {
  write_ranges(out, count, 1024, options, [&](std::string& text, index_range range) {
    for (std::size_t i = range.first; i < range.last; ++i) append(text, i);
  });
}

std::vector<quantity> shown_quantities(const estimates& fit, const write_options& options) {
  std::vector<quantity> shown;
  for (std::size_t i = 0; i < names_of<quantity>.size(); ++i) {
    const auto which = static_cast<quantity>(i);
    if (fit.has(which) && (which <= quantity::upper || options.diagnostics)) shown.push_back(which);
  }
  return shown;
}

bool keeps_all(const network& net, file_format format, std::span<const std::string_view> of_edges,
               std::span<const std::string_view> of_vertices) {
  if (net.format != format || !is_among(format, graph_formats)) return false;
  const auto doc = document_for(net, format, !of_edges.empty());
  const auto has_any = [](const attribute_table& table, std::span<const std::string_view> names) {
    return std::ranges::any_of(names, [&](std::string_view name) { return table.has(name); });
  };
  return doc == net.document && !has_any(doc->edge_attributes, of_edges) &&
         !has_any(doc->vertex_attributes, of_vertices) &&
         !(format == file_format::dot && prepared_dot(doc->origin).has_comments);
}

annotated::annotated(const network& net, std::shared_ptr<const document> content, const estimates* fit,
                     const write_options& options, bool in_place)
    : net(net),
      doc(*content),
      options(options),
      quantities(fit != nullptr ? shown_quantities(*fit, options) : std::vector<quantity>()),
      content_(std::move(content)) {
  for (const vertex_attribute& attribute : options.vertex_attributes) {
    constexpr std::array types = {value_type::integer, value_type::real, value_type::text};
    const std::uint32_t key = added.key(attribute.name);
    const auto add = [&](const auto& values) {
      require_same_size(net, values.size(), attribute.name);
      for (std::size_t v = 0; v < values.size(); ++v) {
        added.set(in_place && !doc.positions.empty() ? doc.positions[v] : v, key,
                  fmt::format("{}", values[v]), types[attribute.values.index()]);
      }
    };
    std::visit(add, attribute.values);
  }
  added.sort();
  if (fit == nullptr) return;

  require_same_size(net, fit->graph().vertex_count(), "the fit");
  const std::span<const vertex_pair> listed = fit->pairs();
  values_.resize(doc.entries.size() * quantities.size());
  for (std::size_t q = 0; q < quantities.size(); ++q) {
    monitor(options.stop, {}).check();
    const std::span<const float> layer = fit->values(quantities[q]);
    for (std::size_t i = 0, next = 0; i < doc.entries.size(); ++i) {
      const vertex_pair pair = as_written(net.graph.domain(), {doc.entries[i].u, doc.entries[i].v});
      if (pair.u == pair.v) continue;
      const bool in_step = next < listed.size() && listed[next] == pair;  // as from pairs_to_annotate()
      values_[i * quantities.size() + q] =
          in_step ? layer[next++] : static_cast<float>(fit->at(quantities[q], pair.u, pair.v));
    }
  }
}

bool annotated::replaces(std::string_view name) const {
  if (quantities.empty()) return false;
  if (!doc.edge_attributes.has(name_of(quantity::probability))) {
    return std::any_of(quantities.begin(), quantities.end(), [&](quantity q) { return name_of(q) == name; });
  }
  const auto& all = names_of<quantity>;
  return name == "observed" || std::find(all.begin(), all.end(), name) != all.end();
}

std::string_view annotated::weight_word(std::size_t entry) const {
  if (net.graph.domain().unobserved_count() == 0) return "";
  return doc.entries[entry].state == pair_state::unobserved ? " NaN" : " 1";
}

bool annotated::has_parallel_entries() const {
  std::vector<std::pair<vertex_id, vertex_id>> pairs;
  pairs.reserve(doc.entries.size());
  for (const entry& each : doc.entries) {
    const bool turn = !doc.directed && each.v < each.u;
    pairs.emplace_back(turn ? each.v : each.u, turn ? each.u : each.v);
  }
  std::sort(pairs.begin(), pairs.end());
  return std::adjacent_find(pairs.begin(), pairs.end()) != pairs.end();
}

std::span<const float> annotated::values(std::size_t entry) const {
  if (doc.entries[entry].u == doc.entries[entry].v) return {};
  return std::span(values_).subspan(entry * quantities.size(), quantities.size());
}

}  // namespace detail

using namespace detail;

file_format output_format(const output_file& out, std::span<const file_format> allowed) {
  const auto format = format_of_extension(out.path());
  if (format && is_among(*format, allowed)) return *format;
  if (out.is_stream() && !format) return allowed.front();
  std::vector<std::string_view> names(allowed.size());
  std::transform(allowed.begin(), allowed.end(), names.begin(),
                 [](file_format each) { return each == file_format::pajek ? "net" : name_of(each); });
  throw std::invalid_argument(fmt::format("{}: the output's extension must be one of .{}",
                                          out.path().string(), fmt::join(names, ", .")));
}

pair_selection pairs_to_annotate(const network& net, file_format format) {
  if (!gives_entries_back(net, format)) return edges_only;
  std::vector<vertex_pair> pairs;
  pairs.reserve(net.document->entries.size());
  for (const entry& each : net.document->entries) {
    if (each.u != each.v) pairs.push_back(as_written(net.graph.domain(), {each.u, each.v}));
  }
  return pairs;
}

void write_network(output_file& out, file_format format, const network& net, const write_options& options) {
  write_annotated(out, format, net, nullptr, options);
}

void write_network(output_file& out, file_format format, const network& net, const estimates& fit,
                   const write_options& options) {
  if (!fit.summary().ignored_directions) return write_annotated(out, format, net, &fit, options);
  write_annotated(out, format, {fit.graph(), net.names, net.format, net.folded, net.document}, &fit, options);
}

void write_estimates(output_file& out, file_format format, const network& net, const estimates& fit,
                     const write_options& options) {
  require_same_size(net, net.names.size(), "the list of names");
  require_same_size(net, fit.graph().vertex_count(), "the fit");
  if (is_table(format)) return write_pairs_csv(out, separator_of(format), net, fit, options);
  if (format != file_format::npy || !fit.covers_all_pairs()) {
    throw std::invalid_argument("estimates are written as csv or tsv or, for all pairs, as npy");
  }
  const pair_domain& domain = fit.graph().domain();
  const std::span<const float> first = fit.values(quantity::probability);
  const std::size_t layers = fit.has(quantity::upper) ? 3 : 1;  // which lie end to end
  write_npy(out, std::span(first.data(), layers * first.size()), {layers, domain.rows(), domain.columns()});
}

}  // namespace edgeprob
