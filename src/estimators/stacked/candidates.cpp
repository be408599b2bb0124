#include "estimators/stacked/candidates.hpp"

#include "estimators/latent/latent_types.hpp"
#include "estimators/low_rank/low_rank.hpp"

#include <fmt/format.h>

#include <iterator>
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

factored fit_types(const candidate& chosen, const simple_graph& graph, const spectrum& leading,
                   random_stream random, const monitor& run) {
  float_matrix positions =
      leading.positions(std::max(leading.signal, chosen.family == family::blocks ? chosen.model.types : 0));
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

fold_fits fit_candidates(const simple_graph& graph, const pair_folds& folds, std::size_t fold,
                         candidate_set wanted, std::uint64_t seed, const monitor& run) {
  const simple_graph thinned = folds.without(graph, fold);
  const spectrum leading(thinned,
                         {.least = graph.domain().unobserved_count() > 0 ? screened_rank : 1,
                          .most = most_rank,
                          .tolerance = 2e-2},
                         run);
  const bool is_dense = graph.density() > dense;
  const simple_graph rest = is_dense ? folds.with_unobserved(graph, fold) : thinned;
  const std::uint64_t fold_seed = random_stream(seed, fold + 1)();
  return run.map("models", candidate_count, [&](std::size_t c) -> std::shared_ptr<const surface> {
    if (!wanted[c]) return nullptr;
    const bool spectral = candidates[c].family == family::spectral;
    factored fit = spectral ? leading.rebuilt(leading.values.head(leading.signal))
                            : fit_types(candidates[c], rest, leading, random_stream(fold_seed, c), run);
    if (spectral || !is_dense) fit.left /= folds.kept();
    return std::make_shared<low_rank_surface>(graph.domain(), std::move(fit));
  });
}

std::size_t candidate_bytes() {
  std::size_t rank = most_rank;
  for (const candidate& each : candidates) rank += static_cast<std::size_t>(each.model.types);
  return 3 * rank * sizeof(float);
}

}  // namespace edgeprob::detail::stacking
