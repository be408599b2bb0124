// Which networks a batch holds, and the folder for their results.

#include "batch/batch_records.hpp"
#include "batch/result_names.hpp"
#include "support/message.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <boost/interprocess/sync/file_lock.hpp>

#include <fstream>
#include <numeric>

namespace edgeprob::detail {
namespace {

namespace fs = std::filesystem;

bool is_result(const fs::path& file) { return load_record(file) && state_of(file) != result_state::foreign; }

/// Adds the networks in and below a folder, but for hidden files and the results of any batch.
void search(const fs::path& folder, const batch_settings& settings, batch_plan& plan) {
  std::error_code error;
  std::vector<fs::path> paths(fs::directory_iterator(folder, error), fs::directory_iterator{});
  if (error) plan.jobs.push_back({folder.string(), {}});  // which then fails, and is listed
  std::sort(paths.begin(), paths.end());
  for (const fs::path& path : paths) {
    const std::string name = path.filename().string();
    if (name.starts_with('.') || is_result(path)) continue;
    if (fs::is_directory(fs::symlink_status(path, error))) {
      search(path, settings, plan);
    } else if (!fs::is_other(path, error) &&
               (settings.reading.format || format_of_extension(path) || name.starts_with("out."))) {
      plan.jobs.push_back({path.string(), {}});
    } else {
      plan.passed_over.push_back(path.string());
    }
  }
}

/// Leaves out repeats, the options' files, and the results of other inputs, which a shell's * brings along.
/// Returns the identities of all that the batch reads.
std::set<std::string> keep_distinct(std::vector<batch_job>& jobs, const batch_settings& settings) {
  std::set<std::string> identities;
  for (const fs::path& file : settings.common_inputs) identities.insert(identity_of(file));
  std::erase_if(jobs,
                [&](const batch_job& job) { return !identities.insert(identity_of(job.input)).second; });
  std::erase_if(jobs, [&](const batch_job& job) {
    if (!is_result(job.input)) return false;
    const std::string source = load_record(job.input).value().input.identity;  // empty for a summary
    return (source.empty() || identities.contains(source)) && identities.erase(identity_of(job.input)) > 0;
  });
  return identities;
}

void protect_summary(const fs::path& folder, const std::set<std::string>& inputs) {
  const fs::path summary = folder / batch_summary_name;
  if (!inputs.contains(identity_of(summary)) && state_of(summary) != result_state::foreign) return;
  throw std::invalid_argument(summary.string() +
                              ": the summary would replace this file; move it, or choose another folder");
}

std::shared_ptr<const void> locked(const fs::path& folder, const std::function<void()>& before_waiting) {
  std::error_code error;
  fs::create_directories(records_folder(folder), error);
  const fs::path path = records_folder(folder) / "lock";
  if (!error && !std::ofstream(path)) error.assign(errno, std::generic_category());
  if (error) throw file_error(fmt::format("{}: cannot write: {}", folder.string(), error.message()));
  auto lock = std::make_shared<boost::interprocess::file_lock>(path.c_str());
  if (!lock->try_lock()) {
    before_waiting();
    lock->lock();
  }
  return lock;
}

}  // namespace

batch_plan plan_batch(const std::vector<std::string>& inputs, const batch_settings& settings,
                      const std::function<void()>& before_waiting) {
  for (const fs::path& file : settings.common_inputs) require_stored_file(file);
  batch_plan plan;
  std::error_code error;
  for (const std::string& input : inputs) {
    if (input == "-") throw std::invalid_argument("a batch takes files and folders, not standard input");
    if (fs::is_directory(input, error)) {
      search(input, settings, plan);
    } else {
      plan.jobs.push_back({input, {}});
    }
  }
  const std::set<std::string> identities = keep_distinct(plan.jobs, settings);
  if (plan.jobs.empty()) {
    throw file_error(say("{}: found no networks; {} takes files of any extension",
                         fmt::to_string(fmt::join(inputs, ", ")), option("format")));
  }

  // A refusal is to leave nothing behind, but where a batch has been, another may be writing the summary now.
  if (!fs::exists(records_folder(settings.folder), error)) protect_summary(settings.folder, identities);
  plan.lock = locked(settings.folder, before_waiting);
  protect_summary(settings.folder, identities);
  name_outputs(plan.jobs, settings, identities);
  return plan;
}

std::vector<std::size_t> order_of_work(const std::vector<batch_job>& jobs) {
  std::vector<std::uintmax_t> sizes(jobs.size());
  std::error_code absent;
  std::transform(jobs.begin(), jobs.end(), sizes.begin(),
                 [&](const batch_job& job) { return fs::file_size(job.input, absent); });
  std::vector<std::size_t> order(jobs.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return sizes[a] > sizes[b]; });
  return order;
}

}  // namespace edgeprob::detail
