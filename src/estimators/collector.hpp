#pragma once

#include "graph/pair_block.hpp"
#include "graph/pair_index.hpp"

#include <edgeprob/estimates.hpp>

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace edgeprob::detail {

/// Holds some quantities of the pairs that the caller asked for, laid out as estimates::values() says.
class collector {
 public:
  /// Without a list, it holds all pairs. With `ordered`, (u, v) is another pair than (v, u) even in an
  /// undirected graph.
  collector(simple_graph graph, std::vector<quantity> held, std::optional<std::vector<vertex_pair>> list,
            bool ordered);

  static std::size_t bytes(const simple_graph& graph, std::size_t quantities,
                           std::optional<std::size_t> listed);

  const simple_graph& graph() const noexcept { return graph_; }

  /// Null for all pairs.
  const pair_index* listed() const noexcept { return listed_.get(); }

  bool holds(quantity which) const { return std::ranges::count(held_, which) != 0; }

  /// These throw std::out_of_range for a quantity or a pair that is not held.
  std::span<float> values(quantity which) { return {values_.data() + layer_start(which), layer_size_}; }
  std::span<const float> values(quantity which) const {
    return {values_.data() + layer_start(which), layer_size_};
  }
  float at(quantity which, std::size_t u, std::size_t v) const;

  using store_function = std::function<void(quantity, const buffer<float>&)>;

  /// Calls compute(block, store) in parallel for blocks that cover the pairs held.
  void collect(const monitor& run,
               const std::function<void(const pair_block&, const store_function&)>& compute);

 private:
  std::size_t layer_start(quantity which) const;
  void store_panel(quantity which, const pair_block& panel, const buffer<float>& computed);

  simple_graph graph_;
  std::vector<quantity> held_;  ///< In the order of the enumeration.
  bool ordered_;
  std::unique_ptr<pair_index> listed_;
  std::size_t layer_size_;
  buffer<float> values_;
};

}  // namespace edgeprob::detail
