// Times calls of the library, on its own graph and on the BGL's, as sections/interfaces.py describes.

#include <edgeprob/edgeprob.hpp>

#include <fmt/format.h>
#include <tbb/task_arena.h>
#include <boost/graph/adjacency_list.hpp>
#include <nlohmann/json.hpp>

#include <chrono>
#include <ctime>
#include <iostream>
#include <map>
#include <string>
#include <utility>

namespace {

using namespace edgeprob;
using nlohmann::json;

struct held_graph {
  explicit held_graph(const std::string& path) : net(read_network(path)) {
    copy_network(net, in_vectors, boost::dummy_property_map());
    copy_network(net, in_lists, boost::dummy_property_map());
  }

  network net;
  boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS> in_vectors;
  boost::adjacency_list<boost::listS, boost::listS, boost::undirectedS> in_lists;
};

struct job {
  std::string subcommand;
  method how;
  options settings;
  pair_selection pairs;
  comparison_options comparison;
};

job job_of(const json& request) {
  const json& given = request.at("options");
  job result{request.at("subcommand"), {}, {}, all_pairs, {.folds = given.value("folds", 1)}};
  options& settings = result.settings;
  settings.neighbours = named<size_rule>(given.value("neighbors", "cv"), "neighbors");
  settings.interval = named<interval_kind>(given.value("interval", "calibrated"), "interval");
  settings.one_sided = given.value("one_sided", false);
  settings.diagnostics = given.value("diagnostics", false);
  const method usual = implied_method(settings);
  result.how = named<method>(given.value("method", std::string(name_of(usual))), "method");
  if (given.contains("pairs")) result.pairs = edges_only;
  if (result.subcommand == "links")
    result.pairs = ranked_pairs{.missing = given.at("missing"), .spurious = given.value("spurious", 0U)};
  return result;
}

/// The result is freed after the clocks are read.
template <class Call>
void print_seconds(const Call& call) {
  const auto start = std::chrono::steady_clock::now();
  const std::clock_t used = std::clock();
  [[maybe_unused]] const auto result = call();
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  fmt::print("{} {}\n", elapsed.count(), static_cast<double>(std::clock() - used) / CLOCKS_PER_SEC);
}

void answer(const job& task, const simple_graph& graph) {
  if (task.subcommand == "tune") return print_seconds([&] { return tune(graph); });
  if (task.subcommand == "compare") return print_seconds([&] { return compare(graph, task.comparison); });
  if (task.subcommand == "blocks") return print_seconds([&] { return fit_block_model(graph); });
  if (task.subcommand == "theta") return print_seconds([&] { return estimate_theta(graph); });
  if (task.subcommand == "tau") return print_seconds([&] { return estimate_tau(graph); });
  print_seconds([&] { return estimate(graph, task.how, task.settings, task.pairs); });
}

/// Tries each method in turn, since an estimator's method is part of its type.
template <std::size_t Index = 0, class Graph>
fit<Graph> fitted(const job& task, const Graph& g) {
  constexpr auto how = static_cast<method>(Index);
  if constexpr (Index + 1 < names_of<method>.size()) {
    if (task.how != how) return fitted<Index + 1>(task, g);
  }
  const basic_estimator<how> estimator(task.settings);
  if (const auto* ranked = std::get_if<ranked_pairs>(&task.pairs)) return estimator(g, *ranked);
  return std::holds_alternative<edges_only_t>(task.pairs) ? estimator(g, edges_only) : estimator(g);
}

template <class Graph>
void answer(const job& task, const Graph& g) {
  if (task.subcommand == "tune") return fmt::print("nan nan\n");  // It has no algorithm object.
  if (task.subcommand == "compare") return print_seconds([&] { return method_comparer(task.comparison)(g); });
  if (task.subcommand == "blocks") return print_seconds([&] { return block_model()(g); });
  if (task.subcommand == "theta") return print_seconds([&] { return theta_estimator()(g); });
  if (task.subcommand == "tau") return print_seconds([&] { return tau_estimator()(g); });
  print_seconds([&] { return fitted(task, g); });
}

}  // namespace

int main() try {
  std::map<std::string, held_graph> graphs;
  for (std::string line; std::getline(std::cin, line); std::fflush(stdout)) {
    const json request = json::parse(line);
    const std::string path = request.at("path"), host = request.at("host");
    const held_graph& graph = graphs.try_emplace(path, path).first->second;
    const job task = job_of(request);
    tbb::task_arena(request.at("threads").get<int>()).execute([&] {
      if (host == "vecS") return answer(task, graph.in_vectors);
      if (host == "listS") return answer(task, graph.in_lists);
      answer(task, graph.net.graph);
    });
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
