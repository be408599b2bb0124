#pragma once

#include "cli/command_line.hpp"

#include <edgeprob/errors.hpp>
#include <edgeprob/io/network.hpp>
#include <edgeprob/summary.hpp>

#include <string>

namespace edgeprob::cli {

/// NETWORK and the options that say how to read it, for every subcommand that reads one.
class input_arguments {
 public:
  static constexpr std::string_view name = "NETWORK";

  void declare(arguments& args);

  /// All but NETWORK.
  void declare_options(arguments& args);

  /// Those of the vertices' features, for a subcommand that can use them.
  void declare_features(arguments& args);

  const std::string& path() const noexcept { return path_; }
  read_options options(const terminal& term, bool keep_document) const;

  /// Reads the network, and says on standard error what was folded and what shape was taken. The document is
  /// needed only to write the network back with its attributes.
  network read(terminal& term, bool keep_document = false) const;

  /// Says that `job` has no directed form, and ignored the network's directions.
  void note_ignored_directions(terminal& term, const message& job) const;

  /// Says so if a method that has fitted the graph did.
  void note_ignored_directions(terminal& term, const simple_graph& graph, method how) const;

  /// Returns work(), with the file's name put before any complaint about the graph.
  template <class Work>
  auto naming_file(const Work& work) const {
    try {
      return work();
    } catch (const graph_error& error) {
      throw graph_error(shown_name() + ": " + error.why());
    } catch (const limit_error& error) {
      throw limit_error(shown_name() + ": " + error.why());
    }
  }

 private:
  std::string shown_name() const { return path_ == "-" ? "standard input" : path_; }

  std::string path_;
  read_options options_;
};

}  // namespace edgeprob::cli
