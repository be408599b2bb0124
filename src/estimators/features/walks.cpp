#include "estimators/features/walks.hpp"

#include "estimators/features/row_batches.hpp"
#include "numerics/walk_sums.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

namespace edgeprob::detail {
namespace {

constexpr double most_steps = 56;
constexpr double fewest_long_steps = 24;

/// Beyond this mean degree, long walks say no more than the degrees do.
constexpr double highest_long_degree = 80;

/// What is left of a series where it is cut. An edge's own term cancels only that well, and on a dense graph
/// the learner would find a trace of it a hundred times as large.
constexpr double series_error = 1e-6;

/// Less may be that trace, and counts as none.
constexpr float least_conductance = 2e-5F;
constexpr float conductance_knee = 1e-4F;

/// The matrices of walk_sums.
enum series : Index { two_steps, three_steps, near_series, far_series, ridge_real, ridge_imaginary };

std::size_t degree_for(double ratio) {
  return static_cast<std::size_t>(std::ceil(std::log(series_error) / std::log(ratio) - 1e-6));
}

std::vector<chebyshev_series> series_for(const walk_reach& reach) {
  std::vector<chebyshev_series> all = {{0.5F, 0, 0.5F}, {0, 0.75F, 0, 0.25F}};
  if (!reach.is_long()) return all;
  for (const double ratio : {reach.near, reach.far})
    all.push_back(resolvent_series(ratio, degree_for(ratio)).first);
  auto [real, imaginary] = resolvent_series(reach.ridge, degree_for(std::abs(reach.ridge)));
  all.push_back(std::move(real));
  all.push_back(std::move(imaginary));
  return all;
}

/// The walks of a graph in which a cell's column j is the vertex j + shift.
class walks {
 public:
  walks(const simple_graph& graph, std::size_t shift, const monitor& run)
      : shift_(shift),
        reach_(graph),
        has_triangles_(!graph.domain().is_bipartite()),
        sums_(graph, series_for(reach_)),
        diagonals_(sums_.diagonals(run)),
        degrees_(list_sizes(graph.lists())),
        far_pole_(static_cast<float>(pole_of(reach_.far).real())) {}

  void declare(feature_group& group, const std::string& prefix) {
    if (has_triangles_) two_ = group.add({prefix + "walks of two steps", 0.03F, true});
    three_ = group.add({prefix + "walks of three steps", 0.01F, true});
    returns_ = group.add_ends(prefix + "returns in two steps", 0.03F);
    if (has_triangles_) triangles_ = group.add_ends(prefix + "returns in three steps", 0.03F);
    if (!reach_.is_long()) return;
    near_ = group.add({prefix + "near conductance", conductance_knee});
    far_ = group.add({prefix + "far conductance", conductance_knee});
    escape_ = group.add_ends(prefix + "escape", 0.03F);
    odd_ = group.add({prefix + "odd ridge walks", 0.03F});
    if (has_triangles_) even_ = group.add({prefix + "even ridge walks", 0.03F});
  }

  void fill(const pair_block& block, const float_row& joined, Eigen::Ref<float_matrix> out) const {
    for_each_row_batch(block, [&](const row_batch& batch) {
      const std::vector<buffer<float>> rows = sums_.rows(batch.rows);
      batch.for_each([&](Index at, std::size_t lane, Index i, std::size_t column) {
        const std::size_t j = column + shift_;
        if (static_cast<Index>(j) == i) return;
        const cell here{rows, j * product_lanes + lane, i, static_cast<Index>(j), joined[at]};
        fill_short(here, out.col(at));
        if (reach_.is_long()) fill_long(here, out.col(at));
      });
    });
  }

 private:
  struct cell {
    float operator[](series which) const { return rows[which][entry]; }

    const std::vector<buffer<float>>& rows;
    std::size_t entry;
    Index i;
    Index j;
    float joined;
  };

  /// All walks, less those that cross the pair.
  void fill_short(const cell& here, auto out) const {
    const Index i = here.i, j = here.j;
    const float a = here.joined, d_i = std::max(degrees_[i], 1.0F), d_j = std::max(degrees_[j], 1.0F);
    const float back_i = d_i * d_i * diagonals_(i, two_steps), back_j = d_j * d_j * diagonals_(j, two_steps);
    const float own_i = a / d_i, own_j = a / d_j, each_i = 1 / std::max(d_i - a, 1.0F),
                each_j = 1 / std::max(d_j - a, 1.0F);
    out[three_] = d_i * d_j * here[three_steps] - own_i * back_i - own_j * back_j + own_i * own_j;
    out[returns_.first] = (back_i - own_j) * each_i;
    out[returns_.second] = (back_j - own_i) * each_j;
    if (!has_triangles_) return;
    const float two = d_i * d_j * here[two_steps];
    out[two_] = two;
    out[triangles_.first] = (d_i * d_i * diagonals_(i, three_steps) - 2 * own_j * two) * each_i;
    out[triangles_.second] = (d_j * d_j * diagonals_(j, three_steps) - 2 * own_i * two) * each_j;
  }

  /// The pair's 2 x 2 block G of inv(z D - A) has the inverse z D - A - E, where E sums the walks that avoid
  /// it.
  void fill_long(const cell& here, auto out) const {
    const Index i = here.i, j = here.j;
    const auto conductance = [&](float with_pair) {
      return std::max(with_pair - here.joined - least_conductance, 0.0F);
    };
    const auto inverse_determinant = [&](series f) {
      return 1 / (diagonals_(i, f) * diagonals_(j, f) - here[f] * here[f]);
    };
    out[near_] = conductance(here[near_series] * inverse_determinant(near_series));

    const float far = here[far_series], scale = inverse_determinant(far_series);
    out[far_] = conductance(far * scale);
    const auto leak = [&](Index v) { return far_pole_ * std::max(degrees_[v], 1.0F) - degrees_[v]; };
    out[escape_.first] = (diagonals_(j, far_series) - far) * scale - leak(i);
    out[escape_.second] = (diagonals_(i, far_series) - far) * scale - leak(j);

    const auto diagonal = [&](Index v) {
      return std::complex(diagonals_(v, ridge_real), diagonals_(v, ridge_imaginary));
    };
    const std::complex between(here[ridge_real], here[ridge_imaginary]);
    const std::complex determinant = diagonal(i) * diagonal(j) - between * between;
    const std::complex ridge = between * std::conj(determinant) / std::norm(determinant);
    out[odd_] = ridge.real() - here.joined;
    if (has_triangles_) out[even_] = ridge.imag();
  }

  std::size_t shift_;
  walk_reach reach_;
  bool has_triangles_;
  walk_sums sums_;
  float_matrix diagonals_;
  float_column degrees_;
  float far_pole_;

  feature_group::slot two_{}, three_{}, near_{}, far_{}, odd_{}, even_{};
  feature_group::end_slots returns_{}, triangles_{}, escape_{};
};

feature_group group_of(const std::shared_ptr<walks>& found, const simple_graph& graph,
                       const std::string& prefix) {
  feature_group group;
  found->declare(group, prefix);
  group.fill = [found, graph](const pair_block& block, const Eigen::Ref<float_matrix>& out) {
    found->fill(block, indicator(block, graph.lists()), out);
  };
  return group;
}

}  // namespace

walk_reach::walk_reach(const simple_graph& graph) {
  // A step costs 16 + degree for each vertex. The walks may cost about as much as the learner does on all
  // pairs, or else a few tenths of a second. Once their sums outgrow the cache, only the sparsest graphs keep
  // the long ones.
  const auto n = static_cast<double>(graph.vertex_count()),
             degree = static_cast<double>(graph.lists().size()) / n;
  const double budget = std::max(std::clamp(1e7 / n, 500.0, 1300.0), 2.5e9 / (n * n));
  const double affordable = std::floor(std::min(budget / (16 + degree), most_steps));
  steps = affordable < fewest_long_steps || degree > highest_long_degree
              ? 3
              : static_cast<std::size_t>(affordable);
  far = std::pow(series_error, 1 / static_cast<double>(steps));
  near = 1 / 3.0;

  // Ridge regression of each row of A on the others (Pech et al. 2019) is the real part of the resolvent at
  // z = i sqrt(penalty). The penalty is twice the mean square of the eigenvalues of P.
  const float_column inverse = list_sizes(graph.lists()).max(1.0F).inverse();
  const double penalty =
      2.0 * (inverse * neighbour_sums(graph.lists(), {0, graph.vertex_count()}, inverse).col(0)).mean();
  ridge = {0, -std::min(std::sqrt(1 + penalty) - std::sqrt(penalty), far)};
}

feature_group walk_features(const simple_graph& graph, const monitor& run) {
  return group_of(std::make_shared<walks>(graph, 0, run), graph, "");
}

feature_group alternating_walk_features(const simple_graph& graph, const monitor& run) {
  const std::size_t n = graph.vertex_count();
  simple_graph::builder tails_and_heads(pair_domain::bipartite(n, n));
  for (const auto [tail, head] : graph.edges()) tails_and_heads.add(tail, n + head);
  return group_of(std::make_shared<walks>(std::move(tails_and_heads).build(), n, run), graph, "alternating ");
}

}  // namespace edgeprob::detail
