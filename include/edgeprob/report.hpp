#pragma once

// Results to look at: a page about a network, a picture of its graphon, and a plot of a study. Each function
// returns the bytes of a file that needs nothing else. See docs/report.md.

#include <edgeprob/detail/indexed_graph.hpp>
#include <edgeprob/graphon_grid.hpp>
#include <edgeprob/io/network.hpp>
#include <edgeprob/options.hpp>
#include <edgeprob/study_table.hpp>

#include <concepts>
#include <cstddef>
#include <span>
#include <string>
#include <utility>

namespace edgeprob {

struct report_options {
  std::string title = "Network";
  std::string command = {};  ///< Shown as the way to make the page again.
  std::size_t links = 1000;  ///< The most rows in each table of links.
  std::size_t max_cells = default_grid_cells;

  edgeprob::method method = method::blended;

  /// Its level, classes, model, seed, stop token and callback serve the block model and tau as well.
  options estimator = {};
};

/// Throws std::invalid_argument for options that no graph could satisfy.
void validate(const report_options& settings);

/// Fits the estimator, a block model and tau in the caller's tbb::task_arena, and gives the HTML page.
/// Throws std::invalid_argument, graph_error, limit_error or cancelled.
std::string html_report(const network& net, const report_options& settings = {});

/// The same for a BGL graph, with a readable map from its vertices to their names in UTF-8.
template <listed_graph Graph, class NameMap>
std::string html_report(const Graph& g, symmetrize_t, NameMap name, const report_options& settings = {}) {
  network net{detail::indexed_graph<Graph>(g, symmetrize).core(), {}};
  for (const auto& v : boost::make_iterator_range(vertices(g))) net.names.emplace_back(get(name, v));
  net.folded = {.merged = net.graph.folded().merged,
                .loops = net.graph.folded().loops,
                .directed = boost::is_directed_graph<Graph>::value};
  return html_report(net, settings);
}

namespace detail {

/// Asking boost::graph_traits about a network would be a hard error.
template <class Graph>
concept other_than_network = !std::same_as<Graph, network> && listed_graph<Graph>;

}  // namespace detail

template <detail::other_than_network Graph, class NameMap>
std::string html_report(const Graph& g, NameMap name, const report_options& settings = {}) {
  static_assert(!boost::is_directed_graph<Graph>::value,
                "edgeprob models undirected graphs: pass edgeprob::symmetrize after a directed one");
  return html_report(g, symmetrize, std::move(name), settings);
}

/// A PNG heat map of the grid's probabilities, with a legend, and the classes of its order along two sides.
/// Throws std::invalid_argument for a grid whose sizes disagree, or classes that lie outside it.
std::string png_picture(const graphon_grid& grid, std::span<const class_run> classes = {});

/// Orders, estimates and draws, without holding the values of all pairs. Throws as html_report() does.
std::string png_picture(const simple_graph& graph, method how, const options& settings = {});

/// An HTML page with the table's plot, its rows and its notes.
std::string html_plot(const study_table& table);

}  // namespace edgeprob
