// The work on each network of a batch.

#include "batch/batch.hpp"

#include "batch/batch_records.hpp"
#include "fit/option_list.hpp"
#include "io/estimate_output.hpp"
#include "summaries/network_summary.hpp"
#include "support/message.hpp"
#include "support/monitor.hpp"

#include <edgeprob/errors.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>

namespace edgeprob::detail {
namespace {

namespace fs = std::filesystem;

/// The bytes of memory that reading takes for each byte of a file, about as XML and DOT need.
constexpr std::size_t reading_factor = 16;

template <class T>
std::string shown(const std::optional<T>& value) {
  return value ? fmt::format("={}", *value) : "";
}

/// All that decides the bytes of a result. The bindings stop compiling when an option is added.
std::string fingerprint_of(const input_marks& input, const batch_settings& settings,
                           const estimate_output& result) {
  const auto& [format, source, target, weight, min_weight, header, separator, bipartite, encoding, keep, stop,
               directed, symmetrize, unobserved, vertices] = settings.reading;
  const auto& [attributes, features, column_features, add_vertices] = vertices;
  std::vector<std::string> parts = {
      settings.version,
      input.content,
      result.pairs_file() ? "" : settings.pairs,
      fmt::format("{} {} {} {} {} {} {} {} {} {} {}", format ? name_of(*format) : "", shown(source),
                  shown(target), shown(weight), shown(min_weight), shown(header), shown(separator), bipartite,
                  shown(encoding), directed, symmetrize),
      fmt::format("{} {} {} {} {}", unobserved.has_value(), fmt::join(attributes, ","), features.has_value(),
                  column_features.has_value(), add_vertices),
      fmt::format("{} {}", settings.method.named.has_value(),
                  name_of(settings.method.on(settings.estimating)))};
  for (const listed_option& listed : option_list()) parts.push_back(listed.text(settings.estimating));
  for (const fs::path& file : settings.common_inputs) parts.push_back(digest_of(file));
  return fmt::format("{:016x}", std::hash<std::string>()(fmt::to_string(fmt::join(parts, "\n"))));
}

job_outcome outcome_of(const network& net, const estimates& fit) {
  const fit_summary& summary = fit.summary();
  job_outcome outcome = {.vertices = fit.graph().vertex_count(),
                         .edges = fit.graph().edge_count(),
                         .folding = describe(folding_into(net, fit.graph())),
                         .method = std::string(name_of(summary.method)),
                         .shape = std::string(name_of(summary.shape)),
                         .unobserved = fit.graph().domain().unobserved_count()};
  if (summary.tuning) outcome.neighbours = summary.tuning->neighbours;
  std::vector<message> notes = net.feature_notes;
  if (const auto doubts = reading_doubts(net.folded)) notes.push_back(*doubts);
  for (const message& note : notes)
    outcome.folding += (outcome.folding.empty() ? "" : "; ") + note.spelled(as_flag);
  return outcome;
}

job_outcome attempt(const batch_job& job, const batch_settings& settings, memory_budget& budget) {
  options estimating = settings.estimating;
  estimating.on_progress = {};
  const estimate_output result(settings.format, settings.pairs);
  const fs::path path = settings.folder / job.output;
  require_stored_file(job.input);
  batch_record record = {marks_of(job.input, settings.folder)};
  record.fingerprint = fingerprint_of(record.input, settings, result);
  if (auto done = load_record(path);
      done && done->fingerprint == record.fingerprint && state_of(path) == result_state::whole) {
    if (std::exchange(done->input, record.input) != record.input) save_record(path, *done);  // after a move
    done->outcome.reused = true;
    return done->outcome;
  }

  output_file out = staged(path);
  std::optional<memory_budget::lease> memory(
      std::in_place, budget, std::min<std::size_t>(budget.total(), reading_factor * fs::file_size(job.input)),
      estimating.stop);
  read_options reading = settings.reading;
  reading.keep_document = result.annotates();
  const network net = read_network(job.input, reading);
  const pair_selection pairs = result.pairs(net);
  const method how = settings.method.on(net.graph.domain(), estimating);
  memory.emplace(budget, memory_needed(net.graph, how, estimating, pairs), estimating.stop);
  const estimates fit = estimate(net.graph, how, estimating, pairs);

  result.write(out, net, fit, estimating);
  record.outcome = outcome_of(net, fit);
  publish(path, record);
  return record.outcome;
}

}  // namespace

void require_stored_file(const fs::path& input) {
  std::error_code error;
  if (fs::is_regular_file(input, error) && std::ifstream(input)) return;
  const bool is_stream = input == "-" || fs::is_other(input, error);
  throw file_error(fmt::format("{}: {}", input.string(),
                               is_stream ? "a batch reads stored files, and no pipes or devices"
                               : error   ? error.message()
                                         : "cannot read"));
}

job_outcome run_job(const batch_job& job, const batch_settings& settings, memory_budget& budget) {
  try {
    return attempt(job, settings, budget);
  } catch (const cancelled&) {
    throw;
  } catch (const std::bad_alloc&) {
    return {.error = job.input + ": out of memory"};
  } catch (const std::exception& error) {
    const std::string why = message_of(error).spelled(as_flag);
    return {.error = why.starts_with(job.input + ':') ? why : fmt::format("{}: {}", job.input, why)};
  }
}

std::vector<job_outcome> run_batch(const std::vector<batch_job>& jobs, const batch_settings& settings,
                                   memory_budget& budget) {
  const std::vector<std::size_t> order = order_of_work(jobs);
  std::vector<job_outcome> outcomes(jobs.size());
  monitor(settings.estimating.stop, settings.estimating.on_progress)
      .for_each("networks", jobs.size(),
                [&](std::size_t i) { outcomes[order[i]] = run_job(jobs[order[i]], settings, budget); });
  return outcomes;
}

}  // namespace edgeprob::detail
