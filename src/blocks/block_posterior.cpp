#include "blocks/block_posterior.hpp"

#include "blocks/block_state.hpp"
#include "blocks/block_sweeps.hpp"
#include "numerics/assignment.hpp"

#include <boost/random/beta_distribution.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace edgeprob::detail {
namespace {

struct chain_length {
  std::size_t burn_in_passes;
  std::size_t kept_passes;
};

constexpr chain_length usual_chain{20, 200};
constexpr chain_length chain_if_large{5, 20};

// Vertices that sat firmly through the burn-in are drawn less often. The schedule is fixed in advance, so the
// chain keeps its target.
constexpr std::size_t full_pass_period = 10;
constexpr std::uint64_t chain_stream = std::uint64_t{1} << 63U;  // Far from those of the search.

constexpr double undefined = std::numeric_limits<double>::quiet_NaN();
constexpr block_estimate no_estimate = {0, 0, undefined, undefined, undefined};

struct block_draw {
  double edges;
  double pairs;
};

/// The blocks that are possible, each once.
std::vector<std::pair<std::size_t, std::size_t>> distinct_blocks(const block_terms& terms,
                                                                 const block_counts& counts) {
  std::vector<std::pair<std::size_t, std::size_t>> blocks;
  for (std::size_t a = 0; a < counts.classes(); ++a) {
    for (std::size_t b = 0; b < (terms.ends() == 2 ? counts.classes() : a + 1); ++b)
      if (terms.prices().can_join(counts.of_class[a], counts.of_class[b])) blocks.emplace_back(a, b);
  }
  return blocks;
}

/// The sampler may permute the classes. Entry a is the class of `state` that stands for the reference's a.
std::vector<std::size_t> align(std::span<const int> reference, const block_state& state) {
  const std::size_t k = state.classes();
  std::vector<double> cost(k * k);
  for (const vertex_id v : state.terms().members()) --cost[reference[v] * k + state.labels()[v]];
  for (std::size_t at = 0; at < cost.size(); ++at)
    if (state.side_of(at / k) != state.side_of(at % k)) cost[at] = static_cast<double>(reference.size());
  return linear_assignment(cost, k);
}

/// The quantiles of a mixture of Jeffreys posteriors, one for each pass, widened to hold the estimate.
block_estimate summarise(std::int64_t edges, std::int64_t pairs, std::span<const block_draw> passes,
                         double level, random_stream random) {
  if (pairs == 0) return no_estimate;
  const double tail = (1 - level) / 2;
  const auto per_pass =
      static_cast<int>(std::clamp(std::round(25 / tail / static_cast<double>(passes.size())), 5.0, 500.0));
  std::vector<double> values;
  for (const block_draw pass : passes) {
    boost::random::beta_distribution<double> beta(pass.edges + 0.5, pass.pairs - pass.edges + 0.5);
    for (int i = 0; i < per_pass; ++i) values.push_back(beta(random));
  }
  const auto outside = static_cast<std::ptrdiff_t>(tail * static_cast<double>(values.size() - 1));
  const auto order_statistic = [&](auto position) {
    std::nth_element(values.begin(), position, values.end());
    return *position;
  };
  const double estimate = static_cast<double>(edges) / static_cast<double>(pairs);
  return {static_cast<std::size_t>(edges), static_cast<std::size_t>(pairs), estimate,
          std::min(estimate, order_statistic(values.begin() + outside)),
          std::max(estimate, order_statistic(values.end() - 1 - outside))};
}

}  // namespace

block_posterior sample_posterior(const block_terms& terms, const block_partition& partition,
                                 const block_model_options& settings) {
  const monitor run(settings.stop, settings.on_progress);
  const std::size_t k = partition.classes();
  const chain_length chain = terms.many_members() ? chain_if_large : usual_chain;
  const std::size_t kept_passes = chain.kept_passes;
  block_posterior result{std::vector<block_estimate>(k * k, no_estimate),
                         std::vector<double>(partition.labels.size() * k)};
  const auto blocks = distinct_blocks(terms, partition.counts);
  std::vector<block_draw> draws(blocks.size() * kept_passes);

  block_state state(terms);
  state.relabel(partition.labels, k);
  state.reweigh(run);
  random_stream random(settings.seed, chain_stream);
  block_sweeper sweeper(state, terms.members(), random, run);
  for (std::size_t pass = 0; pass < chain.burn_in_passes; ++pass) sweeper.sample();
  block_sweeper partial(state, sweeper.doubtful(), random, run);
  for (std::size_t pass = 0; pass < kept_passes; ++pass) {
    (pass % full_pass_period == 0 ? sweeper : partial).sample();
    const std::vector<std::size_t> current = align(partition.labels, state);
    std::vector<std::size_t> original(k);
    for (std::size_t a = 0; a < k; ++a) original[current[a]] = a;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
      const auto [a, b] = blocks[i];
      draws[i * kept_passes + pass] = {static_cast<double>(state.counts().edges(current[a], current[b])),
                                       static_cast<double>(state.counts().pairs(current[a], current[b]))};
    }
    for (const vertex_id v : terms.members()) ++result.memberships[v * k + original[state.labels()[v]]];
    if (settings.on_progress)
      settings.on_progress({"memberships", static_cast<double>(pass + 1) / static_cast<double>(kept_passes)});
  }
  for (double& membership : result.memberships) membership /= static_cast<double>(kept_passes);

  run.for_each("intervals", blocks.size(), [&](std::size_t i) {
    const auto [a, b] = blocks[i];
    result.blocks[a * k + b] = summarise(partition.counts.edges(a, b), partition.counts.pairs(a, b),
                                         std::span(draws).subspan(i * kept_passes, kept_passes),
                                         settings.level, random_stream(settings.seed, chain_stream + 1 + i));
    if (terms.ends() == 1) result.blocks[b * k + a] = result.blocks[a * k + b];
  });
  return result;
}

}  // namespace edgeprob::detail
