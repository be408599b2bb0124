// The work on each network of a batch.

#include "batch/batch.hpp"

#include "fit/option_list.hpp"
#include "io/estimate_output.hpp"
#include "io/readers.hpp"
#include "summaries/network_summary.hpp"
#include "support/message.hpp"
#include "support/monitor.hpp"

#include <edgeprob/errors.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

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
std::string fingerprint_of(const source& input, const batch_settings& settings,
                           const estimate_output& result) {
  const auto& [format, source, target, weight, min_weight, header, separator, bipartite, encoding, keep, stop,
               directed, symmetrize, unobserved, vertices] = settings.reading;
  const auto& [attributes, features, column_features, add_vertices] = vertices;
  const std::hash<std::string_view> digest;
  const auto content = [&](const std::optional<fs::path>& file, const std::string& otherwise) {
    return file ? fmt::format("{:x}", digest(load(*file, settings.estimating.stop).text)) : otherwise;
  };
  std::vector<std::string> parts = {
      fmt::format("{} {} {:x}", settings.version, input.text.size(), digest(input.text)),
      content(result.pairs_file(), settings.pairs),
      content(unobserved, ""),
      fmt::format("{} {} {} {} {} {} {} {} {} {} {}", format ? name_of(*format) : "", shown(source),
                  shown(target), shown(weight), shown(min_weight), shown(header), shown(separator), bipartite,
                  shown(encoding), directed, symmetrize),
      fmt::format("{} {} {} {}", fmt::join(attributes, ","), content(features, ""),
                  content(column_features, ""), add_vertices),
      fmt::format("{} {}", settings.method.named.has_value(),
                  name_of(settings.method.on(settings.estimating)))};
  for (const listed_option& listed : option_list()) parts.push_back(listed.text(settings.estimating));
  return fmt::format("{:016x}", digest(fmt::format("{}", fmt::join(parts, "\n"))));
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
  if (const auto hint = reading_doubts(net.folded))
    outcome.folding += (outcome.folding.empty() ? "" : "; ") + hint->spelled(as_flag);
  return outcome;
}

job_outcome attempt(const batch_job& job, const batch_settings& settings, memory_budget& budget) {
  options estimating = settings.estimating;
  estimating.on_progress = {};
  const estimate_output result(settings.format, settings.pairs);
  const fs::path path = settings.folder / job.output;
  std::error_code absent;
  const std::size_t stored = fs::is_regular_file(job.input, absent) ? fs::file_size(job.input) : 0;
  std::optional<memory_budget::lease> memory(
      std::in_place, budget, std::min(budget.total(), reading_factor * stored), estimating.stop);

  source input = load(job.input, estimating.stop);
  const std::string fingerprint = fingerprint_of(input, settings, result);
  if (auto record = load_record(settings.folder, job.output);
      record && record->fingerprint == fingerprint && record->bytes == fs::file_size(path, absent)) {
    record->outcome.reused = true;
    return record->outcome;
  }

  output_file out(path);
  read_options reading = settings.reading;
  reading.keep_document = result.annotates();
  const network net = read_source(std::exchange(input, {}), reading);
  const pair_selection pairs = result.pairs(net);
  const method how = settings.method.on(net.graph, estimating);
  memory.emplace(budget, memory_needed(net.graph, how, estimating, pairs), estimating.stop);
  const estimates fit = estimate(net.graph, how, estimating, pairs);

  // The name is claimed, and any earlier result disowned, before the new one takes its place.
  batch_record record = {identity_of(job.input)};
  save_record(settings.folder, job.output, record);
  result.write(out, net, fit, estimating);
  record.fingerprint = fingerprint;
  record.bytes = fs::file_size(path);
  record.outcome = outcome_of(net, fit);
  save_record(settings.folder, job.output, record);
  return record.outcome;
}

}  // namespace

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
