// Fits the constants of the calibrated interval, as sections/calibration.py describes. Each argument is a
// network SHAPE-NAME.npy, beside which SHAPE-NAME.truth holds its probabilities as raw floats.

#include "fit/estimator_table.hpp"
#include "fit/fit_context.hpp"
#include "intervals/calibrated.hpp"
#include "support/random.hpp"

#include <edgeprob/io/network.hpp>

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <numeric>

namespace {

using namespace edgeprob;
using namespace edgeprob::detail;

constexpr std::array levels = {0.5, 0.8, 0.95, 0.99};
constexpr double pairs_of_a_sample = 768;

/// How much sharpness is given up for coverage.
constexpr double caution = 8;

/// By how much one graph's coverage may fall short for free, in units of sqrt(level (1 - level)). No graph
/// shows all of a rough truth, so there it is the mean coverage that must hold. One set of constants serves
/// all the other methods, and needs more room.
double tolerance(method how, bool rough, bool edges) {
  return (rough ? 0.15 : -0.06) + (edges ? 0.13 : 0) - (how == method::stacked ? 0 : rough ? 0.25 : 0.15);
}

constexpr std::pair<const char*, float calibration::*> constants[] = {
    {"pull", &calibration::pull},
    {"between", &calibration::between},
    {"disagreement", &calibration::disagreement},
    {"indecision", &calibration::indecision},
    {"floor", &calibration::floor},
    {"unmodelled_roughness", &calibration::unmodelled_roughness},
    {"doubtful_roughness", &calibration::doubtful_roughness},
    {"degree_power", &calibration::degree_power},
    {"saturation", &calibration::saturation},
    {"reach", &calibration::reach},
    {"tails", &calibration::tails},
    {"skew", &calibration::skew},
    {"sparse_limit", &calibration::sparse_limit}};

/// Some pairs of one fit.
struct sample {
  fit_traits fit;
  pair_traits pairs;
  std::vector<float> truth;
  double tolerance;
};

/// A sample of the edges, or else of all pairs; where some are unobserved, of those.
std::vector<vertex_pair> cells_of(const simple_graph& graph, bool edges) {
  const pair_domain& domain = graph.domain();
  const bool every = !edges && domain.unobserved_count() == 0;
  const std::size_t count = edges   ? graph.edge_count()
                            : every ? domain.possible_count()
                                    : domain.unobserved_count();
  random_stream random(edges ? 1 : 0);
  std::vector<vertex_pair> cells;
  pair_block(domain, {0, domain.rows()}).for_each([&](std::size_t, vertex_id i, vertex_id j) {
    const bool wanted =
        every ? i != j : graph.state(i, j) == (edges ? pair_state::edge : pair_state::unobserved);
    if (wanted && random.uniform() * static_cast<double>(count) < pairs_of_a_sample) cells.push_back({i, j});
  });
  return cells;
}

void add_samples(const std::filesystem::path& path, method how, std::vector<sample>& samples) {
  const std::string name = path.stem();
  const simple_graph graph = read_network(path, {.bipartite = name.starts_with("bipartite"),
                                                 .directed = name.starts_with("directed")})
                                 .graph;
  const pair_domain& domain = graph.domain();
  if (!estimator_of(how).has_form_for(domain)) return;
  std::vector<float> truth(domain.rows() * domain.columns());
  std::ifstream(std::filesystem::path(path).replace_extension("truth"), std::ios::binary)
      .read(reinterpret_cast<char*>(truth.data()),
            static_cast<std::streamsize>(truth.size() * sizeof(float)));

  const options settings;
  fit_context call{graph, settings};
  const method_fit fit = estimator_of(how).fit(call);
  const error_sources sources(graph, fit.estimate, fit.weights, settings.seed);
  for (const bool edges : {false, true}) {
    const std::vector<vertex_pair> cells = cells_of(graph, edges);
    samples.push_back({sources.of_fit(),
                       sources.of_pairs(pair_block(cells)),
                       {},
                       tolerance(how, name.ends_with("rough"), edges)});
    for (const auto [i, j] : cells)
      samples.back().truth.push_back(truth[i * domain.columns() + j - domain.first_column()]);
  }
}

/// The logarithm of the interval score (Gneiting & Raftery 2007), with a penalty for coverage that falls
/// short.
double loss_of(const sample& given, const calibration& tried, double level) {
  const interval_values found = calibrated_intervals(given.fit, given.pairs, level, tried);
  double score = 0, held = 0;
  for (std::size_t k = 0; k < given.truth.size(); ++k) {
    const float miss = std::max({0.0F, found.lower[k] - given.truth[k], given.truth[k] - found.upper[k]});
    score += found.upper[k] - found.lower[k] + 2 / (1 - level) * miss;
    held += miss > 0 ? 0 : 1;
  }
  const auto count = static_cast<double>(given.truth.size());
  const double shortfall =
      std::max(0.0, (level - held / count) / std::sqrt(level * (1 - level)) - given.tolerance);
  return std::log(score / count + 0.01) + caution * shortfall * shortfall / (1 + 2 * shortfall);
}

/// A search along each constant in turn, whose steps grow while they succeed.
calibration fitted(const std::vector<sample>& samples, calibration best) {
  const auto loss = [&](const calibration& tried) {
    const std::vector<double> each = monitor().map("", samples.size() * levels.size(), [&](std::size_t k) {
      return loss_of(samples[k / levels.size()], tried, levels[k % levels.size()]);
    });
    return std::reduce(each.begin(), each.end());
  };
  double least = loss(best);
  std::vector<float> steps(std::size(constants), 0.2F);
  for (int sweep = 0; sweep < 60; ++sweep) {
    for (std::size_t c = 0; c < steps.size(); ++c) {
      calibration tried = best;
      tried.*constants[c].second *= std::exp(steps[c]);
      const double found = loss(tried);
      steps[c] *= found < least ? 1.5F : -0.7F;
      if (found < least) std::tie(best, least) = std::pair(tried, found);
    }
  }
  return best;
}

}  // namespace

int main(int count, char** words) {
  constexpr std::array others = {method::blended,  method::loo,     method::classical, method::usvt,
                                 method::spectral, method::refined, method::blocks};
  std::vector<sample> of_default, of_rest;
  for (int k = 1; k < count; ++k) {
    add_samples(words[k], method::stacked, of_default);
    add_samples(words[k], others[k % others.size()], of_rest);
  }
  const calibration first = fitted(of_default, stacked_calibration),
                    second = fitted(of_rest, other_calibration);
  for (const auto& [name, member] : constants) fmt::print("{} {} {}\n", name, first.*member, second.*member);
}
