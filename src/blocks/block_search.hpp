#pragma once

// The optimiser of the plain and the degree-corrected block model. Graphs have at least 3 vertices. Results
// depend on the seed alone. For a pair's probability:
//
//   const block_probabilities p(graph, model, found.labels, found.counts);   // p(u, v)

#include "blocks/block_counts.hpp"
#include "support/monitor.hpp"

#include <cstdint>
#include <vector>

namespace edgeprob::detail {

/// Classes are numbered by side and then by decreasing size, and none is empty. The degree-corrected model
/// gives the label -1 to isolated vertices, unless all are.
struct block_partition {
  std::vector<int> labels;
  block_counts counts;
  double score = 0;
  std::vector<double> scores;  ///< From search_blocks: the best score found with 1, 2, ... classes; minus
                               ///< infinity for fewer than sides.

  std::size_t classes() const noexcept { return counts.classes(); }
};

struct block_search_options {
  block_kind model = block_kind::degree_corrected;
  std::size_t classes = 20;  ///< The most to try, on all sides; fewer if fewer vertices can be labelled.
  bool exactly = false;      ///< Return that many classes, and not the number of best score.
  std::uint64_t seed = 0;
  progress_callback on_progress = {};
};

/// The full search. It grows the number of classes by clusterings and splits, with Gibbs passes to leave
/// local optima, and then goes down again by merges. On a large graph it grows by clusterings alone, which
/// double the number.
block_partition search_blocks(const simple_graph& graph, const block_search_options& options,
                              const monitor& run = {});

/// Its peak bytes.
std::size_t search_memory_needed(const simple_graph& graph, std::size_t classes);

/// Just that many classes, for a start: the best of some spectral clusterings, and greedy sweeps from it.
block_partition quick_blocks(const simple_graph& graph, block_kind model, std::size_t classes,
                             std::uint64_t seed, const monitor& run = {});

}  // namespace edgeprob::detail
