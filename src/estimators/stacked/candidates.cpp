#include "estimators/stacked/candidates.hpp"

#include "estimators/low_rank/low_rank.hpp"
#include "graph/large_graphs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <limits>
#include <optional>
#include <utility>

namespace edgeprob::detail::stacking {
namespace {

enum class family { spectral, blocks, graphon };

struct candidate {
  stacking::family family;
  type_model model;
};

constexpr candidate plain(Index types) { return {family::blocks, {block_kind::plain, types}}; }
constexpr candidate corrected(Index types) { return {family::blocks, {block_kind::degree_corrected, types}}; }

constexpr candidate candidates[] = {
    plain(1),
    plain(2),
    plain(3),
    plain(4),
    plain(6),
    plain(8),
    plain(12),
    plain(16),
    plain(32),
    corrected(1),
    corrected(2),
    corrected(3),
    corrected(4),
    corrected(8),
    corrected(16),
    {family::spectral, {}},
    {family::graphon, {block_kind::plain, 128}},
    {family::graphon, {block_kind::plain, 48}},
    {family::graphon, {block_kind::degree_corrected, 48}},
};
static_assert(std::size(candidates) == candidate_count && candidates[constant_candidate].model.types == 1);

constexpr std::size_t most_rank = 48;

/// Unobserved pairs can push a class below the noise edge, where a block model can still find it from a good
/// start.
constexpr std::size_t screened_rank = 8;

/// To take a fold for absent pairs adds noise to every probability that is not small. Above this density, it
/// is worth the memory to list the fold as unobserved.
constexpr double dense = 0.05;

/// A model takes time and memory for each type at each vertex, so a large graph affords fewer.
std::size_t most_types(const simple_graph& graph) {
  constexpr std::size_t budget = 1'600'000, fewest = 16;
  return std::max(budget / graph.vertex_count(), fewest);
}

std::size_t rank_of(const candidate& chosen, const simple_graph& graph) {
  return chosen.family == family::spectral ? std::min(most_rank, most_types(graph))
                                           : static_cast<std::size_t>(chosen.model.types);
}

/// Whether an edge leads on to less than one other. The components are then tiny (Molloy & Reed 1995), and
/// share nothing from which to learn types.
bool falls_apart(const simple_graph& graph) {
  std::size_t squares = 0;
  for (std::size_t v = 0; v < graph.vertex_count(); ++v)
    squares += total_degree(graph, v) * total_degree(graph, v);
  return squares < 4 * graph.edge_count();
}

/// Nothing if none of the wanted candidates starts from it.
std::optional<spectrum> spectrum_for(const simple_graph& graph, candidate_set wanted, const monitor& run) {
  for (std::size_t c = 0; c < candidate_count; ++c) {
    if (!wanted[c] || rank_of(candidates[c], graph) == 1) continue;
    return spectrum(graph,
                    {.least = graph.domain().unobserved_count() > 0 ? screened_rank : 1,
                     .most = std::min(most_rank, most_types(graph)),
                     .tolerance = 2e-2},
                    run);
  }
  return std::nullopt;
}

type_posterior fit_types(const candidate& chosen, const simple_graph& graph,
                         const std::optional<spectrum>& leading, random_stream random, const monitor& run) {
  float_matrix positions =
      chosen.model.types == 1
          ? float_matrix::Zero(static_cast<Index>(graph.vertex_count()), 1)
          : leading->positions(
                std::max(leading->signal, chosen.family == family::blocks ? chosen.model.types : 0));
  if (chosen.model.kind == block_kind::degree_corrected) positions = unit_rows(std::move(positions));
  return (chosen.family == family::blocks ? fit_free_types : fit_ordered_types)(graph, positions,
                                                                                chosen.model, random, run);
}

}  // namespace

std::string candidate_name(std::size_t which) {
  const auto& [kind, model] = candidates[which];
  const bool is_plain = model.kind == block_kind::plain;
  if (kind == family::spectral) return "spectral";
  if (model.types == 1) return is_plain ? "constant" : "degrees";
  return fmt::format("{}{}-{}", is_plain ? "" : "dc-", kind == family::blocks ? "blocks" : "graphon",
                     model.types);
}

// To know the types of its ends, out of K, makes a typical edge at most K times as likely. A large graph is
// spared the models that so cannot reach the learner.
candidate_set candidates_for(const simple_graph& graph, double gain) {
  const double fewest = !is_large(graph)     ? 0
                        : falls_apart(graph) ? std::numeric_limits<double>::infinity()
                                             : gain;
  candidate_set wanted;
  for (std::size_t c = 0; c < candidate_count; ++c) {
    const std::size_t rank = rank_of(candidates[c], graph);
    wanted[c] = rank == 1 || (rank <= most_types(graph) && static_cast<double>(rank) > fewest);
  }
  return wanted;
}

fold_fits fit_candidates(const simple_graph& graph, const pair_folds& folds, std::size_t fold,
                         candidate_set wanted, std::uint64_t seed, const monitor& run) {
  const simple_graph thinned = folds.without(graph, fold);
  const std::optional<spectrum> leading = spectrum_for(thinned, wanted, run);
  const bool is_dense = graph.density() > dense;
  const simple_graph rest = is_dense ? folds.with_unobserved(graph, fold) : thinned;
  const std::uint64_t fold_seed = random_stream(seed, fold + 1)();
  return run.map("models", candidate_count, [&](std::size_t c) -> std::shared_ptr<const surface> {
    if (!wanted[c]) return nullptr;
    const bool spectral = candidates[c].family == family::spectral;
    factored fit = spectral
                       ? leading->rebuilt(leading->values.head(leading->signal))
                       : fit_types(candidates[c], rest, leading, random_stream(fold_seed, c), run).mean();
    if (spectral || !is_dense) fit.left /= folds.kept();
    return std::make_shared<low_rank_surface>(graph.domain(), std::move(fit));
  });
}

std::vector<weighted_posterior> fit_posteriors(const simple_graph& graph,
                                               std::span<const stacking_weight> weights, std::uint64_t seed,
                                               const monitor& run) {
  candidate_set wanted;
  std::vector<std::pair<candidate, double>> chosen;
  for (std::size_t c = 0; c < candidate_count; ++c) {
    const auto found = std::ranges::find(weights, candidate_name(c), &stacking_weight::predictor);
    if (found == weights.end() || candidates[c].family == family::spectral) continue;
    wanted.set(c);
    Index& types = chosen.emplace_back(candidates[c], found->weight).first.model.types;
    types = std::min(types, static_cast<Index>(most_types(graph)));
  }
  const std::optional<spectrum> leading = spectrum_for(graph, wanted, run);
  return run.map("models", chosen.size(), [&](std::size_t k) {
    return weighted_posterior{fit_types(chosen[k].first, graph, leading, random_stream(seed, k), run),
                              static_cast<float>(chosen[k].second)};
  });
}

std::size_t candidate_bytes(const simple_graph& graph) {
  std::size_t rank = 0;
  for (const candidate& each : candidates)
    if (rank_of(each, graph) <= most_types(graph)) rank += rank_of(each, graph);
  return 3 * rank * sizeof(float);
}

}  // namespace edgeprob::detail::stacking
