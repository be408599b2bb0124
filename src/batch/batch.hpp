#pragma once

// Many networks, one result for each. `edgeprob batch` and edgeprob-mpi differ only in who calls run_job().

#include "batch/memory_budget.hpp"
#include "fit/method_choice.hpp"

#include <edgeprob/io/network.hpp>
#include <edgeprob/options.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace edgeprob::detail {

struct batch_settings {
  std::filesystem::path folder;
  file_format format = file_format::csv;
  std::string pairs = "edges";
  read_options reading = {};
  method_choice method = {};
  options estimating = {};
  std::vector<std::filesystem::path> common_inputs = {};  ///< The files that options name.
  std::string version = {};  ///< Of the program, so that another one starts afresh.
};

struct batch_job {
  std::string input;
  std::string output;  ///< A name in the folder.
};

struct batch_plan {
  std::vector<batch_job> jobs;  ///< In the order of the summary.
  std::vector<std::string>
      passed_over;                   ///< What the folders hold that is no file with a network's extension.
  std::shared_ptr<const void> lock;  ///< Keeps other batches out of the results' folder.
};

struct job_outcome {
  std::string error = {};  ///< Empty on success.
  bool reused = false;     ///< Whether an earlier run had finished it.
  std::size_t vertices = 0;
  std::size_t edges = 0;
  std::optional<int> neighbours = {};
  std::string folding = {};
  std::string method = {};
  std::string shape = {};  ///< As fitted.
  std::size_t unobserved = 0;
};

std::string to_text(const job_outcome& outcome);
job_outcome outcome_from_text(const std::string& text);

inline constexpr std::string_view batch_summary_name = "summary.csv";

/// Makes the folder, waits for any other batch in it, finds the networks, and gives each an output that is no
/// other's, no input and no file of the user's. Throws file_error, or std::invalid_argument if the summary
/// would replace one.
batch_plan plan_batch(const std::vector<std::string>& inputs, const batch_settings& settings,
                      const std::function<void()>& before_waiting);

/// The jobs' positions, largest file first, so that no long job starts last.
std::vector<std::size_t> order_of_work(const std::vector<batch_job>& jobs);

/// Throws file_error for anything else: a batch reads its inputs more than once, and a pipe may never end.
void require_stored_file(const std::filesystem::path& input);

/// Reads, estimates and writes one network, unless that is done already. Throws nothing but `cancelled`.
job_outcome run_job(const batch_job& job, const batch_settings& settings, memory_budget& budget);

/// Runs the jobs side by side in the caller's arena.
std::vector<job_outcome> run_batch(const std::vector<batch_job>& jobs, const batch_settings& settings,
                                   memory_budget& budget);

/// The inputs, as they were named, and the outputs that the folder's summary lists as done.
std::vector<batch_job> summarised_jobs(const std::filesystem::path& folder);

/// The rows of earlier batches whose results are still in the folder come last.
void write_batch_summary(const std::vector<batch_job>& jobs, const std::vector<job_outcome>& outcomes,
                         const batch_settings& settings);

std::string batch_json(const std::vector<batch_job>& jobs, const std::vector<job_outcome>& outcomes);

}  // namespace edgeprob::detail
