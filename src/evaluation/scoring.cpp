// AUC and average precision need only how many edges and absent pairs lie at each level of the prediction.
// The leading bits of a float give levels that are as fine among small probabilities as among large ones.

#include "evaluation/scoring.hpp"

#include "evaluation/absent_sample.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <mutex>

namespace edgeprob::detail {
namespace {

constexpr std::uint32_t leading_bits(float x) { return std::bit_cast<std::uint32_t>(x) >> 11U; }

/// Beyond so many pairs, a sample is far quicker than the panels.
constexpr std::size_t most_pairs_visited = std::size_t{1} << 27U;

constexpr float least_level = 0x1p-32F;
constexpr std::size_t level_count = leading_bits(1) - leading_bits(least_level) + 1;

std::size_t level_of(float prediction) {
  return leading_bits(std::clamp(prediction, least_level, 1.0F)) - leading_bits(least_level);
}

}  // namespace

void score_sheet::sums::add(float prediction, bool edge, double weight) {
  const double error = std::abs(static_cast<double>(edge) - prediction);
  squared_error += weight * error * error;
  log_loss -= weight * std::log(std::clamp(1 - error, log_loss_clip, 1 - log_loss_clip));
  bin& into = bins[std::count_if(bin_bounds.begin() + 1, bin_bounds.end() - 1,
                                 [prediction](float bound) { return prediction >= bound; })];
  into.pairs += weight;
  into.edges += static_cast<std::size_t>(edge);
  into.predicted += weight * prediction;
}

void score_sheet::sums::add(const sums& other) {
  squared_error += other.squared_error;
  log_loss += other.log_loss;
  for (std::size_t b = 0; b < bins.size(); ++b) {
    bins[b].pairs += other.bins[b].pairs;
    bins[b].edges += other.bins[b].edges;
    bins[b].predicted += other.bins[b].predicted;
  }
}

score_sheet::score_sheet() : levels_(2 * level_count) {}

/// predict(i, j, value) is the pair's prediction, or negative to leave the pair out.
template <class Predict>
void score_sheet::add_pairs(const simple_graph& graph, const surface& predictions, const monitor& run,
                            const Predict& predict) {
  std::mutex counting;
  const std::vector<sums> parts = map_panels(graph.domain(), run, "scoring", [&](const pair_block& panel) {
    const buffer<float> values = predictions.evaluate(panel);
    const buffer<pair_state> states = panel.states(graph);
    sums part;
    std::vector<std::uint32_t> places;
    panel.for_each([&](std::size_t at, std::size_t i, std::size_t j) {
      const float prediction = predict(i, j, values[at]);
      const bool edge = states[at] == pair_state::edge;
      if (prediction < 0 || (!edge && states[at] != pair_state::absent)) return;
      part.add(prediction, edge);
      places.push_back(static_cast<std::uint32_t>(2 * level_of(prediction) + edge));
    });
    const std::scoped_lock lock(counting);
    for (const std::uint32_t place : places) ++levels_[place];
    return part;
  });
  for (const sums& part : parts) sums_.add(part);
}

void score_sheet::add(const simple_graph& graph, const surface& predictions, const monitor& run) {
  add_pairs(graph, predictions, run, [](std::size_t, std::size_t, float value) { return value; });
}

void score_sheet::add_fold(const simple_graph& graph, const surface& predictions, const pair_folds& folds,
                           std::size_t fold, const monitor& run) {
  if (graph.pair_count() <= most_pairs_visited) {
    return add_pairs(graph, predictions, run, [&](std::size_t i, std::size_t j, float value) {
      return folds.fold_of(i, j) == fold ? folds.restored(value) : -1;
    });
  }
  const auto add_one = [&](float value, bool edge, double weight) {
    sums_.add(folds.restored(value), edge, weight);
    levels_[2 * level_of(folds.restored(value)) + edge] += weight;
  };
  for (const float value : values_at(predictions, graph, folds.edges_in(graph, fold), run))
    add_one(value, true, 1);
  const absent_sample absent = sample_absent(graph, folds, fold, run);
  const std::vector<float> values = values_at(predictions, graph, absent.cells, run);
  for (std::size_t k = 0; k < values.size(); ++k) add_one(values[k], false, absent.weights[k]);
}

prediction_scores score_sheet::scores() const {
  prediction_scores result;
  for (std::size_t b = 0; b < sums_.bins.size(); ++b) {
    const auto& [size, edges, predicted] = sums_.bins[b];
    const auto pairs = static_cast<std::size_t>(size);
    if (pairs == 0) continue;
    result.pairs += pairs;
    result.edges += edges;
    const auto decimal = [](double bound) { return std::round(bound * 1000) / 1000; };
    result.calibration.push_back({decimal(bin_bounds[b]), decimal(bin_bounds[b + 1]), pairs, predicted / size,
                                  static_cast<double>(edges) / size});
  }
  if (result.pairs == 0) return result;
  result.squared_error = sums_.squared_error / static_cast<double>(result.pairs);
  result.log_loss = sums_.log_loss / static_cast<double>(result.pairs);
  if (result.edges == 0 || result.edges == result.pairs) return result;

  double edges_above = 0;
  double gaps_above = 0;
  double ordered = 0;
  double precision = 0;
  for (std::size_t level = level_count; level-- > 0;) {
    const double gaps = levels_[2 * level];
    const double edges = levels_[2 * level + 1];
    ordered += gaps * (edges_above + edges / 2);
    edges_above += edges;
    gaps_above += gaps;
    if (edges > 0) precision += edges * edges_above / (edges_above + gaps_above);
  }
  result.auc = ordered / (edges_above * gaps_above);
  result.average_precision = precision / edges_above;
  return result;
}

}  // namespace edgeprob::detail
