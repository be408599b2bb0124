// What a batch reports.

#include "batch/batch_records.hpp"
#include "io/tables/rows.hpp"
#include "support/json.hpp"

#include <fmt/format.h>

#include <set>

namespace edgeprob::detail {
namespace {

namespace fs = std::filesystem;

json json_of(const job_outcome& outcome) {
  return {{"error", outcome.error},
          {"reused", outcome.reused},
          {"vertices", outcome.vertices},
          {"edges", outcome.edges},
          {"neighbors", or_null(outcome.neighbours)},
          {"folding", outcome.folding},
          {"method", outcome.method},
          {"shape", outcome.shape},
          {"unobserved", outcome.unobserved}};
}

/// A stored record may lack the last three, and must still keep its result's name.
job_outcome outcome_of(const json& value) {
  return {.error = value.at("error"),
          .reused = value.at("reused"),
          .vertices = value.at("vertices"),
          .edges = value.at("edges"),
          .neighbours = value.at("neighbors").is_null() ? std::nullopt
                                                        : std::optional(value.at("neighbors").get<int>()),
          .folding = value.at("folding"),
          .method = value.value("method", ""),
          .shape = value.value("shape", ""),
          .unobserved = value.value("unobserved", std::size_t{0})};
}

std::string summary_row(const batch_job& job, const job_outcome& outcome) {
  if (!outcome.error.empty())
    return fmt::format("{},,failed,,,,,,{},,\n", csv_cell(job.input), csv_cell(outcome.error));
  return fmt::format("{},{},ok,{},{},{},{},{},,{},{}\n", csv_cell(job.input), csv_cell(job.output),
                     outcome.vertices, outcome.edges, outcome.method,
                     outcome.neighbours ? std::to_string(*outcome.neighbours) : "", csv_cell(outcome.folding),
                     outcome.shape, outcome.unobserved);
}

}  // namespace

std::string to_text(const job_outcome& outcome) { return dumped(json_of(outcome), -1); }

job_outcome outcome_from_text(const std::string& text) { return outcome_of(json::parse(text)); }

std::vector<batch_job> summarised_jobs(const fs::path& folder) {
  std::vector<batch_job> jobs;
  if (state_of(folder / batch_summary_name) != result_state::whole) return jobs;
  const source summary = load(folder / batch_summary_name, {});
  for (row_reader row(summary, summary.text, {','}); row.next();) {
    if (row.cell(2) == "ok") jobs.push_back({std::string(row.cell(0)), std::string(row.cell(1))});
  }
  return jobs;
}

void write_batch_summary(const std::vector<batch_job>& jobs, const std::vector<job_outcome>& outcomes,
                         const batch_settings& settings) {
  std::string table = "input,output,status,vertices,edges,method,neighbors,folding,error,shape,unobserved\n";
  std::set<std::string> listed;
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    table += summary_row(jobs[i], outcomes[i]);
    listed.insert(jobs[i].output);
  }
  for (const batch_job& earlier : summarised_jobs(settings.folder)) {
    const fs::path result = settings.folder / earlier.output;
    if (!listed.contains(earlier.output) && state_of(result) == result_state::whole)
      table += summary_row(earlier, load_record(result).value().outcome);
  }
  output_file out = staged(settings.folder / batch_summary_name);
  out.write(table);
  out.commit();
  publish(settings.folder / batch_summary_name, {});
}

std::string batch_json(const std::vector<batch_job>& jobs, const std::vector<job_outcome>& outcomes) {
  json networks = json::array();
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    json& row = networks.emplace_back(
        json{{"input", jobs[i].input}, {"status", outcomes[i].error.empty() ? "ok" : "failed"}});
    if (outcomes[i].error.empty()) {
      row["output"] = jobs[i].output;
      row.update(json_of(outcomes[i]));
      row.erase("error");
    } else {
      row["error"] = outcomes[i].error;
    }
  }
  return dumped({{"networks", networks}});
}

}  // namespace edgeprob::detail
