// METIS graphs: "VERTICES EDGES [CODE [CONSTRAINTS]]", then a line of neighbours for each vertex.

#include "io/readers.hpp"
#include "io/text.hpp"
#include "io/writers.hpp"

#include <fmt/format.h>

namespace edgeprob::detail {
namespace {

struct metis_header {
  std::size_t vertices = 0;
  std::size_t edges = 0;
  bool has_sizes = false;
  std::size_t vertex_weights = 0;
  bool has_edge_weights = false;
};

metis_header parse_header(const source& in, std::string_view line) {
  std::vector<std::uint64_t> numbers;
  const std::vector<std::string_view> words = words_of(line);
  for (const std::string_view word : words) {
    if (const auto number = parse_count(word)) numbers.push_back(*number);
  }
  const std::uint64_t code = numbers.size() > 2 ? numbers[2] : 0;  // its digits are three flags
  if (numbers.size() != words.size() || numbers.size() < 2 || numbers.size() > 4 || code > 111 ||
      code % 10 > 1 || code / 10 % 10 > 1) {
    in.fail(line.data(),
            say("expected a METIS header: the counts of vertices and edges, and perhaps a format code; "
                "{} names another format",
                option("format")));
  }
  const std::size_t constraints = numbers.size() == 4 ? std::max<std::size_t>(numbers[3], 1) : 1;
  return {numbers[0], numbers[1], code >= 100, code / 10 % 10 == 1 ? constraints : 0, code % 10 == 1};
}

void read_vertex_values(const metis_header& header, vertex_id u, std::string_view& line,
                        document_builder& out) {
  const auto take = [&](const std::string& name) {
    const std::string_view word = take_word(line);
    if (!parse_number(word)) out.in.fail(line.data(), fmt::format("expected the vertex's {}", name));
    out.attribute(u, name, word);
  };
  if (header.has_sizes) take("size");
  for (std::size_t i = 0; i < header.vertex_weights; ++i)
    take(i == 0 ? "weight" : fmt::format("weight{}", i + 1));
}

}  // namespace

void read_metis(document_builder& out) {
  const source& in = out.in;
  std::string_view text = in.text;
  const std::string_view first_line = take_content_line(text, "%");
  const metis_header header = parse_header(in, first_line);
  out.declare_numbered(header.vertices, 1, first_line.data());
  const bool as_arcs = out.options.directed && !out.options.symmetrize;
  out.mutual = !as_arcs;

  // Each edge is listed at both its ends: `awaited` holds the earlier vertices that listed each vertex.
  std::vector<std::vector<vertex_id>> awaited(header.vertices);
  std::vector<vertex_id> earlier;
  std::size_t edges = 0;
  for (vertex_id u = 0; u < header.vertices; ++u) {
    // The line end of a last vertex without neighbours is often left off.
    if (text.empty() && (u + 1 < header.vertices || !awaited[u].empty())) {
      in.fail(in.end(),
              fmt::format("the header promises {} vertices, but the file ends after {}", header.vertices, u));
    }
    std::string_view line = take_line(text);
    while (trimmed(line).starts_with('%')) line = take_line(text);
    const char* const place = line.data();
    read_vertex_values(header, u, line, out);

    earlier.clear();
    for (std::string_view word; !(word = take_word(line)).empty();) {
      const vertex_id v = out.numbered(word, 1, header.vertices, place);
      const std::string_view weight = header.has_edge_weights ? take_word(line) : "";
      if (header.has_edge_weights && !parse_number(weight))
        in.fail(place, "expected a weight after each neighbour");
      if (v < u) earlier.push_back(v);
      if (v > u) awaited[v].push_back(u);
      edges += static_cast<std::size_t>(v >= u);
      if (v < u && !as_arcs) continue;
      if (header.has_edge_weights) out.attribute("weight", weight);
      out.add_attributed(u, v, false, place);
    }
    if (!std::is_sorted(earlier.begin(), earlier.end())) std::sort(earlier.begin(), earlier.end());
    if (earlier != awaited[u]) {
      in.fail(place, fmt::format("the neighbours of vertex {} are not the vertices that list it", u + 1));
    }
  }

  if (const std::string_view extra = take_content_line(text, "%"); !extra.empty()) {
    in.fail(extra.data(),
            fmt::format("the file has more than the {} vertices of its header", header.vertices));
  }
  if (edges != header.edges) {
    in.fail(first_line.data(),
            fmt::format("the header promises {} edges, but the file has {}", header.edges, edges));
  }
}

void write_metis(output_file& out, const annotated& what) {
  const simple_graph& graph = what.net.graph;
  if (!graph.domain().is_plain()) {
    throw file_error(
        out.path().string() +
        ": METIS has no way to say directions, two sides or unobserved pairs; write .graphml or .net");
  }
  out.write(fmt::format("{} {}\n", graph.vertex_count(), graph.edge_count()));
  write_each(out, graph.vertex_count(), what.options, [&](std::string& text, std::size_t u) {
    std::string_view gap;
    for (const vertex_id v : graph.neighbours(u)) {
      fmt::format_to(std::back_inserter(text), "{}{}", std::exchange(gap, " "), v + 1);
    }
    text += '\n';
  });
}

}  // namespace edgeprob::detail
