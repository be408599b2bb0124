#include "summaries/block_output.hpp"

#include "io/text.hpp"
#include "io/vertex_finder.hpp"
#include "support/json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace edgeprob::detail {
namespace {

constexpr std::size_t hubs_shown = 3;
constexpr std::size_t blocks_shown = 15;

std::string shown(const block_estimate& block) {
  if (block.pairs == 0) return "-";
  return fmt::format("{:<8.3g} [{:.3g}, {:.3g}]", block.probability, block.lower, block.upper);
}

/// A name on one line, with nothing that a terminal would act on.
std::string shown(const std::string& name) {
  std::string text = cited(name);
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return c < ' ' || c == 127; }, ' ');
  return text;
}

std::string class_table(const network& net, const block_structure& fit) {
  std::vector<std::vector<std::size_t>> members(fit.classes());
  for (std::size_t v = 0; v < net.names.size(); ++v)
    if (fit.labels()[v] != no_class) members[fit.labels()[v]].push_back(v);
  const bool two_sides = fit.domain().is_bipartite();
  const auto degree = [&](std::size_t v) { return net.graph.degree(v) + net.graph.lists_into()[v].size(); };
  constexpr std::string_view layout = "{:>5}  {:>8}  {:>9}  {:<{}}  {}\n";
  const int width = two_sides ? 6 : 30;
  std::string text = fmt::format(layout, "class", "vertices", "certainty",
                                 two_sides ? "side" : "edge probability inside", width, "highest degrees");
  for (std::size_t a = 0; a < fit.classes(); ++a) {
    double certainty = 0;
    for (const std::size_t v : members[a]) certainty += fit.certainty(v) / static_cast<double>(fit.size(a));
    std::stable_sort(members[a].begin(), members[a].end(),
                     [&](std::size_t u, std::size_t v) { return degree(u) > degree(v); });
    std::vector<std::string> hubs;
    for (std::size_t i = 0; i < std::min(hubs_shown, fit.size(a)); ++i)
      hubs.push_back(shown(net.names[members[a][i]]));
    text += fmt::format(layout, a, fit.size(a), fmt::format("{:.2f}", certainty),
                        !two_sides         ? shown(fit.block(a, a))
                        : fit.side(a) == 0 ? "first"
                                           : "second",
                        width, fmt::join(hubs, ", "));
  }
  return text;
}

std::string between_table(const block_structure& fit) {
  using class_pair = std::pair<std::size_t, std::size_t>;
  const bool directed = fit.domain().is_directed();
  std::vector<class_pair> pairs;
  for (std::size_t a = 0; a < fit.classes(); ++a)
    for (std::size_t b = directed ? 0 : a; b < fit.classes(); ++b)
      if (a != b && fit.is_possible(a, b)) pairs.emplace_back(a, b);
  std::ranges::stable_sort(pairs, {}, [&](class_pair classes) {
    const block_estimate& block = fit.block(classes.first, classes.second);
    return block.pairs == 0 ? 1 : -block.probability;
  });
  std::string text = directed ? "from to  edge probability\n" : "classes  edge probability between\n";
  for (std::size_t i = 0; i < std::min(blocks_shown, pairs.size()); ++i) {
    const auto [a, b] = pairs[i];
    text += fmt::format("{:>3} {:>3}  {}\n", a, b, shown(fit.block(a, b)));
  }
  if (pairs.size() > blocks_shown)
    text +=
        fmt::format("and {} sparser pairs of classes, which the JSON lists\n", pairs.size() - blocks_shown);
  return text;
}

std::string remarks(const block_structure& fit) {
  std::string text = fmt::format(
      "The {:g}% intervals take the model and the number of classes as given. Where two classes nearly\n"
      "coincide they can be too short{}.\n",
      100 * fit.level(),
      fit.domain().is_plain() && fit.labels().size() <= max_dense_vertices
          ? "; `edgeprob theta` has an interval for that case"
          : "");
  if (const std::size_t unobserved = fit.domain().unobserved_count(); unobserved > 0)
    text += fmt::format("{} unobserved {} left out of the blocks.\n", unobserved,
                        unobserved == 1 ? "pair is" : "pairs are");
  const auto isolated = std::count(fit.labels().begin(), fit.labels().end(), no_class);
  if (isolated > 0) {
    text += fmt::format("{} {} no edges, and so no class.\n", isolated,
                        isolated == 1 ? "vertex has" : "vertices have");
  }
  const std::span<const double> scores = fit.scores();
  const auto best = std::max_element(scores.begin(), scores.end());
  const std::size_t sides = fit.domain().is_bipartite() ? 2 : 1;
  if (fit.at_limit()) {
    text += "The score was best at the limit of the search: allow more classes to look for finer ones.\n";
  } else if (*best > fit.score() + 0.01) {
    text += fmt::format("The data favour fewer classes: the score with {} is {:.2f}.\n",
                        best - scores.begin() + 1, *best);
  } else if (fit.classes() == sides && scores.size() > sides) {
    text += fmt::format("No division into classes scores higher than a single class{}.\n",
                        sides == 2 ? " on each side" : "");
  }
  return text;
}

/// Null for a vertex without a class.
template <class Value>
json by_vertex(const network& net, const block_structure& fit, const Value& value) {
  return by_name(vertex_keys(net),
                 [&](std::size_t v) { return fit.labels()[v] == no_class ? json() : json(value(v)); });
}

template <class Value>
std::vector<std::vector<Value>> block_matrix(const block_structure& fit, Value block_estimate::*field) {
  std::vector<std::vector<Value>> rows(fit.classes());
  for (std::size_t a = 0; a < fit.classes(); ++a)
    for (std::size_t b = 0; b < fit.classes(); ++b) rows[a].push_back(fit.block(a, b).*field);
  return rows;
}

}  // namespace

std::string blocks_text(const network& net, const block_structure& fit) {
  return fmt::format("{} block model with {} {}, on {} vertices and {} {}; score {:.2f}\n\n{}\n{}{}",
                     fit.model() == block_kind::plain ? "Plain" : "Degree-corrected", fit.classes(),
                     fit.classes() == 1 ? "class" : "classes", net.graph.vertex_count(),
                     net.graph.edge_count(), fit.domain().is_directed() ? "arcs" : "edges", fit.score(),
                     class_table(net, fit), fit.classes() > 1 ? between_table(fit) + '\n' : "", remarks(fit));
}

std::string blocks_json(const network& net, const block_structure& fit) {
  std::vector<std::size_t> sizes(fit.classes());
  std::vector<int> sides(fit.classes());
  for (std::size_t a = 0; a < sizes.size(); ++a) {
    sizes[a] = fit.size(a);
    sides[a] = fit.side(a);
  }
  const json summary = {
      {"model", name_of(fit.model())},
      {"shape", name_of(fit.domain().shape())},
      {"classes", fit.classes()},
      {"at_limit", fit.at_limit()},
      {"score", fit.score()},
      {"scores", fit.scores()},
      {"sizes", sizes},
      {"sides", sides},
      {"level", fit.level()},
      {"blocks",
       {{"edges", block_matrix(fit, &block_estimate::edges)},
        {"pairs", block_matrix(fit, &block_estimate::pairs)},
        {"probability", block_matrix(fit, &block_estimate::probability)},
        {"lower", block_matrix(fit, &block_estimate::lower)},
        {"upper", block_matrix(fit, &block_estimate::upper)}}},
      {"labels", by_vertex(net, fit, [&](std::size_t v) { return fit.labels()[v]; })},
      {"memberships", by_vertex(net, fit, [&](std::size_t v) { return fit.memberships(v); })},
  };
  return dumped(summary);
}

void write_classes(output_file& out, file_format format, const network& net, const block_structure& fit,
                   write_options options) {
  const std::span<const int> labels = fit.labels();
  std::vector<double> certainties(labels.size());
  for (std::size_t v = 0; v < labels.size(); ++v) certainties[v] = fit.certainty(v);
  if (format != file_format::csv && format != file_format::tsv) {
    options.vertex_attributes.push_back(
        {std::string(class_attributes[0]), std::vector<std::int64_t>(labels.begin(), labels.end())});
    options.vertex_attributes.push_back({std::string(class_attributes[1]), std::move(certainties)});
    return write_network(out, format, net, options);
  }
  const char separator = format == file_format::tsv ? '\t' : ',';
  std::string text = fmt::format("vertex{0}{1}{0}{2}\n", separator, class_attributes[0], class_attributes[1]);
  for (std::size_t v = 0; v < labels.size(); ++v)
    text += fmt::format("{1}{0}{2}{0}{3}\n", separator, csv_cell(net.names[v], separator), labels[v],
                        certainties[v]);
  out.write(text);
}

}  // namespace edgeprob::detail
