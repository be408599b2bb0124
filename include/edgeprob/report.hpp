#pragma once

// Results to look at: a page about a network, a picture of its graphon, and a plot of a study. Each function
// returns the bytes of a file that needs nothing else. See docs/report.md.

#include <edgeprob/graphon_grid.hpp>
#include <edgeprob/indexed_graph.hpp>
#include <edgeprob/io/network.hpp>
#include <edgeprob/options.hpp>
#include <edgeprob/study_table.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <utility>

namespace edgeprob {

struct report_options {
  std::string title = "Network";
  std::string command = {};  ///< Shown as the way to make the page again.
  std::size_t links = 1000;  ///< The most rows in each table of links.
  std::size_t max_cells = default_grid_cells;

  std::optional<edgeprob::method> method = {};  ///< Else that of implied_method().

  /// Its level, classes, model, seed, stop token and callback serve the block model and tau as well.
  options estimator = {};

  std::optional<double> recall = {};  ///< See ranked_pairs::recall.
};

/// Throws std::invalid_argument for options that no graph could satisfy.
void validate(const report_options& settings);

/// Fits the estimator, a block model and for a plain graph tau in the caller's tbb::task_arena, and gives the
/// HTML page. Throws std::invalid_argument, graph_error, limit_error or cancelled.
std::string html_report(const network& net, const report_options& settings = {});

/// The same for a BGL graph, with a readable map from its vertices to their names in UTF-8.
template <listed_graph Graph, class... Parts, readable_vertex_map<Graph> NameMap>
std::string html_report(const Graph& g, const interpretation<Parts...>& how, NameMap name,
                        const report_options& settings = {}) {
  const indexed_graph<Graph> graph(g, how);
  network net{graph.core(), {}};
  for (std::size_t v = 0; v < net.graph.vertex_count(); ++v)
    net.names.emplace_back(detail::value_at(name, graph.vertex(v)));
  net.folded = {.merged = net.graph.folded().merged,
                .loops = net.graph.folded().loops,
                .directed = boost::is_directed_graph<Graph>::value && !net.graph.domain().is_directed()};
  return html_report(net, settings);
}

template <listed_graph Graph, readable_vertex_map<Graph> NameMap>
std::string html_report(const Graph& g, NameMap name, const report_options& settings = {}) {
  return html_report(g, interpretation<>(), std::move(name), settings);
}

/// A PNG heat map of the grid's probabilities, with a legend, and the classes of its order along two sides.
/// Unobserved pairs are hatched.
/// Throws std::invalid_argument for a grid whose sizes disagree, or classes that lie outside it.
std::string png_picture(const graphon_grid& grid, std::span<const class_run> classes = {});

/// Orders, estimates and draws, without holding the values of all pairs. Throws as html_report() does.
std::string png_picture(const simple_graph& graph, method how, const options& settings = {});

/// An HTML page with the table's plot, its rows, its notes and its seed, and any command that makes it again.
std::string html_plot(const study_table& table, const std::string& command = {});

}  // namespace edgeprob
