#include "batch/result_names.hpp"

#include "batch/batch_records.hpp"
#include "io/text.hpp"

#include <fmt/format.h>

#include <list>

namespace edgeprob::detail {
namespace {

namespace fs = std::filesystem;

std::string stem_of(const fs::path& input) {
  const fs::path name = lower_case(input.extension().string()) == ".gz" ? input.stem() : input.filename();
  return (format_of_extension(name) ? name.stem() : name).string();
}

/// The stem, the file's name, its folder's and its own, and the stem with a digest of its path.
std::array<std::string, 4> candidates(const fs::path& input, file_format format) {
  const std::string stem = stem_of(input);
  std::array names = {
      stem, input.filename().string(),
      fmt::format("{}-{}", fs::absolute(input).lexically_normal().parent_path().filename().string(), stem),
      fmt::format("{}-{}", stem, identity_of(input))};
  for (std::string& name : names) (name += '.') += name_of(format);
  return names;
}

/// Hands the results of earlier runs to the jobs whose they are, by the surest signs first.
class earlier_results {
 public:
  earlier_results(const batch_settings& settings, const std::set<std::string>& inputs) : settings_(settings) {
    std::list<result> lost;  // these come last, for an input that has two names
    for (auto& [name, record] : load_records(settings.folder)) {
      const fs::path output = settings.folder / name;
      if (name == batch_summary_name || format_of_extension(name) != settings.format) continue;
      const result_state state = state_of(output);
      if (state == result_state::foreign || inputs.contains(identity_of(output))) continue;
      std::error_code absent;
      const bool orphaned = !record.input.path.empty() && !fs::exists(record.input.path, absent);
      (state == result_state::whole ? unclaimed_ : lost).push_back({name, std::move(record), orphaned});
    }
    unclaimed_.splice(unclaimed_.end(), lost);
  }

  void hand_to(std::vector<batch_job>& jobs) {
    for (batch_job& job : jobs) {
      const std::string identity = identity_of(job.input);
      claim(job, [&](const result& old) { return old.record.input.identity == identity; });
    }
    if (unclaimed_.empty()) return;
    hand_to_moved(jobs);
    hand_over_unmarked(jobs);
  }

 private:
  struct result {
    std::string name;
    batch_record record;
    bool orphaned;  // its input is no longer where it was
  };

  template <class Test>
  void claim(batch_job& job, const Test& is_own) {
    if (!job.output.empty()) return;
    const auto found = std::ranges::find_if(unclaimed_, is_own);
    if (found == unclaimed_.end()) return;
    job.output = found->name;
    unclaimed_.erase(found);
  }

  /// An input has moved if two of these hold: its place beside the results is the same, its name and content
  /// are, and its old path is gone.
  void hand_to_moved(std::vector<batch_job>& jobs) {
    std::vector<std::pair<batch_job*, input_marks>> waiting;
    for (batch_job& job : jobs) {
      std::error_code absent;
      if (job.output.empty() && fs::is_regular_file(job.input, absent))
        waiting.emplace_back(&job, marks_of(job.input, settings_.folder));
    }
    for (const bool needs_place : {true, false}) {
      for (const auto& each : waiting) {
        const input_marks& now = each.second;
        claim(*each.first, [&](const result& old) {
          const input_marks& then = old.record.input;
          const bool same_file =
              then.content == now.content && fs::path(then.path).filename() == fs::path(now.path).filename();
          return needs_place ? then.relative_path == now.relative_path && (same_file || old.orphaned)
                             : same_file && old.orphaned;
        });
      }
    }
  }

  /// A record of 0.1.0 has no such marks. Its input has moved if the summary lists it as it is named now,
  /// with the same vertices and edges.
  void hand_over_unmarked(std::vector<batch_job>& jobs) {
    std::map<std::string, std::string> output_of;
    for (const batch_job& listed : summarised_jobs(settings_.folder))
      output_of.emplace(listed.input, listed.output);
    for (batch_job& job : jobs) {
      const std::string& listed = output_of[job.input];
      claim(job, [&](const result& old) {
        return old.name == listed && old.record.input.path.empty() && has_size(job.input, old.record.outcome);
      });
    }
  }

  bool has_size(const fs::path& input, const job_outcome& outcome) const {
    read_options reading = settings_.reading;
    reading.symmetrize = true;  // as 0.1.0 read every network
    try {
      require_stored_file(input);
      const simple_graph graph = read_network(input, reading).graph;
      return graph.vertex_count() == outcome.vertices && graph.edge_count() == outcome.edges;
    } catch (const explained&) {
      return false;  // the job will say why
    }
  }

  const batch_settings& settings_;
  std::list<result> unclaimed_;
};

}  // namespace

void name_outputs(std::vector<batch_job>& jobs, const batch_settings& settings,
                  const std::set<std::string>& inputs) {
  earlier_results(settings, inputs).hand_to(jobs);

  // A name that two jobs wish for goes to neither. Case is ignored, as some file systems do.
  std::map<std::string, std::size_t> wishes = {{std::string(batch_summary_name), 1}};
  for (const batch_job& job : jobs) {
    std::set<std::string> own;
    for (const std::string& name : candidates(job.input, settings.format)) own.insert(lower_case(name));
    for (const std::string& name : own) ++wishes[name];
  }
  const auto is_free = [&](const std::string& name) {
    const fs::path output = settings.folder / name;
    return wishes[lower_case(name)] == 1 && !load_record(output) &&
           state_of(output) == result_state::absent && !inputs.contains(identity_of(output));
  };
  for (batch_job& job : jobs) {
    if (!job.output.empty()) continue;
    const auto names = candidates(job.input, settings.format);
    const auto* const chosen = std::ranges::find_if(names, is_free);
    if (chosen == names.end()) {
      throw file_error(
          fmt::format("{}: {} has no free name for its result", job.input, settings.folder.string()));
    }
    job.output = *chosen;
  }
}

}  // namespace edgeprob::detail
