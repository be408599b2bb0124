// Any bytes must give a network or a clean refusal, and a network must come back from what we write.
// EDGEPROB_FUZZED_FORMATS lists the formats of one target. Each is tried on every input.

#include <edgeprob/errors.hpp>
#include <edgeprob/io.hpp>

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <map>
#include <tuple>

namespace {

using namespace edgeprob;
using enum file_format;

/// A count of four or five digits may declare more vertices than can be written and read in a moment.
bool may_declare_many_vertices(std::string_view bytes) {
  constexpr std::string_view digits = "0123456789";
  for (std::size_t end = 0, start = 0; (start = bytes.find_first_of(digits, end)) != bytes.npos;) {
    end = std::min(bytes.size(), bytes.find_first_not_of(digits, start));
    if (end - start == 4 || end - start == 5) return true;
  }
  return false;
}

/// The vertices may come in another order, and the two sides may share names.
bool same_network(const network& a, const network& b) {
  const auto counts = [](const simple_graph& graph) {
    return std::tuple(graph.shape(), graph.vertex_count(), graph.edge_count(),
                      graph.domain().unobserved_count());
  };
  const auto key = [](const network& net, std::size_t v) {
    return std::pair(v < net.graph.domain().first_column(), net.names[v]);
  };
  if (counts(a.graph) != counts(b.graph)) return false;
  std::map<std::pair<bool, std::string>, std::size_t> in_b;
  for (std::size_t v = 0; v < b.names.size(); ++v) in_b[key(b, v)] = v;
  for (std::size_t u = 0; u < a.names.size(); ++u) {
    if (!in_b.contains(key(a, u))) return false;
    for (const auto list : {a.graph.neighbours(u), a.graph.domain().unobserved()[u]}) {
      for (const std::size_t v : list)
        if (b.graph.state(in_b[key(a, u)], in_b[key(a, v)]) != a.graph.state(u, v)) return false;
    }
  }
  return true;
}

void check_round_trip(const network& net, file_format format) {
  static const int memory = memfd_create("written", 0);
  static const std::string path = "/proc/self/fd/" + std::to_string(memory);
  if (ftruncate(memory, 0) != 0 || lseek(memory, 0, SEEK_SET) != 0) std::abort();
  try {
    output_file out(path);
    write_network(out, format, net);
    out.commit();
  } catch (const file_error&) {
    return;  // a name that the format cannot hold
  }
  const pair_domain& domain = net.graph.domain();
  if (net.folded.weak > 0 || (net.document && domain.unobserved_count() > 0)) return;
  read_options reading{.format = format,
                       // A file that is annotated in place declares no more than it did.
                       .bipartite = domain.is_bipartite() && net.format == format,
                       .directed = domain.is_directed(),
                       .symmetrize = domain.shape() == network_shape::undirected};
  // A column that was no weight in a table may be one as an attribute, but a missing weight must count.
  read_options unweighted = reading;
  unweighted.weight = "none";
  if (net.document && same_network(net, read_network(path, unweighted))) return;
  if (same_network(net, read_network(path, reading))) return;
  std::cerr << "the network changed on its way through " << name_of(format) << '\n';
  std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes(data, data + size);
  if (bytes.empty()) return 0;
  read_options options;
  options.keep_document = size % 4 != 0;
  options.bipartite = size % 7 == 0;
  options.directed = size % 11 == 0 && !options.bipartite;
  if (size % 5 == 0) options.min_weight = 0.5;

  for (const std::optional<file_format> format :
       std::initializer_list<std::optional<file_format>>{EDGEPROB_FUZZED_FORMATS}) {
    if (format > sif && may_declare_many_vertices(bytes)) continue;
    options.format = format;
    std::optional<network> net;
    try {
      net = parse_network(bytes, "input", options);
    } catch (const file_error&) {
      continue;
    } catch (const limit_error&) {
      continue;
    }
    check_round_trip(*net, std::array{gml, graphml, gexf, pajek, gml, graphml}[size % 6]);
  }
  return 0;
}
