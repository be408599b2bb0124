#include <edgeprob/io/network.hpp>

#include "io/features/feature_readers.hpp"
#include "io/readers.hpp"
#include "io/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace edgeprob {
namespace {

using namespace detail;

using reader = void (*)(document_builder&);

reader reader_of(file_format format) {
  switch (format) {
    case file_format::adjlist:
      return read_adjlist;
    case file_format::sif:
      return read_sif;
    case file_format::konect:
      return read_konect;
    case file_format::gml:
      return read_gml;
    case file_format::graphml:
      return read_graphml;
    case file_format::gexf:
      return read_gexf;
    case file_format::pajek:
      return read_pajek;
    case file_format::mtx:
      return read_mtx;
    case file_format::metis:
      return read_metis;
    case file_format::dot:
      return read_dot;
    case file_format::npy:
      return read_npy;
    default:
      return read_table;
  }
}

}  // namespace

network detail::read_source(const source& raw, const read_options& options) {
  if (options.min_weight && std::isnan(*options.min_weight))
    throw option_error(say("{} must be a number", option("min_weight")));
  const source in = decoded(raw, options.encoding, options.stop);
  document_builder out(in, options);
  std::optional<file_format> format = options.format;
  if (format && format != file_format::npy && in.text.starts_with(npy_signature)) {
    in.fail(fmt::format("this is a NumPy array, and not {}", name_of(*format)));
  }
  if (!format) format = format_of_content(in);
  if (!format) format = format_of_extension(in.name);
  out.doc.format = format.value_or(file_format::edgelist);
  reader_of(out.doc.format)(out);
  network net = std::move(out).finish();
  read_features(net, options);
  if (options.unobserved) net.graph = net.graph.with_unobserved(read_pairs(*options.unobserved, net));
  return net;
}

std::optional<file_format> format_of_extension(const std::filesystem::path& path) {
  using enum file_format;
  static constexpr auto other_spellings =
      std::to_array<std::pair<std::string_view, file_format>>({{"txt", edgelist},
                                                               {"edges", edgelist},
                                                               {"el", edgelist},
                                                               {"ncol", edgelist},
                                                               {"tab", tsv},
                                                               {"net", pajek},
                                                               {"paj", pajek},
                                                               {"mm", mtx},
                                                               {"graph", metis},
                                                               {"gv", dot}});
  std::filesystem::path name = lower_case(path.filename().string());
  if (name.extension() == ".gz") name = name.stem();
  if (!name.has_extension()) return std::nullopt;
  const std::string extension = name.extension().string().substr(1);
  for (const auto& [spelling, format] : other_spellings) {
    if (extension == spelling) return format;
  }
  const auto& names = names_of<file_format>;
  const auto* const found = std::find(names.begin(), names.end(), extension);
  return found == names.end() ? std::nullopt : std::optional(static_cast<file_format>(found - names.begin()));
}

network numbered_network(simple_graph graph) {
  std::vector<std::string> names(graph.vertex_count());
  for (std::size_t v = 0; v < names.size(); ++v) names[v] = std::to_string(v);
  return {std::move(graph), std::move(names)};
}

network read_network(const std::filesystem::path& path, const read_options& options) {
  return read_source(load(path, options.stop), options);
}

network parse_network(std::string bytes, const std::string& name, const read_options& options) {
  return read_source(source_of(std::move(bytes), name), options);
}

std::string describe(const file_folding& folded) {
  std::vector<std::string> parts;
  const auto count = [&](std::string_view verb, std::size_t number, std::string_view one,
                         std::string_view many) {
    if (number > 0) parts.push_back(fmt::format("{} {} {}", verb, number, number == 1 ? one : many));
  };
  if (folded.directed) parts.emplace_back("ignored directions");
  if (folded.weighted) parts.emplace_back("reduced weights to edge or no edge");
  count("merged", folded.merged, "entry that repeats a pair", "entries that repeat a pair");
  count("dropped", folded.loops, "self-loop", "self-loops");
  count("dropped", folded.weak, "entry of too little weight", "entries of too little weight");
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace edgeprob
