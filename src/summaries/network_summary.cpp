#include "summaries/network_summary.hpp"

#include "io/text.hpp"
#include "summaries/feature_summary.hpp"
#include "support/json.hpp"
#include "support/message.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace edgeprob::detail {
namespace {

struct degree_summary {
  std::size_t least;
  std::size_t median;
  std::size_t greatest;
  std::size_t isolated;
};

/// In a directed graph a degree counts the arcs both in and out.
degree_summary degrees_of(const simple_graph& graph) {
  std::vector<std::size_t> degrees(graph.vertex_count());
  for (std::size_t v = 0; v < degrees.size(); ++v)
    degrees[v] = graph.degree(v) + (graph.domain().is_directed() ? graph.lists_into()[v].size() : 0);
  std::sort(degrees.begin(), degrees.end());
  return {degrees.front(), degrees[degrees.size() / 2], degrees.back(),
          static_cast<std::size_t>(std::count(degrees.begin(), degrees.end(), 0))};
}

std::string shape_phrase(const pair_domain& domain) {
  const std::string_view name = name_of(domain.shape());
  return domain.is_bipartite() ? fmt::format("{}, {} x {}", name, domain.rows(), domain.columns())
                               : std::string(name);
}

std::string unobserved_phrase(const pair_domain& domain) {
  const std::size_t count = domain.unobserved_count();
  return count == 0 ? "" : fmt::format(", with {} unobserved pair{}", count, count == 1 ? "" : "s");
}

/// Such as: "from" and "to" as the ends, "n" as the weight; ignored "year".
std::string columns_phrase(const table_columns& columns) {
  constexpr std::size_t most_listed = 8;
  const auto name = [](const std::string& column) { return parse_count(column) ? column : cited(column); };
  std::string phrase = fmt::format("{} and {} as the ends", name(columns.source), name(columns.target));
  if (columns.weight) phrase += fmt::format(", {} as the weight", name(*columns.weight));
  const std::size_t count = columns.ignored.size();
  for (std::size_t i = 0; i < std::min(count, most_listed); ++i)
    phrase += (i == 0 ? "; ignored " : ", ") + name(columns.ignored[i]);
  return count > most_listed ? fmt::format("{} and {} more", phrase, count - most_listed) : phrase;
}

json columns_json(const std::optional<table_columns>& columns) {
  if (!columns) return nullptr;
  return {{"source", columns->source},
          {"target", columns->target},
          {"weight", or_null(columns->weight)},
          {"ignored", columns->ignored}};
}

bool ignores_columns(const file_folding& folded) {
  return folded.columns && !folded.columns->ignored.empty();
}

void append(std::optional<message>& note, const std::optional<message>& more) {
  if (more) note = note ? *note + "; " + *more : *more;
}

message taken_columns(const table_columns& columns) { return "took the columns " + columns_phrase(columns); }

std::optional<message> shape_hint(const file_folding& folded) {
  if (folded.seems_bipartite)
    return say("if the sources and the targets are two kinds of thing, give {}", option("bipartite"));
  if (folded.reciprocal == 0) return std::nullopt;
  return say("{} in both orders, and the others in one: if the order matters, give {}",
             folded.reciprocal == 1 ? "1 pair comes" : fmt::format("{} pairs come", folded.reciprocal),
             option("directed"));
}

}  // namespace

file_folding folding_into(const network& net, const simple_graph& fitted) {
  file_folding folded = net.folded;
  folded.directed |= fitted.shape() != net.graph.shape();
  folded.merged += net.graph.edge_count() - fitted.edge_count();
  return folded;
}

std::optional<message> reading_advice(const file_folding& folded) {
  std::optional<message> advice;
  for (const std::string& note : folded.notes) append(advice, note);
  append(advice, shape_hint(folded));
  return advice;
}

std::optional<message> reading_doubts(const file_folding& folded) {
  std::optional<message> doubts;
  if (ignores_columns(folded)) doubts = taken_columns(*folded.columns);
  append(doubts, reading_advice(folded));
  return doubts;
}

std::optional<message> reading_note(const network& net) {
  const pair_domain& domain = net.graph.domain();
  const std::string folded = describe(net.folded);
  if (folded.empty() && domain.is_plain() && !reading_doubts(net.folded)) return std::nullopt;
  const std::size_t edges = net.graph.edge_count();
  std::optional<message> note =
      fmt::format("{}{} {} vertices and {} {}{} ({}{})", folded, folded.empty() ? "read" : ", leaving",
                  net.graph.vertex_count(), edges, domain.is_directed() ? "arc" : "edge",
                  edges == 1 ? "" : "s", shape_phrase(domain), unobserved_phrase(domain));
  if (net.folded.columns) append(note, taken_columns(*net.folded.columns));
  append(note, reading_advice(net.folded));
  return note;
}

std::string summary_text(const network& net) {
  const degree_summary degrees = degrees_of(net.graph);
  const std::string folded = describe(net.folded);
  const std::optional<table_columns>& columns = net.folded.columns;
  return fmt::format(
      "format    {}\n"
      "{}"
      "shape     {}\n"
      "vertices  {} ({} without edges)\n"
      "edges     {}{}\n"
      "density   {:.4g}\n"
      "degrees   {} to {}, median {}\n"
      "folding   {}\n{}",
      name_of(net.format), columns ? fmt::format("columns   {}\n", columns_phrase(*columns)) : "",
      shape_phrase(net.graph.domain()), net.graph.vertex_count(), degrees.isolated, net.graph.edge_count(),
      unobserved_phrase(net.graph.domain()), net.graph.density(), degrees.least, degrees.greatest,
      degrees.median, folded.empty() ? "none" : folded, features_text(net.graph.features()));
}

std::string summary_json(const network& net) {
  const degree_summary degrees = degrees_of(net.graph);
  const pair_domain& domain = net.graph.domain();
  const json summary = {
      {"format", name_of(net.format)},
      {"shape", name_of(domain.shape())},
      {"vertices", net.graph.vertex_count()},
      {"rows", domain.rows()},
      {"columns", domain.columns()},
      {"edges", net.graph.edge_count()},
      {"unobserved", domain.unobserved_count()},
      {"density", net.graph.density()},
      {"isolated", degrees.isolated},
      {"degree", {{"min", degrees.least}, {"median", degrees.median}, {"max", degrees.greatest}}},
      {"directed", net.folded.directed || domain.is_directed()},
      {"weighted", net.folded.weighted},
      {"entries", net.folded.entries},
      {"merged", net.folded.merged},
      {"loops", net.folded.loops},
      {"too_light", net.folded.weak},
      {"table", columns_json(net.folded.columns)},
      {"notes", net.folded.notes},
      {"features", features_json(net.graph.features())},
      {"names", net.names},
  };
  return dumped(summary);
}

}  // namespace edgeprob::detail
