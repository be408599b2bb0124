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

class walks {
 public:
  walks(const walk_graph& ground, feature_group& group, const monitor& run)
      : ground_(ground),
        reach_(ground.walked),
        has_triangles_(!ground.walked.domain().is_bipartite()),
        sums_(ground.walked, series_for(reach_)),
        diagonals_(sums_.diagonals(run)),
        degrees_(list_sizes(ground.walked.lists())),
        short_(ground, degrees_.max(1.0F).inverse(), degrees_.square() * diagonals_.col(three_steps), group),
        far_pole_(static_cast<float>(pole_of(reach_.far).real())) {
    const std::string& prefix = ground.prefix;
    if (!reach_.is_long()) return;
    near_ = group.add({prefix + "near conductance", conductance_knee});
    far_ = group.add({prefix + "far conductance", conductance_knee});
    escape_ = group.add_ends(prefix + "escape", 0.03F);
    odd_ = group.add({prefix + "odd ridge walks", 0.03F});
    if (has_triangles_) even_ = group.add({prefix + "even ridge walks", 0.03F});
  }

  void fill(const pair_block& block, Eigen::Ref<float_matrix> out) const {
    const float_row joined = indicator(block, ground_.joined);
    for_each_row_batch(block, [&](const row_batch& batch) {
      const std::vector<buffer<float>> rows = sums_.rows(batch.rows);
      batch.for_each([&](Index at, std::size_t lane, Index i, std::size_t column) {
        const std::size_t j = column + ground_.shift;
        if (static_cast<Index>(j) == i) return;
        const cell here{rows, j * product_lanes + lane, i, static_cast<Index>(j), joined[at]};
        const float ends = degrees_[i] * degrees_[here.j];
        short_.fill(i, here.j, here.joined, ends * here[two_steps], ends * here[three_steps], out.col(at));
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

  walk_graph ground_;
  walk_reach reach_;
  bool has_triangles_;
  walk_sums sums_;
  float_matrix diagonals_;
  float_column degrees_;
  short_walks short_;
  float far_pole_;

  feature_group::slot near_{}, far_{}, odd_{}, even_{};
  feature_group::end_slots escape_{};
};

}  // namespace

walk_reach::walk_reach(const simple_graph& graph) {
  // A step costs 16 + degree for each vertex. The walks may cost about as much as the learner does on all
  // pairs, or else a few tenths of a second.
  const auto n = static_cast<double>(graph.vertex_count()),
             degree = static_cast<double>(graph.lists().size()) / n;
  const double budget = std::max(1300.0, 2.5e9 / (n * n));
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

feature_group walk_features(const walk_graph& ground, const monitor& run) {
  feature_group group;
  group.fill = [found = std::make_shared<const walks>(ground, group, run)](
                   const pair_block& block, const Eigen::Ref<float_matrix>& out) { found->fill(block, out); };
  return group;
}

}  // namespace edgeprob::detail
