// The data of the report, as the JSON that page/report.js reads.

#include "report/colour_scale.hpp"
#include "report/drawable.hpp"
#include "report/gridded_fit.hpp"
#include "report/page.hpp"
#include "summaries/network_summary.hpp"
#include "summaries/score_json.hpp"
#include "support/json.hpp"
#include "support/memory.hpp"

#include <edgeprob/errors.hpp>
#include <edgeprob/report.hpp>
#include <edgeprob/tau.hpp>

#include <fmt/format.h>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include <algorithm>
#include <cmath>

namespace edgeprob {
namespace {

using namespace detail;

/// The lower triangle by rows, in base64, as 16-bit square roots, which keep three digits of a small value.
json packed(const std::vector<float>& layer, std::size_t cells) {
  if (layer.empty()) return nullptr;
  std::vector<std::uint8_t> bytes;
  bytes.reserve(cells * (cells + 1));
  for (std::size_t a = 0; a < cells; ++a) {
    for (const float value : std::span(layer).subspan(a * cells, a + 1)) {
      const long code = value > 0 ? std::lround(65535 * std::sqrt(std::min(value, 1.0F))) : 0;
      bytes.insert(bytes.end(), {static_cast<std::uint8_t>(code), static_cast<std::uint8_t>(code >> 8)});
    }
  }
  using namespace boost::archive::iterators;
  using base64 = base64_from_binary<transform_width<const std::uint8_t*, 6, 8>>;
  return std::string(base64(bytes.data()), base64(bytes.data() + bytes.size()));
}

json scale_json(std::span<const float> values, const palette& colours) {
  const colour_scale scale = scale_for(values);
  return {{"top", scale.top}, {"root", scale.root}, {"ticks", scale.ticks}, {"colours", colours}};
}

json grid_json(const graphon_grid& grid) {
  std::vector<float> widths(grid.upper.size());
  std::ranges::transform(grid.upper, grid.lower, widths.begin(), std::minus());
  return {{"cells", grid.cells},
          {"cell_size", grid.cell_size},
          {"probability_scale", scale_json(grid.probability, probability_palette())},
          {"width_scale", scale_json(widths, width_palette())},
          {"observed", packed(grid.observed, grid.cells)},
          {"probability", packed(grid.probability, grid.cells)},
          {"lower", packed(grid.lower, grid.cells)},
          {"upper", packed(grid.upper, grid.cells)}};
}

json links_json(const network& net, const std::vector<ranked_link<>>& links) {
  json rows = json::array();
  const auto micros = [](double value) { return std::round(value * 1e6) / 1e6; };
  for (const auto& [u, v, probability, lower, upper] : links)
    rows.push_back({net.names[u], net.names[v], micros(probability), micros(lower), micros(upper)});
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

/// Everything about classes follows the order, as the heat maps do.
json blocks_json(const block_structure& fit, const vertex_order<>& order) {
  json classes = json::array(), matrix = json::array();
  std::vector<float> probabilities;
  for (const class_run& run : order.classes) {
    double certainty = 0;
    if (run.label != no_class) {
      for (const vertex_id v : std::span(order.vertices).subspan(run.first, run.size))
        certainty += fit.certainty(v) / static_cast<double>(run.size);
      json& row = matrix.emplace_back();
      for (const class_run& other : std::span(order.classes).first(fit.classes())) {
        const block_estimate& block = fit.block(run.label, other.label);
        row.push_back({block.probability, block.lower, block.upper, block.edges, block.pairs});
        probabilities.push_back(static_cast<float>(block.probability));
      }
    }
    classes.push_back(
        {{"label", run.label}, {"first", run.first}, {"size", run.size}, {"certainty", certainty}});
  }
  return {{"model", name_of(fit.model())},
          {"at_limit", fit.at_limit()},
          {"classes", classes},
          {"matrix", matrix},
          {"scale", scale_json(probabilities, probability_palette())}};
}

/// Nothing else rests on tau, so the page outlives a failure of its eigensolver.
json tau_json(const simple_graph& graph, const options& settings) {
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
  validate(method_of(settings), settings.estimator);
  validate(block_options_of(settings.estimator));
  if (settings.estimator.one_sided)
    throw std::invalid_argument("a report shows symmetric estimates, not one-sided ones");
  if (settings.max_cells == 0) throw std::invalid_argument("max_cells must be at least 1");
}

std::string html_report(const network& net, const report_options& settings) {
  validate(settings);
  const simple_graph graph = drawable(net.graph, "a report");
  if (net.names.size() != graph.vertex_count()) {
    throw std::invalid_argument(
        fmt::format("there are {} names for {} vertices", net.names.size(), graph.vertex_count()));
  }
  require_memory(memory_for_grid(graph, settings), fmt::format("a report of {} vertices", net.names.size()));

  const block_structure blocks = fit_block_model(graph, block_options_of(settings.estimator));
  const vertex_order<> order = order_vertices(graph, blocks.labels());
  const gridded_fit fit = fit_on_grid(graph, order, settings);

  json names = json::array(), degrees = json::array(), weights = json::array();
  for (const vertex_id v : order.vertices) {
    names.push_back(net.names[v]);
    degrees.push_back(graph.degree(v));
  }
  for (const stacking_weight& part : fit.summary.weights) weights.push_back({part.predictor, part.weight});
  const json data = {{"title", settings.title},
                     {"command", settings.command},
                     {"version", EDGEPROB_VERSION},
                     {"edges", graph.edge_count()},
                     {"folding", describe(folding_into(net, graph))},
                     {"method", name_of(method_of(settings))},
                     {"interval", name_of(settings.estimator.interval)},
                     {"level", settings.estimator.level},
                     {"tuning", tuning_json(fit.summary)},
                     {"weights", weights},
                     {"held_out", scores_json(fit.summary.held_out.value())},
                     {"tau", tau_json(graph, settings.estimator)},
                     {"blocks", blocks_json(blocks, order)},
                     {"missing", links_json(net, fit.missing)},
                     {"spurious", links_json(net, fit.spurious)},
                     {"names", names},
                     {"degrees", degrees},
                     {"grid", grid_json(fit.grid)}};
  return filled_page("report.html", data.dump(-1, ' ', false, json::error_handler_t::replace));
}

}  // namespace edgeprob
