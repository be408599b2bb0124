// The data of the pages, as the JSON that the scripts in page/ read.

#include "report/colour_scale.hpp"
#include "report/packing.hpp"
#include "report/page.hpp"
#include "report/page_vertices.hpp"
#include "summaries/network_summary.hpp"
#include "summaries/score_json.hpp"

#include <edgeprob/errors.hpp>
#include <edgeprob/report.hpp>
#include <edgeprob/tau.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace edgeprob {
namespace {

using namespace detail;

/// By rows, and of a symmetric layer only the lower triangle. NaN is 0, and any other value one more than its
/// square root in so many `steps`, which keeps the digits of a small one.
json layer_json(const std::vector<float>& layer, std::size_t columns, bool symmetric, long steps) {
  if (layer.empty()) return nullptr;
  packed_numbers codes;
  for (std::size_t row = 0; row * columns < layer.size(); ++row) {
    for (const double value : std::span(layer).subspan(row * columns, symmetric ? row + 1 : columns)) {
      const double root = std::sqrt(std::clamp(value, 0.0, 1.0));
      codes.add({std::isnan(value)
                     ? 0
                     : 1 + static_cast<std::size_t>(std::lround(static_cast<double>(steps) * root))});
    }
  }
  return {{"steps", steps}, {"codes", codes.text()}};
}

json scale_json(std::span<const float> values, const palette& colours) {
  const colour_scale scale = scale_for(values);
  return {{"top", scale.top}, {"root", scale.root}, {"ticks", scale.ticks}, {"colours", colours}};
}

json grid_json(const graphon_grid& grid, bool symmetric) {
  const auto axis = [](const grid_axis& side) {
    return json{{"vertices", side.vertices}, {"cell_size", side.cell_size}, {"cells", side.cells}};
  };
  // Two bytes hold a probability. Three hold a share well enough to give its count back.
  const long value_steps = (1 << 14) - 2,
             share_steps = grid.rows().cell_size * grid.columns().cell_size == 1 ? 1 : (1 << 21) - 2;
  const auto layer = [&](const std::vector<float>& values, long steps) {
    return layer_json(values, grid.columns().cells, symmetric, steps);
  };
  std::vector<float> widths(grid.upper.size());
  std::ranges::transform(grid.upper, grid.lower, widths.begin(), std::minus());
  return {{"rows", axis(grid.rows())},
          {"columns", axis(grid.columns())},
          {"scale",
           scale_json(grid.probability.empty() ? grid.observed : grid.probability, probability_palette())},
          {"width_scale", scale_json(widths, width_palette())},
          {"observed", layer(grid.observed, share_steps)},
          {"unobserved", layer(grid.unobserved, share_steps)},
          {"probability", layer(grid.probability, value_steps)},
          {"lower", layer(grid.lower, value_steps)},
          {"upper", layer(grid.upper, value_steps)}};
}

json counts_json(std::span<const running_count> counts) {
  json rows = json::array();
  for (const auto& [length, real] : counts)
    rows.push_back({{"length", length},
                    {"expected", real.expected},
                    {"lower", real.lower},
                    {"upper", real.upper},
                    {"at_random", real.at_random}});
  return rows;
}

/// The size h of the method's own neighbourhoods, and how it was chosen.
json tuning_json(const fit_summary& summary) {
  const auto with_curve = [](int neighbours, json rule, const std::vector<risk_point>& curve) {
    json points = json::array();
    for (const risk_point& point : curve) points.push_back({point.neighbours, point.risk});
    return json{{"neighbours", neighbours}, {"rule", std::move(rule)}, {"curve", points}};
  };
  if (const auto& sizes = summary.tuning)
    return with_curve(sizes->neighbours, sizes->rule ? json(name_of(*sizes->rule)) : json(),
                      sizes->risk_curve);
  return nullptr;
}

/// The classes follow the order, as the heat maps do, and the matrix their labels.
json blocks_json(const block_structure& fit, const vertex_order<>& order) {
  json classes = json::array(), matrix = json::array();
  for (const class_run& run : order.classes) {
    double certainty = 0;
    for (const vertex_id v : std::span(order.vertices).subspan(run.first, run.size))
      certainty += fit.certainty(v) / static_cast<double>(run.size);
    classes.push_back(
        {{"label", run.label}, {"first", run.first}, {"size", run.size}, {"certainty", certainty}});
  }
  std::vector<float> probabilities;
  for (std::size_t a = 0; a < fit.classes(); ++a) {
    json& row = matrix.emplace_back();
    for (std::size_t b = 0; b < fit.classes(); ++b) {
      const block_estimate& block = fit.block(a, b);
      row.push_back({block.probability, block.lower, block.upper, block.edges, block.pairs});
      probabilities.push_back(static_cast<float>(block.probability));
    }
  }
  return {{"model", name_of(fit.model())},
          {"at_limit", fit.at_limit()},
          {"classes", classes},
          {"matrix", matrix},
          {"scale", scale_json(probabilities, probability_palette())}};
}

/// Nothing else rests on tau, so the page outlives a failure of its eigensolver.
json tau_json(const simple_graph& graph, const options& settings) {
  if (!graph.domain().is_plain() || graph.vertex_count() > max_dense_vertices) return nullptr;
  try {
    const tau_estimate tau = estimate_tau(
        graph, {.level = settings.level, .stop = settings.stop, .on_progress = settings.on_progress});
    return {{"estimate", tau.estimate}, {"lower", tau.lower}, {"upper", tau.upper}, {"notes", tau.notes}};
  } catch (const cancelled&) {
    throw;
  } catch (const std::runtime_error& error) {
    return {{"failure", error.what()}};
  }
}

}  // namespace

void validate(const report_options& settings) {
  validate(method_of(pair_domain::undirected(0), settings), settings.estimator);
  require_sensible({.recall = settings.recall});
  validate(block_options_of(settings.estimator));
  if (settings.estimator.one_sided)
    throw std::invalid_argument("a report shows symmetric estimates, not one-sided ones");
  if (settings.max_cells == 0) throw std::invalid_argument("max_cells must be at least 1");
}

std::string html_report(const network& net, const report_options& settings) {
  validate(settings);
  if (net.names.size() != net.graph.vertex_count()) {
    throw std::invalid_argument(
        fmt::format("there are {} names for {} vertices", net.names.size(), net.graph.vertex_count()));
  }
  const report_fit fit = fit_for_report(net.graph, settings);
  const simple_graph& graph = fit.graph;
  json weights = json::array();
  for (const stacking_weight& part : fit.summary.weights) weights.push_back({part.predictor, part.weight});
  return filled_page("report.html", {{"title", settings.title},
                                     {"command", settings.command},
                                     {"shape", name_of(graph.shape())},
                                     {"vertex_count", graph.vertex_count()},
                                     {"edge_count", graph.edge_count()},
                                     {"observed_count", graph.pair_count()},
                                     {"unobserved_count", graph.domain().unobserved_count()},
                                     {"feature_count", graph.features().size()},
                                     {"folding", describe(folding_into(net, graph))},
                                     {"method", name_of(fit.summary.method)},
                                     {"interval", name_of(settings.estimator.interval)},
                                     {"level", settings.estimator.level},
                                     {"tuning", tuning_json(fit.summary)},
                                     {"weights", weights},
                                     {"held_out", scores_json(fit.summary.held_out.value())},
                                     {"recall", or_null(settings.recall)},
                                     {"counts", counts_json(fit.found.counts)},
                                     {"no_better_than_chance", fit.found.no_better_than_chance},
                                     {"tau", tau_json(graph, settings.estimator)},
                                     {"blocks", blocks_json(fit.blocks, fit.order)},
                                     {"grid", grid_json(fit.grid, is_triangular(graph.domain()))},
                                     {"network", vertices_json(fit, net.names, settings.links)}});
}

std::string html_plot(const study_table& table, const std::string& command) {
  json data = json::parse(to_json(table));
  data["command"] = command;
  if (table.seed) data["seed"] = fmt::to_string(*table.seed);  // A script's numbers have only 53 bits.
  return filled_page("study.html", std::move(data));
}

}  // namespace edgeprob
