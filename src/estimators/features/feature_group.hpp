#pragma once

#include "graph/pair_block.hpp"
#include "numerics/matrices.hpp"
#include "support/random.hpp"

#include <bit>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace edgeprob::detail {

/// One thing that the learned predictor is told about a pair. No feature reads the pair itself: an edge has
/// the values that it would have if it were absent.
struct feature {
  enum class subject { pair, first_end, second_end };

  std::string name;
  float knee = 1;  ///< Where its scale turns from linear to logarithmic.
  subject about = subject::pair;
};

/// Draws pairs that look plausible, with chances that follow from their features.
struct pair_lottery {
  /// A draw may give nothing, or two vertices that are no pair.
  std::function<std::optional<vertex_pair>(random_stream&)> draw;

  /// That one draw gives each cell, or would if it were absent, from the values of the group's features.
  std::function<float_row(const Eigen::Ref<const float_matrix>&)> chances;
};

/// Each of the entries is as likely.
inline vertex_pair random_entry(const neighbour_lists& lists, random_stream& random) {
  const std::size_t entry = random.below(lists.size());
  std::size_t u = 0;
  for (std::size_t step = std::bit_floor(lists.vertex_count()); step > 0; step /= 2)
    u += lists.start(std::min(u + step, lists.vertex_count())) <= entry ? step : 0;
  return {static_cast<vertex_id>(u), lists[u][entry - lists.start(u)]};
}

/// Features that are worked out together.
struct feature_group {
  /// Where a feature's values go: a row of the matrix that `fill` gets.
  using slot = Index;

  /// Those of the end that is the cell's row, and of the end that is its column.
  struct end_slots {
    slot first;
    slot second;
  };

  slot add(feature described) {
    features.push_back(std::move(described));
    return std::ssize(features) - 1;
  }

  end_slots add_ends(const std::string& name, float knee = 1) {
    return {add({name + " of the first end", knee, feature::subject::first_end}),
            add({name + " of the second end", knee, feature::subject::second_end})};
  }

  std::vector<feature> features;
  std::vector<pair_lottery> lotteries;

  /// Sets a row of zeros for each feature, with a column for each of the block's positions. Safe to call from
  /// many threads.
  std::function<void(const pair_block&, Eigen::Ref<float_matrix>)> fill;
};

/// 1 at the positions of the pairs that are listed, and 0 elsewhere.
inline float_row indicator(const pair_block& block, const neighbour_lists& pairs) {
  float_row listed = float_row::Zero(static_cast<Index>(block.size()));
  block.for_each_in(pairs, [&](Index at, auto...) { listed[at] = 1; });
  return listed;
}

}  // namespace edgeprob::detail
