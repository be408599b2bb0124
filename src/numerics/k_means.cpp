#include "numerics/k_means.hpp"

#include <algorithm>
#include <limits>

namespace edgeprob::detail {
namespace {

constexpr int seed_trials = 4;
constexpr int lloyd_rounds = 5;
constexpr Index points_in_cache = 1008;

/// Arthur & Vassilvitskii's greedy seeding: of a few points drawn by their squared distance from the centres
/// so far, take the one that helps most. `coordinates` has a point in each column.
float_matrix seeded_centres(const float_matrix& coordinates, Index count, random_stream& random) {
  const Index n = coordinates.cols();
  const float_row lengths = coordinates.square().colwise().sum();
  float_matrix centres(count, coordinates.rows());
  float_matrix trials(seed_trials, coordinates.rows());
  float_row nearest = float_row::Constant(n, 4 * lengths.maxCoeff());
  for (Index centre = 0; centre < count; ++centre) {
    const double total = nearest.sum();
    for (auto trial : trials.rowwise()) {
      Index drawn = 0;
      for (double left = random.uniform() * total; drawn + 1 < n && left >= nearest[drawn]; ++drawn)
        left -= nearest[drawn];
      trial = coordinates.col(drawn).transpose();
    }
    float_matrix distances = product(trials, coordinates);
    for (Index t = 0; t < seed_trials; ++t)
      distances.row(t) =
          (lengths + trials.row(t).square().sum() - 2 * distances.row(t)).max(0.0F).min(nearest);
    Index best = 0;
    distances.rowwise().sum().minCoeff(&best);
    centres.row(centre) = trials.row(best);
    nearest = distances.row(best);
  }
  return centres;
}

/// Appends the nearest centre of each point.
void find_nearest(const float_matrix& coordinates, const float_matrix& centres, std::vector<int>& found) {
  const float_matrix products = product(centres, coordinates);
  const Index n = coordinates.cols();
  found.resize(found.size() + n);
  int* const nearest = &found[found.size() - n];
  float_row least = float_row::Constant(n, std::numeric_limits<float>::max());
  for (int centre = 0; centre < centres.rows(); ++centre) {
    const float_row distance = centres.row(centre).square().sum() - 2 * products.row(centre);
    for (Index i = 0; i < n; ++i)
      nearest[i] += (centre - nearest[i]) * static_cast<int>(distance[i] < least[i]);
    least = least.min(distance);
  }
}

/// Numbers the centres that are in use from 0.
std::vector<Index> labels_of(const std::vector<int>& nearest, Index centres) {
  const Index n = std::ssize(nearest);
  std::vector<Index> numbers(centres, -1);
  std::vector<Index> labels(n);
  for (Index i = 0, used = 0; i < n; ++i) {
    if (numbers[nearest[i]] < 0) numbers[nearest[i]] = used++;
    labels[i] = numbers[nearest[i]];
  }
  return labels;
}

}  // namespace

float_matrix centres_of(const float_matrix& points, const std::vector<Index>& labels) {
  float_matrix sums = float_matrix::Zero(*std::max_element(labels.begin(), labels.end()) + 1, points.cols());
  float_column sizes = float_column::Zero(sums.rows());
  for (Index i = 0; i < points.rows(); ++i) {
    sums.row(labels[i]) += points.row(i);
    ++sizes[labels[i]];
  }
  return sums.colwise() / sizes;
}

std::vector<Index> clusters_of(const float_matrix& points, Index count, random_stream& random,
                               k_means_effort effort) {
  float_matrix drawn(effort.sample < points.rows() ? effort.sample : 0, points.cols());
  for (auto row : drawn.rowwise()) row = points.row(static_cast<Index>(random.below(points.rows())));
  const float_matrix& sample = drawn.rows() > 0 ? drawn : points;
  const float_matrix coordinates = sample.transpose();

  float_matrix best;
  double most_explained = 0;
  for (int attempt = 0; attempt < effort.attempts; ++attempt) {
    float_matrix centres = seeded_centres(coordinates, count, random);
    std::vector<Index> labels;
    for (int round = 0; round < lloyd_rounds; ++round) {
      std::vector<int> nearest;
      find_nearest(coordinates, centres, nearest);
      labels = labels_of(nearest, count);
      centres = centres_of(sample, labels);
    }
    // The squared distances to the centres are what this leaves of the points' squared lengths.
    const float_column lengths = centres.square().rowwise().sum();
    double explained = 0;
    for (const Index label : labels) explained += lengths[label];
    if (attempt > 0 && explained <= most_explained) continue;
    most_explained = explained;
    best = std::move(centres);
  }
  std::vector<int> nearest;
  for (Index first = 0; first < points.rows(); first += points_in_cache)
    find_nearest(points.middleRows(first, std::min(points_in_cache, points.rows() - first)).transpose(), best,
                 nearest);
  return labels_of(nearest, count);
}

}  // namespace edgeprob::detail
