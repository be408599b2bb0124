#pragma once

#include "batch/batch.hpp"
#include "cli/estimator_arguments.hpp"
#include "cli/input_arguments.hpp"

namespace edgeprob::cli {

/// The arguments and the report of `batch`, which edgeprob and edgeprob-mpi share.
class batch_arguments {
 public:
  void declare(arguments& args);

  /// Validated, and wired to the terminal.
  detail::batch_settings settings(terminal& term, const input_files& inputs) const;

  /// --memory in bytes, or else an even share of what is available to that many processes.
  std::size_t memory(std::size_t processes = 1) const;

  /// Also says on standard error which files were passed over.
  detail::batch_plan plan(const detail::batch_settings& settings, terminal& term) const;

  /// Writes the summary table, lists the failures, and returns the exit status.
  exit_status report(const std::vector<detail::batch_job>& jobs,
                     const std::vector<detail::job_outcome>& outcomes, const detail::batch_settings& settings,
                     terminal& term) const;

 private:
  std::vector<std::string> inputs_;
  std::string folder_;
  file_format format_ = file_format::csv;
  std::string pairs_ = "edges";
  std::optional<double> gigabytes_;
  bool json_ = false;
  input_arguments input_;
  estimator_arguments estimator_;
};

}  // namespace edgeprob::cli
