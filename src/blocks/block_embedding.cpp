#include "blocks/block_embedding.hpp"

#include "numerics/k_means.hpp"
#include "numerics/spectrum.hpp"

#include <algorithm>

namespace edgeprob::detail {
namespace {

// The clusters only start the sweeps, so rough ones will do. The last components usually lie in the noise,
// where they converge slowly.
constexpr std::size_t most_components = 64;
constexpr double eigen_tolerance = 0.02;
constexpr Index sample_per_cluster = 64;
constexpr Index least_sample = 512;

float_matrix coordinates_of(const simple_graph& graph, std::size_t components, const monitor& run) {
  return spectrum(graph, {.least = components, .most = components, .tolerance = eigen_tolerance}, run)
      .coordinates(static_cast<Index>(components));
}

/// Gives each empty cluster a point of the largest.
void fill_empty_clusters(std::vector<int>& labels, std::size_t clusters) {
  std::vector<std::size_t> sizes(clusters);
  for (const int label : labels) ++sizes[label];
  for (std::size_t empty = 0; empty < clusters; ++empty) {
    if (sizes[empty] > 0) continue;
    const auto largest = std::max_element(sizes.begin(), sizes.end());
    *std::find(labels.begin(), labels.end(), largest - sizes.begin()) = static_cast<int>(empty);
    --*largest;
    ++sizes[empty];
  }
}

}  // namespace

block_embedding::block_embedding(const block_terms& terms, std::size_t components, const monitor& run)
    : on_sphere_(terms.model() == block_kind::degree_corrected),
      ends_(static_cast<Index>(terms.ends())),
      coordinates_(coordinates_of(terms.graph(), std::min(components, most_components), run)) {}

std::size_t block_embedding::bytes(const simple_graph& graph, std::size_t components) {
  return spectrum::bytes(graph, std::min(components, most_components));
}

std::vector<int> block_embedding::cluster(std::span<const vertex_id> vertices, std::size_t components,
                                          std::size_t clusters, int attempts, random_stream& random) const {
  const Index rank = coordinates_.cols() / ends_;
  const Index used = std::min(rank, static_cast<Index>(components));
  float_matrix points(std::ssize(vertices), ends_ * used);
  for (Index i = 0; i < points.rows(); ++i) {
    for (Index end = 0; end < ends_; ++end)
      points.row(i).segment(end * used, used) = coordinates_.row(vertices[i]).segment(end * rank, used);
  }
  if (on_sphere_) points = unit_rows(std::move(points));
  const auto count = static_cast<Index>(clusters);
  const std::vector<Index> found =
      clusters_of(points, count, random,
                  {.attempts = attempts, .sample = std::max(least_sample, sample_per_cluster * count)});
  std::vector<int> labels(found.begin(), found.end());
  fill_empty_clusters(labels, clusters);
  return labels;
}

}  // namespace edgeprob::detail
