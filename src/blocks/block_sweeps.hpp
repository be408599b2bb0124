#pragma once

#include "blocks/block_state.hpp"
#include "support/monitor.hpp"
#include "support/random.hpp"

#include <cstdint>
#include <vector>

namespace edgeprob::detail {

/// Passes over some vertices of a state, in one order: a random one or, for the cache, that of a large graph.
/// No move empties a class.
///
/// Most vertices sit firmly in their class. So a vertex rests after a visit, for more passes the more its
/// best move would lose.
class block_sweeper {
 public:
  /// All three references must outlive the sweeper.
  block_sweeper(block_state& state, std::vector<vertex_id> vertices, random_stream& random,
                const monitor& run);

  /// Moves vertices to their best classes until a pass moves none; of a large graph, hardly any.
  void climb(int most_passes = 50);

  /// Climbs until no vertex at all has a move that gains.
  void settle();

  /// Draws each vertex's class with probability proportional to exp(score), to leave a local optimum.
  void shake(int passes);

  /// The same with no vertex at rest: a pass of the Gibbs sampler.
  void sample();

  /// The vertices that at some visit had a fair chance to move.
  std::vector<vertex_id> doubtful() const;

 private:
  template <class Choose>
  std::size_t pass(Choose choose);
  bool greedy_pass();
  void wake_all();

  block_state& state_;
  std::vector<vertex_id> vertices_;
  std::vector<std::uint8_t> rests_;
  std::vector<bool> doubtful_;
  random_stream& random_;
  const monitor& run_;
};

}  // namespace edgeprob::detail
