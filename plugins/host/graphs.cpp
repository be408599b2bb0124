// Graphs from a host's arrays. The rules of shape and of folding are those of the file readers.

#include "graph/checks.hpp"
#include "io/document.hpp"
#include "option_reader.hpp"
#include "summaries/network_summary.hpp"

#include <boost/integer.hpp>

#include <bit>

namespace edgeprob::host {
namespace {

using detail::document_builder;
using detail::option;
using detail::say;

struct graph_options {
  read_options reading;
  std::optional<bool> directed;
  std::optional<bool> bipartite;

  graph_options(std::string_view text, bool of_file, const control& wires)
      : reading{.keep_document = false, .stop = wires.stop} {
    option_reader read(text);
    read("symmetrize", reading.symmetrize)("directed", directed)("bipartite", bipartite);
    read("weight", reading.weight)("min_weight", reading.min_weight);
    if (of_file) {
      read("source", reading.source)("target", reading.target)("format", reading.format);
      read("header", reading.header)("separator", reading.separator)("encoding", reading.encoding);
      read("attributes", reading.vertices.attributes);
    }
    read.finish();
    if (!of_file && reading.weight.value_or("none") != "none")
      throw signature_error(
          say("a matrix holds its own weights, so it takes only {}", option("weight", "none")));
    reading.directed = directed.value_or(false);
    reading.bipartite = bipartite.value_or(false);
  }

  /// Returns read(), which reads again to fold a shape that the caller has ruled out.
  template <class Read>
  network shaped(const Read& read) {
    network net = read();
    // A caller who has said needs no advice.
    if (directed) net.folded.reciprocal = 0;
    if (bipartite) net.folded.seems_bipartite = false;
    const pair_domain& domain = net.graph.domain();
    if (!(directed == false && domain.is_directed()) && !(bipartite == false && domain.is_bipartite()))
      return net;
    reading.symmetrize = true;
    return read();
  }

  template <class Fill>
  converted gathered(const std::string& name, const Fill& fill) {
    std::vector<vertex_id> order;
    network net = shaped([&] {
      const detail::source origin = detail::source_of("", name);
      document_builder out(origin, reading);
      fill(out);
      if (out.vertex_count() < 3) detail::require_fittable(simple_graph(out.vertex_count(), {}));
      const detail::document& doc = out.doc;  // stays with the builder, since it is not kept
      network finished = std::move(out).finish();
      order = doc.positions;
      return finished;
    });
    return {std::move(net), std::move(order)};
  }
};

template <class T>
double weight_of(T element) {
  if constexpr (std::same_as<T, std::int32_t>) {
    if (element == std::numeric_limits<T>::min()) return std::numeric_limits<double>::quiet_NaN();
  }
  return static_cast<double>(element);
}

/// Copies a line of zeros and ones, or returns false. It tests bit patterns, which any SIMD width can do.
template <class T>
bool copy_binary(const T* __restrict line, std::size_t size, std::uint8_t* __restrict joined) {
  using bits = typename boost::uint_t<8 * sizeof(T)>::exact;
  constexpr auto one = std::bit_cast<bits>(T{1});
  bits stray = 0;
  for (std::size_t v = 0; v < size; ++v) {
    const auto element = std::bit_cast<bits>(line[v]);
    const bits set = (element >> std::countr_zero(one)) & 1U;
    stray |= element ^ (one & -set);
    joined[v] = set;
  }
  return stray == 0;
}

template <class T>
detail::dense_matrix lines_of(const matrix_view& matrix, const T* elements) {
  const std::size_t size = matrix.by_columns ? matrix.rows : matrix.columns;
  const auto binary = [=, bytes = std::vector<std::uint8_t>(size)](std::size_t line) mutable {
    return std::span<const std::uint8_t>(bytes.data(),
                                         copy_binary(elements + line * size, size, bytes.data()) ? size : 0);
  };
  const auto values = [=, weights = std::vector<double>(size)](std::size_t line) mutable {
    std::transform(elements + line * size, elements + (line + 1) * size, weights.begin(), weight_of<T>);
    return std::span<const double>(weights);
  };
  return {matrix.rows, matrix.columns, matrix.by_columns, binary, values};
}

/// Returns the vertex that the target 0 stands for.
vertex_id declare_vertices(const entry_list& entries, document_builder& out) {
  const bool has_columns = entries.columns && entries.vertices > 0;
  if (!has_columns) out.declare_numbered(entries.vertices, 0, nullptr);
  const vertex_id first_target =
      has_columns ? out.declare_matrix(entries.vertices, *entries.columns, 0, nullptr) : 0;
  if (std::max(entries.modes.size(), entries.names.size()) > out.vertex_count())
    throw std::invalid_argument("there are more modes or names than vertices");
  for (vertex_id v = 0; v < entries.modes.size(); ++v) out.attribute(v, "bipartite", entries.modes[v]);
  for (vertex_id v = 0; v < entries.names.size(); ++v) out.label(v, entries.names[v]);
  if (entries.headings.size() == 2) out.columns = {entries.headings[0], entries.headings[1]};
  return first_target;
}

void add_entries(const entry_list& entries, document_builder& out) {
  const std::size_t count = entries.sources.size();
  if (entries.targets.size() != count || (entries.weights && entries.weights->size() != count)) {
    throw std::invalid_argument("the sources, the targets and the weights must be equally many");
  }
  const vertex_id first_target = declare_vertices(entries, out);
  out.doc.entries.reserve(count);
  out.mutual = entries.kind == entry_kind::edges;
  for (std::size_t i = 0; i < count; ++i) {
    const auto u = static_cast<vertex_id>(entries.sources[i]);
    const auto v = static_cast<vertex_id>(entries.targets[i]);
    if (u >= entries.vertices || v >= out.vertex_count() - first_target)
      throw graph_error("an edge ends outside the graph");
    const auto weight = entries.weights ? std::optional((*entries.weights)[i]) : std::nullopt;
    if (entries.kind == entry_kind::cells) {
      out.add_cell(u, first_target + v, weight.value_or(1), nullptr);
    } else {
      out.add(u, first_target + v, weight, entries.kind == entry_kind::arcs, nullptr);
    }
  }
}

}  // namespace

network from_matrix(const matrix_view& matrix, std::string_view options, const control& wires) {
  graph_options settings(options, false, wires);
  if (matrix.rows != matrix.columns && !settings.bipartite) {
    if (std::min(matrix.rows, matrix.columns) <= 3)
      throw graph_error(detail::not_square(matrix.rows, matrix.columns));
    settings.reading.bipartite = true;
  }
  const auto fill = [&](document_builder& out) {
    if (matrix.rows + matrix.columns == 0) return;
    out.declare_matrix(matrix.rows, matrix.columns, 0, nullptr);
    out.add_matrix(
        std::visit([&](const auto* elements) { return lines_of(matrix, elements); }, matrix.elements));
  };
  return settings.gathered("the matrix", fill).net;
}

converted from_entries(const entry_list& entries, std::string_view options, const control& wires) {
  graph_options settings(options, false, wires);
  if (entries.columns.value_or(entries.vertices) != entries.vertices && !settings.bipartite)
    settings.reading.bipartite = true;
  return settings.gathered(entries.kind == entry_kind::cells ? "the matrix"
                           : entries.headings.empty()        ? "the graph"
                                                             : "the table",
                           [&](document_builder& out) { add_entries(entries, out); });
}

network from_file(const std::filesystem::path& path, std::string_view options, const control& wires) {
  graph_options settings(options, true, wires);
  return settings.shaped([&] { return read_network(path, settings.reading); });
}

message advice(const network& net) { return detail::reading_advice(net.folded).value_or(message()); }

network symmetrized(network net) {
  net.folded.directed |= net.graph.domain().is_directed();
  net.graph = net.graph.symmetrized();
  return net;
}

std::vector<vertex_pair> pairs_of(std::span<const std::int32_t> sources,
                                  std::span<const std::int32_t> targets) {
  if (sources.size() != targets.size()) throw std::invalid_argument("each pair needs two vertices");
  std::vector<vertex_pair> pairs(sources.size());
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (sources[i] < 0 || targets[i] < 0) throw std::out_of_range("a pair is outside the graph");
    pairs[i] = {static_cast<vertex_id>(sources[i]), static_cast<vertex_id>(targets[i])};
  }
  return pairs;
}

std::vector<vertex_pair> unobserved_pairs(const pair_domain& domain) {
  std::vector<vertex_pair> pairs;
  pairs.reserve(domain.unobserved_count());
  for (vertex_id u = 0; u < domain.rows(); ++u) {
    for (const vertex_id v : domain.unobserved()[u])
      if (domain.is_directed() || u < v) pairs.push_back({u, v});
  }
  return pairs;
}

}  // namespace edgeprob::host
