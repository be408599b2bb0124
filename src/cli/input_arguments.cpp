#include "cli/input_arguments.hpp"

#include "fit/estimator_table.hpp"
#include "summaries/network_summary.hpp"
#include "support/message.hpp"

#include <fmt/format.h>

#include <sstream>

namespace edgeprob::cli {
namespace {

char separator_named(const std::string& text) {
  if (text == "tab" || text == "\\t") return '\t';
  if (text == "space") return ' ';
  if (text.size() == 1 && text.find_first_of("\"\r\n") == std::string::npos) return text[0];
  throw std::invalid_argument(
      fmt::format("--separator must be tab, space or one character, but is {}", text));
}

}  // namespace

void input_arguments::declare(arguments& args) {
  args.input(std::string(name), path_, "The network's file, or - for standard input");
  declare_options(args);
}

void input_arguments::declare_options(arguments& args) {
  args.choice<file_format>("--format", options_.format, "The input's format (default: by content and name)");
  args.option("--source", options_.source, "The column of the sources, by name or counted from 1");
  args.option("--target", options_.target, "The column of the targets");
  args.option("--weight", options_.weight, "The column or edge attribute of the weights, or none");
  args.option("--min-weight", options_.min_weight,
              "The least weight that makes an edge (default: any above 0)");
  args.parsed("--header", "yes|no", "Whether a table's first row names its columns",
              [this](const std::string& text) {
                constexpr auto answers = std::to_array<std::string_view>({"yes", "no"});
                options_.header = detail::position_of(text, answers, "--header") == 0;
              });
  args.parsed("--separator", "tab|space|CHARACTER", "What lies between a table's cells",
              [this](const std::string& text) { options_.separator = separator_named(text); });
  args.flag("--bipartite", options_.bipartite, "Sources and targets, or rows and columns, are two sets");
  args.flag("--directed", options_.directed, "Each entry is an arc, from its source to its target");
  args.flag("--undirected", options_.symmetrize, "Ignore directions, and make two sides one set of vertices");
  args.input("--unobserved", options_.unobserved, "A table of the pairs that nobody tested, by name");
  args.option("--encoding", options_.encoding, "The input's encoding, such as windows-1252 (default: UTF-8)");
}

void input_arguments::declare_features(arguments& args) {
  feature_options& wanted = options_.vertices;
  args.parsed("--attributes", "NAME,...",
              "Attributes of the vertices in the network's file, to use as features",
              [&wanted](const std::string& text) {
                std::istringstream list(text);
                for (std::string name; std::getline(list >> std::ws, name, ',');)
                  wanted.attributes.push_back(name);
              });
  args.input(
      "--features", wanted.features,
      "A table of features whose first column names the vertex, or a .npy or .mtx with a row for each");
  args.input("--column-features", wanted.column_features,
             "The same for the second side of a bipartite network");
  args.flag("--add-vertices", wanted.add_vertices, "Add the vertices that only a table of features names");
}

read_options input_arguments::options(const terminal& term, bool keep_document) const {
  read_options wired = options_;
  wired.keep_document = keep_document;
  wired.stop = term.stop();
  return wired;
}

network input_arguments::read(terminal& term, bool keep_document) const {
  network net = read_network(path_, options(term, keep_document));
  if (const auto note = detail::reading_note(net)) term.note(shown_name() + ": " + *note);
  for (const message& note : net.feature_notes) term.note(note);
  return net;
}

void input_arguments::note_ignored_directions(terminal& term, const message& job) const {
  term.note(
      detail::say("{}: {} has no form for a directed network, so it ignored directions", shown_name(), job));
}

void input_arguments::note_ignored_directions(terminal& term, const simple_graph& graph, method how) const {
  if (!detail::estimator_of(how).has_form_for(graph.domain()))
    note_ignored_directions(term, detail::option("method", name_of(how)));
}

}  // namespace edgeprob::cli
