// The library's jobs, with their options by name.

#include "option_reader.hpp"

#include "fit/method_choice.hpp"
#include "fit/option_list.hpp"
#include "summaries/block_output.hpp"
#include "summaries/comparison_output.hpp"
#include "summaries/fit_description.hpp"
#include "summaries/functional_summary.hpp"
#include "support/checks.hpp"

#include <edgeprob/compare.hpp>
#include <edgeprob/studies.hpp>

namespace edgeprob::host {
namespace {

void require_names(const simple_graph& graph, const std::vector<std::string>& names) {
  if (names.size() != graph.vertex_count()) throw std::invalid_argument("each vertex needs a name");
}

template <class Options>
Options wired(const control& wires) {
  return {.stop = wires.stop, .on_progress = wires.on_progress};
}

void read_listed(option_reader& read, std::span<const detail::listed_option> list, options& settings) {
  for (const detail::listed_option& listed : list)
    listed.with(settings, [&](auto& target) { read(listed.name, target); });
}

summary run_tune(const network& net, option_reader& read, const control& wires) {
  auto settings = wired<options>(wires);
  read_listed(read, detail::tuning_option_list(), settings);
  read.finish();
  const tuning chosen = tune(net.graph, settings);
  return {detail::summary_json(chosen, numbered_network(net.graph).names), detail::summary_text(chosen)};
}

summary run_compare(const network& net, option_reader& read, const control& wires) {
  auto settings = wired<comparison_options>(wires);
  read("methods", settings.methods)("share", settings.share)("folds", settings.folds);
  read("seed", settings.seed).finish();
  const comparison result = compare(net.graph, settings);
  return {detail::comparison_json(result), detail::comparison_text(result)};
}

summary run_blocks(const network& net, option_reader& read, const control& wires) {
  auto settings = wired<block_model_options>(wires);
  read("classes", settings.classes)("max_classes", settings.max_classes)("model", settings.model);
  read("level", settings.level)("seed", settings.seed).finish();
  const block_structure fit = fit_block_model(net.graph, settings);
  return {detail::blocks_json(numbered_network(net.graph), fit), detail::blocks_text(net, fit)};
}

summary run_theta(const network& net, option_reader& read, const control& wires) {
  auto settings = wired<theta_options>(wires);
  read("a0", settings.a0)("balance", settings.balance)("matrix", settings.matrix)("method", settings.method);
  read("interval", settings.interval)("level", settings.level)("replicates", settings.replicates);
  read("seed", settings.seed).finish();
  const theta_estimate fit = estimate_theta(net.graph, settings);
  return {detail::summary_json(fit, numbered_network(net.graph)), detail::summary_text(fit)};
}

summary run_tau(const network& net, option_reader& read, const control& wires) {
  auto settings = wired<tau_options>(wires);
  read("level", settings.level)("hidden", settings.hidden).finish();
  const tau_estimate fit = estimate_tau(net.graph, settings);
  return {detail::summary_json(fit), detail::summary_text(fit)};
}

}  // namespace

std::string argument_syntax::spelled(const option_mention& option) const {
  constexpr auto switches = std::to_array<std::string_view>(
      {"symmetrize", "directed", "bipartite", "one_sided", "diagnostics", "add_vertices"});
  if (option.name == "ranking") return std::string(ranking);
  const std::string start = option.name + std::string(equals);
  if (option.value == "yes" || std::ranges::count(switches, option.name) > 0) return start + std::string(yes);
  if (option.value == "no") return start + std::string(no);
  if (option.value.empty()) return option.name;
  // Numbers, and capitals that stand for a value, go without quotes.
  const bool is_text = std::ranges::any_of(option.value, [](char c) { return c >= 'a' && c <= 'z'; });
  return start + (is_text ? quote + option.value + quote : option.value);
}

std::string estimator_options() {
  auto listed = nlohmann::json::array();
  const auto add = [&](std::string_view name, std::string_view usual,
                       std::span<const std::string_view> choices) {
    listed.push_back({{"name", name}, {"default", usual}, {"choices", choices}});
  };
  add("method", "", names_of<method>);
  for (const detail::listed_option& option : detail::option_list())
    add(option.name, option.text({}), option.choices());
  return listed.dump();
}

estimates estimate(const network& net, std::string_view text, const pair_selection& pairs,
                   const control& wires) {
  auto settings = wired<options>(wires);
  detail::method_choice choice;
  option_reader read(text);
  read("method", choice.named);
  read_listed(read, detail::option_list(), settings);
  read.finish();
  for (const detail::listed_option& listed : detail::option_list())
    if (read.has(listed.name)) choice.given.push_back(listed.name);
  return edgeprob::estimate(net.graph, choice.on(net.graph.domain(), settings), settings, pairs);
}

std::string summary_json(const estimates& fit, const std::vector<std::string>& names) {
  require_names(fit.graph(), names);
  return detail::summary_json(fit.summary(), names);
}

picture picture_of(const estimates& fit, std::size_t max_cells, const control& wires) {
  if (!fit.covers_all_pairs()) throw std::invalid_argument("a plot needs a fit of all pairs");
  vertex_order<> order = order_vertices(fit.graph(), wired<block_model_options>(wires));
  graphon_grid grid = grid_graphon(fit, order, max_cells);
  return {std::move(order), std::move(grid)};
}

summary analyse(std::string_view subcommand, const network& net, std::vector<std::string> names,
                std::string_view options, const control& wires) {
  constexpr auto known = std::to_array<std::string_view>({"tune", "compare", "blocks", "theta", "tau"});
  constexpr std::array jobs = {run_tune, run_compare, run_blocks, run_theta, run_tau};
  require_names(net.graph, names);
  option_reader read(options);
  return jobs.at(detail::position_of(subcommand, known, "the job"))({net.graph, std::move(names)}, read,
                                                                    wires);
}

graphon_sample simulate(std::string_view options, const control& wires) {
  auto settings = wired<sampling_options>(wires);
  std::string name;
  int n = 0;
  bool directed = false;
  bool bipartite = false;
  model_options model;
  option_reader read(options);
  read("model", name)("n", n)("theta", model.theta)("a0", model.a0)("balance", model.balance);
  read("classes", model.classes)("matrix", model.matrix)("positions", settings.positions);
  read("directed", directed)("bipartite", bipartite)("first_side", settings.first_side);
  read("unobserved_share", settings.unobserved_share)("seed", settings.seed).finish();
  detail::require_at_least(n, 3, "n");
  bipartite |= settings.first_side.has_value();
  if (directed && bipartite) throw option_error("a graph may be directed or bipartite, but not both");
  if (directed || bipartite) settings.shape = directed ? network_shape::directed : network_shape::bipartite;
  return sample_graph(model_named(name, model), n, settings);
}

summary study(std::string_view name, std::string_view options, const control& wires) {
  auto settings = wired<study_options>(wires);
  option_reader read(options);
  read("models", settings.models)("n", settings.n)("reps", settings.reps)("level", settings.level);
  read("methods", settings.methods)("c", settings.c)("theta", settings.theta)("a0", settings.a0);
  read("balance", settings.balance)("classes", settings.classes)("matrix", settings.matrix);
  read("seed", settings.seed).finish();
  const study_table table = run_study(name, settings);
  return {to_json(table), to_text(table)};
}

}  // namespace edgeprob::host
