#pragma once

#include "support/matrix.hpp"
#include "support/monitor.hpp"

#include <edgeprob/simple_graph.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace edgeprob::detail {

/// The rows of S whose counts all fit in four bits, as one bit set for each binary digit. Two such rows are
/// subtracted and compared 512 counts at a time.
class small_counts {
 public:
  static constexpr std::size_t digits = 4;

  small_counts(const simple_graph& graph, const matrix<std::uint16_t>& two_hops, const monitor& run);

  /// The digits end to end, each as long as a row of the graph; null if a count is too large.
  const std::uint64_t* row(std::size_t v) const noexcept {
    return rows_[v].empty() ? nullptr : rows_[v].data();
  }

 private:
  std::vector<buffer<std::uint64_t>> rows_;
};

}  // namespace edgeprob::detail
