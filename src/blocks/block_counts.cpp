#include "blocks/block_counts.hpp"

namespace edgeprob::detail {

block_counts::block_counts(const simple_graph& graph, std::span<const int> labels, std::size_t classes)
    : sizes(classes), degree_sums(classes), edge_matrix(classes * classes) {
  for (std::size_t v = 0; v < labels.size(); ++v) {
    if (labels[v] < 0) continue;
    ++sizes[labels[v]];
    degree_sums[labels[v]] += static_cast<std::int64_t>(graph.degree(v));
    std::int64_t* row = &edge_matrix[labels[v] * classes];
    for (const std::size_t u : graph.neighbours(v)) ++row[labels[u]];
  }
  for (std::size_t a = 0; a < classes; ++a) edge_matrix[a * classes + a] /= 2;
}

// Plain: e_ab / N_ab. Degree-corrected: (d_u / D_a) (d_v / D_b) e_ab (1 + [a = b]).
block_probabilities::block_probabilities(const simple_graph& graph, block_kind model,
                                         std::span<const int> vertex_labels, const block_counts& counts)
    : classes(counts.classes()),
      labels(vertex_labels.size()),
      weights(vertex_labels.size()),
      rates(classes * classes) {
  const bool plain = model == block_kind::plain;
  for (std::size_t v = 0; v < labels.size(); ++v) {
    if (vertex_labels[v] < 0) continue;
    labels[v] = static_cast<std::uint32_t>(vertex_labels[v]);
    weights[v] = plain ? 1 : static_cast<double>(graph.degree(v));
  }
  for (std::size_t a = 0; a < classes; ++a) {
    for (std::size_t b = 0; b < classes; ++b) {
      if (counts.edges(a, b) == 0) continue;
      const double exposure = plain ? static_cast<double>(counts.pairs(a, b))
                                    : static_cast<double>(counts.degree_sums[a]) *
                                          static_cast<double>(counts.degree_sums[b]) / (a == b ? 2 : 1);
      rates[a * classes + b] = static_cast<double>(counts.edges(a, b)) / exposure;
    }
  }
}

}  // namespace edgeprob::detail
