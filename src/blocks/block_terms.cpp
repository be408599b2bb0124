#include "blocks/block_terms.hpp"

#include <algorithm>

namespace edgeprob::detail {

// Stirling's series, which is exact to rounding from 16 on.
double log_gamma(double x) {
  constexpr double log_root_two_pi = 0.91893853320467274178;
  if (x < 16) return log_gamma(x + 4) - std::log(x * (x + 1) * (x + 2) * (x + 3));
  const double r = 1 / x;
  const double s = r * r;
  const double series =
      x > 4096 ? 1.0 / 12 : 1.0 / 12 - s * (1.0 / 360 - s * (1.0 / 1260 - s * (1.0 / 1680 - s / 1188)));
  return (x - 0.5) * std::log(x) - x + log_root_two_pi + r * series;
}

log_gamma_table::log_gamma_table(double offset, std::size_t size)
    : offset_(offset), size_(static_cast<std::int64_t>(size)), values_(size) {
  for (std::size_t i = 0; i < size; ++i) values_[i] = log_gamma(static_cast<double>(i) + offset);
}

block_terms::block_terms(const simple_graph& graph, block_kind model)
    : graph_(graph), plain_(model == block_kind::plain) {
  const std::size_t m = graph.edge_count();
  for (vertex_id v = 0; v < graph.vertex_count(); ++v)
    if (plain_ || m == 0 || graph.degree(v) > 0) members_.push_back(v);
  const std::size_t n = members_.size();
  const std::size_t pair_count = n * (n - 1) / 2;
  const auto pairs = static_cast<double>(pair_count);
  const auto edges = static_cast<double>(m);
  density_ = edges / pairs;
  resolution_ = 1e-9 + 1e-13 * (plain_ ? pairs : edges);

  for (std::size_t i = 0; i <= n + 1; ++i) {
    logs_.push_back(std::log(static_cast<double>(std::max<std::size_t>(i, 1))));
    log_factorials_.push_back(log_gamma(static_cast<double>(i + 1)));
  }
  // A table is worth building only as far as the sweeps will read it many times.
  const auto worth = [&](std::size_t needed) {
    return std::min({needed + n, 64 * n, std::size_t{1} << 17U});
  };
  if (plain_) {
    // A Beta(u, w) prior whose mean is the density; half an edge keeps it proper on a featureless graph.
    const double mean = std::clamp(edges, 0.5, pairs - 0.5) / pairs;
    const double u = std::max(1.0, mean / (1 - mean));
    const double w = std::max(1.0, (1 - mean) / mean);
    of_edges_ = {u, worth(m)};
    of_gaps_ = {w, worth(pair_count - m)};
    of_pairs_ = {u + w, worth(pair_count)};
    per_block_ = log_gamma(u + w) - log_gamma(u) - log_gamma(w);
  } else {
    of_edges_ = {1, worth(2 * m)};
    log_exposures_.resize(worth(pair_count / 2));
    for (std::size_t i = 0; i < log_exposures_.size(); ++i)
      log_exposures_[i] = log_exposure(static_cast<double>(i));
    if (m > 0) constant_ = edges * std::log(density_);
    for (const vertex_id v : members_) constant_ += log_factorials_[graph.degree(v)];
  }
}

double block_terms::score(const block_counts& counts) const {
  const auto k = static_cast<double>(counts.classes());
  double sum =
      constant_ + log_gamma(k) + log_gamma(k + 1) - log_gamma(static_cast<double>(members_.size()) + k);
  for (std::size_t a = 0; a < counts.classes(); ++a) {
    const std::int64_t size = counts.sizes[a];
    sum += of_class(size, counts.degree_sums[a]) + block(counts.edges(a, a), within(size)) + per_block_;
    for (std::size_t b = 0; b < a; ++b)
      sum += block(counts.edges(a, b), between(size, counts.sizes[b])) + per_block_;
  }
  return sum;
}

}  // namespace edgeprob::detail
