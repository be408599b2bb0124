#include "cli/batch_arguments.hpp"

#include "io/estimate_output.hpp"
#include "support/memory.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace edgeprob::cli {

void batch_arguments::declare(arguments& args) {
  args.required("NETWORK_OR_FOLDER", inputs_, "Files, and folders to search for files");
  args.required("-o,--output", folder_, "The folder for the results and summary.csv");
  std::vector<std::string_view> formats(estimate_formats.size());
  std::transform(estimate_formats.begin(), estimate_formats.end(), formats.begin(), name_of<file_format>);
  args.parsed("--output-format", fmt::format("{}", fmt::join(formats, "|")),
              "The results' format (default: csv)", [this, formats](const std::string& text) {
                format_ = estimate_formats.at(detail::position_of(text, formats, "--output-format"));
              });
  args.input("--pairs", pairs_, "edges, all, or a file that lists pairs by name (default: edges)",
             {"edges", "all"});
  args.option("--memory", gigabytes_, "The gigabytes that a process's jobs may take (default: what is free)");
  args.flag("--json", json_, "Print the summary as JSON");
  input_.declare_options(args);
  input_.declare_features(args);
  estimator_.declare(args);
}

detail::batch_settings batch_arguments::settings(terminal& term, const input_files& inputs) const {
  if (folder_ == "-") throw std::invalid_argument("a batch writes to a folder, not to standard output");
  if (gigabytes_ && !(*gigabytes_ > 0 && *gigabytes_ < 1e9)) {
    throw std::invalid_argument(
        fmt::format("--memory must be a positive number of gigabytes, but is {}", *gigabytes_));
  }
  const detail::estimate_output result(format_, pairs_);
  return {.folder = folder_,
          .format = format_,
          .pairs = pairs_,
          .reading = input_.options(term, result.annotates()),
          .method = estimator_.choice(),
          .estimating = estimator_.settings(term),
          .common_inputs = inputs.paths(),
          .version = EDGEPROB_VERSION};
}

std::size_t batch_arguments::memory(std::size_t processes) const {
  return gigabytes_ ? static_cast<std::size_t>(*gigabytes_ * 1e9) : detail::available_memory(processes);
}

detail::batch_plan batch_arguments::plan(const detail::batch_settings& settings, terminal& term) const {
  detail::batch_plan found = detail::plan_batch(
      inputs_, settings, [&] { term.note(folder_ + ": waiting for another batch in this folder to end"); });
  if (const std::size_t count = found.passed_over.size(); count > 0) {
    term.note(fmt::format("passed over {}{}, for being no file with a network's extension",
                          found.passed_over.front(),
                          count > 1 ? fmt::format(" and {} more", count - 1) : ""));
  }
  return found;
}

exit_status batch_arguments::report(const std::vector<detail::batch_job>& jobs,
                                    const std::vector<detail::job_outcome>& outcomes,
                                    const detail::batch_settings& settings, terminal& term) const {
  std::size_t failed = 0;
  std::size_t reused = 0;
  for (const detail::job_outcome& outcome : outcomes) {
    if (!outcome.error.empty()) term.note(outcome.error);
    failed += static_cast<std::size_t>(!outcome.error.empty());
    reused += static_cast<std::size_t>(outcome.reused);
  }
  detail::write_batch_summary(jobs, outcomes, settings);
  term.print(json_ ? detail::batch_json(jobs, outcomes)
                   : fmt::format("{} estimated, {} already done, {} failed; see {}\n",
                                 jobs.size() - reused - failed, reused, failed,
                                 (settings.folder / detail::batch_summary_name).string()));
  return failed == 0 ? success : unusable_input;
}

}  // namespace edgeprob::cli
