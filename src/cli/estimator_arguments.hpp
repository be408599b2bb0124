#pragma once

#include "cli/command_line.hpp"
#include "fit/method_choice.hpp"

#include <edgeprob/options.hpp>

#include <optional>

namespace edgeprob::cli {

/// The options that choose and tune an estimator, for every subcommand that runs one.
class estimator_arguments {
 public:
  void declare(arguments& args);

  /// Only those that bear on cross-validation.
  void declare_tuning(arguments& args);

  detail::method_choice choice() const;

  /// The method that is to fit the graph.
  edgeprob::method method(const simple_graph& graph) const { return choice().on(graph.domain(), settings_); }

  /// Validated, and wired to the terminal's progress bar and stop token. Says which options have no effect;
  /// a picture draws classes whatever the method.
  options settings(terminal& term, bool draws_classes = false) const;

 private:
  std::optional<arguments> declared_;
  std::optional<edgeprob::method> named_;
  options settings_;
};

}  // namespace edgeprob::cli
