#include "blocks/block_sweeps.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace edgeprob::detail {
namespace {

constexpr double loss_per_rest = 2;
constexpr double longest_rest = 10;
constexpr double firm_loss = 8;
constexpr double negligible_log_weight = -25;

// Of a large graph.
constexpr double negligible_share_moved = 0.003;
constexpr int most_passes_if_large = 12;

}  // namespace

block_sweeper::block_sweeper(block_state& state, std::vector<vertex_id> vertices, random_stream& random,
                             const monitor& run)
    : state_(state),
      vertices_(std::move(vertices)),
      rests_(vertices_.size()),
      doubtful_(vertices_.size()),
      random_(random),
      run_(run) {
  if (!state.terms().many_members()) random_.shuffle(vertices_);
}

/// choose(gains, from, rival) names the new class, where the rival is the best other one. Returns
/// how many moved.
template <class Choose>
std::size_t block_sweeper::pass(Choose choose) {
  if (state_.classes() == 1) return 0;
  std::size_t moved = 0;
  for (std::size_t i = 0; i < vertices_.size(); ++i) {
    if (i % 256 == 0) run_.check();
    if (rests_[i] > 0) {
      --rests_[i];
      continue;
    }
    const vertex_id v = vertices_[i];
    if (!state_.movable(v)) {
      doubtful_[i] = true;
      continue;
    }
    const auto from = static_cast<std::size_t>(state_.labels()[v]);
    const std::span<double> gains = state_.gains(v);
    gains[from] = -std::numeric_limits<double>::infinity();
    const auto rival = static_cast<std::size_t>(std::max_element(gains.begin(), gains.end()) - gains.begin());
    gains[from] = 0;
    const double loss = -gains[rival];
    if (loss < firm_loss) doubtful_[i] = true;
    const std::size_t to = choose(gains, from, rival);
    if (to == from) {
      rests_[i] = static_cast<std::uint8_t>(std::clamp(loss / loss_per_rest, 0.0, longest_rest));
    } else {
      state_.move(v, to);
      ++moved;
    }
  }
  return moved;
}

bool block_sweeper::greedy_pass() {
  const double resolution = state_.terms().resolution();
  const std::size_t moved = pass([&](std::span<const double> gains, std::size_t from, std::size_t rival) {
    return gains[rival] > resolution ? rival : from;
  });
  const double negligible = state_.terms().many_members() ? negligible_share_moved : 0;
  return static_cast<double>(moved) > negligible * static_cast<double>(vertices_.size());
}

void block_sweeper::wake_all() { std::fill(rests_.begin(), rests_.end(), 0); }

void block_sweeper::climb(int most_passes) {
  if (state_.terms().many_members()) most_passes = std::min(most_passes, most_passes_if_large);
  for (int left = most_passes; left > 0 && greedy_pass();) --left;
}

void block_sweeper::settle() {
  for (int round = 0; round < (state_.terms().many_members() ? 1 : 50); ++round) {
    wake_all();
    if (!greedy_pass()) return;
    climb();
  }
}

void block_sweeper::shake(int passes) {
  const auto draw = [&](std::span<double> gains, std::size_t from, std::size_t rival) {
    if (gains[rival] < negligible_log_weight) return from;
    const double top = std::max(0.0, gains[rival]);
    double total = 0;
    for (double& gain : gains) {
      if (gain - top > negligible_log_weight) total += std::exp(gain - top);
      gain = total;
    }
    const auto drawn = std::upper_bound(gains.begin(), gains.end() - 1, total * random_.uniform());
    return static_cast<std::size_t>(drawn - gains.begin());
  };
  for (int i = 0; i < passes; ++i) pass(draw);
}

void block_sweeper::sample() {
  wake_all();
  shake(1);
}

std::vector<vertex_id> block_sweeper::doubtful() const {
  std::vector<vertex_id> chosen;
  for (std::size_t i = 0; i < vertices_.size(); ++i)
    if (doubtful_[i]) chosen.push_back(vertices_[i]);
  return chosen;
}

}  // namespace edgeprob::detail
