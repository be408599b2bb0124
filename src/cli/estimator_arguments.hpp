#pragma once

#include "cli/command_line.hpp"

#include <edgeprob/options.hpp>

#include <optional>

namespace edgeprob::cli {

/// The options that choose and tune an estimator, for every subcommand that runs one.
class estimator_arguments {
 public:
  explicit estimator_arguments(edgeprob::method usual = method::blended) : usual_(usual) {}

  void declare(arguments& args);

  /// Only those that bear on cross-validation.
  void declare_tuning(arguments& args);

  /// The paper's intervals and --one-sided select `loo` unless a method was named.
  edgeprob::method method() const;

  /// Validated, and wired to the terminal's progress bar and stop token. Says which options have no effect;
  /// a picture draws classes whatever the method.
  options settings(terminal& term, bool draws_classes = false) const;

 private:
  edgeprob::method usual_;
  std::optional<edgeprob::method> named_;
  options settings_;
};

}  // namespace edgeprob::cli
