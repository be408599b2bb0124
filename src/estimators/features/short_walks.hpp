#pragma once

// Sums over the walks between a pair's ends, or from one end back to itself, that touch neither end on the
// way. Each vertex that a walk passes weighs one over its degree. Such walks cannot use the pair, and yet
// they follow from the whole graph's walks. See docs/stacked.md.

#include "estimators/features/feature_group.hpp"

#include <algorithm>
#include <string>

namespace edgeprob::detail {

/// Where the walks of a network run.
struct walk_graph {
  /// Along the edges, whichever way they point. `folded` is the network without directions.
  static walk_graph plain(const simple_graph& network, const simple_graph& folded);

  /// Along an arc and against one by turns: each vertex is there once as a tail and once as a head.
  static walk_graph alternating(const simple_graph& network);

  simple_graph network;
  simple_graph walked;     ///< Not directed.
  neighbour_lists joined;  ///< The cells whose ends an edge joins in there.
  std::size_t shift;       ///< A cell's column j is its vertex j + shift.
  std::string prefix;      ///< Of the features' names.
};

/// The features of walks of two steps and of three.
class short_walks {
 public:
  /// `weights` are those of the vertices as they are passed, and may be 0. `round_trips` are the sums of all
  /// walks of three steps from each vertex to itself.
  short_walks(const walk_graph& ground, float_column weights, float_column round_trips, feature_group& group);

  /// From the sums of all walks between two vertices, it takes those that cross their edge, if `a` is 1.
  void fill(Index i, Index j, float a, float two_steps, float three_steps, auto out) const {
    const vertex_sums &of_i = sums_[i], &of_j = sums_[j];
    const float own_i = a * of_i.weight, own_j = a * of_j.weight,
                each_i = 1 / std::max(of_i.degree - a, 1.0F), each_j = 1 / std::max(of_j.degree - a, 1.0F);
    out[three_] = three_steps - own_i * of_i.returns - own_j * of_j.returns + own_i * own_j;
    out[returns_.first] = (of_i.returns - own_j) * each_i;
    out[returns_.second] = (of_j.returns - own_i) * each_j;
    if (!has_triangles_) return;
    out[two_] = two_steps;
    out[triangles_.first] = (of_i.round_trips - 2 * own_j * two_steps) * each_i;
    out[triangles_.second] = (of_j.round_trips - 2 * own_i * two_steps) * each_j;
  }

 private:
  struct vertex_sums {
    float degree;
    float weight;
    float returns;  ///< In two steps.
    float round_trips;
  };

  bool has_triangles_;
  std::vector<vertex_sums> sums_;
  feature_group::slot two_{}, three_{};
  feature_group::end_slots returns_{}, triangles_{};
};

}  // namespace edgeprob::detail
