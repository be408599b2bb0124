#include "summaries/link_output.hpp"

#include "io/tables/pair_columns.hpp"
#include "io/text.hpp"
#include "io/vertex_finder.hpp"
#include "io/writers.hpp"
#include "summaries/score_json.hpp"
#include "support/json.hpp"

#include <edgeprob/errors.hpp>

namespace edgeprob::detail {

vertex_id vertex_named(const network& net, const std::string& name) {
  const vertex_finder finder(net);
  const auto first = finder.find(side::first, name);
  const auto second = finder.find(side::second, name);
  if (first && second) {
    throw graph_error(say("both sides have a vertex named {}; say which with {} or {}", cited(name),
                          option("vertex", id_on(side::first, name)),
                          option("vertex", id_on(side::second, name))));
  }
  if (!first && !second) throw graph_error("the network has no vertex named " + cited(name));
  return first ? *first : *second;
}

void write_links(output_file& out, file_format format, const network& net, const estimates& fit,
                 const link_ranking<>& links, const write_options& options) {
  const char separator = format == file_format::tsv ? '\t' : ',';
  const pair_columns columns(net, separator);
  const std::vector<quantity> quantities = shown_quantities(fit, options);
  out.write(columns.header(quantities) + (links.real ? separator + std::string("chance\n") : "\n"));

  const neighbour_lists& unobserved = fit.graph().domain().unobserved();
  const std::size_t missing = links.missing.size();
  write_each(out, missing + links.spurious.size(), options, [&](std::string& text, std::size_t row) {
    const ranked_link<>& link = row < missing ? links.missing[row] : links.spurious[row - missing];
    const pair_state state = row >= missing                                  ? pair_state::edge
                             : unobserved.contains(link.source, link.target) ? pair_state::unobserved
                                                                             : pair_state::absent;
    const std::array own = {link.probability, link.lower, link.upper};
    columns.append_names(text, link.source, link.target);
    columns.append_values(text, state, quantities.size(), [&](std::size_t column) {
      const auto place = static_cast<std::size_t>(quantities[column]);
      return place < own.size() ? static_cast<float>(own[place]) : fit.values(quantities[column])[row];
    });
    if (links.real) text += separator;
    if (row < links.chances.size()) append_number(text, static_cast<float>(links.chances[row]));
    text += '\n';
  });
}

void write_links_json(output_file& out, const network& net, const estimates& fit, const link_ranking<>& links,
                      const write_options& options) {
  const bool bounded = fit.has(quantity::lower);
  const fit_summary& summary = fit.summary();
  json head = {{"method", name_of(summary.method)},
               {"shape", name_of(summary.shape)},
               {"ignored_directions", summary.ignored_directions},
               {"unobserved", fit.graph().domain().unobserved_count()},
               {"level", bounded || links.real ? json(summary.level) : json()}};
  for (const stacking_weight& share : summary.weights) head["weights"][share.predictor] = share.weight;
  if (summary.held_out) head["held_out"] = scores_json(*summary.held_out);
  if (const auto& real = links.real) {
    head["real"] = {{"expected", real->expected},
                    {"lower", real->lower},
                    {"upper", real->upper},
                    {"at_random", real->at_random}};
  }
  head["no_better_than_chance"] = links.no_better_than_chance;

  // The lists may have millions of rows, so they are written a line each, into the object's open end.
  const std::string closed = dumped(head);
  out.write(closed.substr(0, closed.rfind("\n}")));
  const auto write_list = [&](std::string_view name, std::span<const ranked_link<>> list,
                              std::span<const double> chances) {
    out.write(fmt::format(",\n  \"{}\": [\n", name));
    write_each(out, list.size(), options, [&](std::string& text, std::size_t row) {
      json link = {{"source", net.names[list[row].source]},
                   {"target", net.names[list[row].target]},
                   {"probability", list[row].probability},
                   {"lower", bounded ? json(list[row].lower) : json()},
                   {"upper", bounded ? json(list[row].upper) : json()}};
      if (!chances.empty()) link["chance"] = chances[row];
      (text += "    ") += dumped(link, -1);
      if (row + 1 < list.size()) text.insert(text.size() - 1, ",");
    });
    out.write("  ]");
  };
  write_list("missing", links.missing, links.chances);
  write_list("spurious", links.spurious, {});
  out.write("\n}\n");
}

std::vector<message> link_notes(const estimates& fit, const ranked_pairs& request,
                                const link_ranking<>& links) {
  std::vector<message> notes;
  if (links.real && !request.recall)
    notes.emplace_back("the missing links are ranked among the unobserved pairs alone");
  if (request.fdr && links.missing.empty()) {
    notes.push_back(say("no missing link has a chance of {}, so none is listed under {}",
                        fmt::format("{:g}", 1 - *request.fdr), option("fdr", fmt::to_string(*request.fdr))));
  } else if (const auto& real = links.real) {
    notes.emplace_back(
        fmt::format("expect {:.1f} of these {} missing links to be real ({:g}% range: {} to {}), "
                    "against {:.1f} of as many drawn at random",
                    real->expected, links.missing.size(), 100 * fit.summary().level, real->lower, real->upper,
                    real->at_random));
  }
  if (links.no_better_than_chance)
    notes.emplace_back("as far as the network shows, this list of missing links is no better than chance");
  return notes;
}

}  // namespace edgeprob::detail
