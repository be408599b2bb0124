// A graphon is p + f(u) + f(v) + r(u, v), where f and the rows of r have mean 0, so tau^2 = 2 var(f) + |r|^2.
// The degrees show var(f), however small. |r|^2 is the sum of r's squared eigenvalues, and only those that
// are large enough show: beyond the noise, and inflated by an amount that can be estimated and removed.

#include <edgeprob/tau.hpp>

#include "functionals/centred.hpp"
#include "functionals/plain_input.hpp"
#include "numerics/spikes.hpp"
#include "support/checks.hpp"
#include "support/normal.hpp"

#include <fmt/format.h>
#include <boost/math/tools/minima.hpp>
#include <boost/math/tools/toms748_solve.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace edgeprob {
namespace {

using Eigen::ArrayXd;
using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr int most_hidden = 200;

double root(double square) { return std::sqrt(std::max(square, 0.0)); }

/// What the degrees of at least four vertices say of f.
struct degree_spread {
  explicit degree_spread(const simple_graph& graph)
      : n(static_cast<double>(graph.vertex_count())),
        density(graph.density()),
        degrees(ArrayXd::NullaryExpr(graph.vertex_count(), [&](Index v) { return 1.0 * graph.degree(v); })),
        effects((degrees - degrees.mean()) / n) {}

  double pair_variance() const { return density * (1 - density); }

  /// The share of the paths of length two that are present, less that of the pairs of disjoint edges. Its
  /// mean is exactly var(f), so it can be negative.
  double variance() const {
    return (n * (n + 1) * effects.square().sum() - (n - 1) * (n - 1) * pair_variance()) /
           ((n - 1) * (n - 2) * (n - 3));
  }

  /// How far the edges' noise alone moves 2 variance(): z standard errors, and one path for a small count.
  double margin(double z) const { return z * pair_variance() * std::sqrt(8 / n) / (n - 2) + 4 / (n * n * n); }

  double density_error() const {
    return std::sqrt((4 * (n - 2) * std::max(variance(), 0.0) + 2 * pair_variance()) / (n * (n - 1)));
  }

  double n;
  double density;
  ArrayXd degrees;
  ArrayXd effects;  ///< f at each vertex, with its noise.
};

/// A graphon of mean p lies in [0, 1], so tau^2 <= p (1 - p), and a fine pattern of zeros and ones reaches
/// that unseen. This takes the p nearest 1/2 that is plausible, if the sample may also lack a rare class.
double limit_for_any_graphon(const degree_spread& spread, double level) {
  const double rare_share = std::log(2 / (1 - level)) / spread.n;
  const double seen = std::min(spread.density, 1 - spread.density);
  const double room =
      std::hypot(detail::two_sided_z(level) * spread.density_error(), 2 * rare_share * (1 - seen));
  const double p = std::min(seen + room, 0.5);
  return std::sqrt(p * (1 - p));
}

/// The sum of squares of each row of the doubly centred matrix, whose entries are Y_ij - f_i - f_j.
ArrayXd row_squares(const simple_graph& graph, const degree_spread& spread) {
  const ArrayXd& f = spread.effects;
  const double p = spread.density;
  ArrayXd product(f.size());
  detail::centred(graph, p).multiply({f.data(), graph.vertex_count()},
                                     {product.data(), graph.vertex_count()});
  return spread.degrees * (1 - 2 * p) + (spread.n - 1) * p * p - spread.n * f.square() + f.square().sum() -
         2 * product;
}

/// The weights 1 / (1 - t x), summing to 1, that move the mean of x furthest in the direction of z while
/// twice their empirical log likelihood falls by z^2. Unlike z standard errors, they follow the skew of x.
VectorXd tilted_weights(const ArrayXd& x, double z) {
  const ArrayXd gaps = z * (x - x.mean());
  const auto weights = [&](double t) -> ArrayXd {
    const ArrayXd w = 1 / (1 - t * gaps);
    return w / w.mean();
  };
  const auto n = static_cast<double>(x.size());
  if (gaps.maxCoeff() <= 1e-9 * std::abs(z * x.mean())) return weights(0) / n;
  std::uintmax_t steps = 100;
  const auto [t, beyond] = boost::math::tools::toms748_solve(
      [&](double at) { return -2 * weights(at).log().sum() - z * z; }, 0.0, (1 - 1e-12) / gaps.maxCoeff(),
      boost::math::tools::eps_tolerance<double>(30), steps);
  return weights(std::midpoint(t, beyond)) / n;
}

/// Tau from the degrees and from eigenpairs of the doubly centred matrix, of which `seen` are beyond `edge`.
class decomposition {
 public:
  decomposition(const simple_graph& graph, const degree_spread& spread, const detail::eigenpairs& pairs,
                Index seen, double edge)
      : spread_(spread), pairs_(pairs), seen_(seen), edge_(edge), weights_(pairs.vectors.cwiseAbs2()) {
    const VectorXd signal = pairs.values.head(seen);
    const ArrayXd explained = weights_.leftCols(seen) * signal.cwiseAbs2();
    const ArrayXd diagonal = weights_.leftCols(seen) * signal + 2 * spread.effects.matrix();
    const double freedom = spread.n / std::max(spread.n - 2 * static_cast<double>(seen), 1.0);
    const ArrayXd row_noise = freedom * (row_squares(graph, spread) - explained - diagonal.square()).max(0);
    noise_ = weights_.transpose() * row_noise.matrix();
  }

  double estimate() const { return root(tau_squared((moved(0) > edge_).select(components(0), 0))); }

  /// It leaves out the components that noise could have carried over the edge.
  double lower(double z) const {
    const ArrayXd sure = (moved(-z) > edge_).cast<double>();
    return limit(sure * components(0), sure * components(-z), -z);
  }

  /// It adds the next `hidden` components, each as large as it could be.
  double upper(double z, Index hidden) const {
    ArrayXd high = components(z);
    high.tail(std::max<Index>(high.size() - seen_ - hidden, 0)) = 0;
    return limit((moved(0) > edge_).select(components(0), high), high, z);
  }

 private:
  /// The size of each eigenvalue, moved by z standard errors for the sampling of the edges.
  ArrayXd moved(double z) const {
    return (pairs_.values.array().abs() + z * (2 * noise_ / (spread_.n - 1)).sqrt()).max(0);
  }

  /// The sizes that moved(z) would have without the noise, which at variance s moves x to x + s / x.
  ArrayXd components(double z) const {
    return moved(z).binaryExpr(2 * noise_.sqrt(), &detail::debiased_spike);
  }

  VectorXd signed_as_seen(const ArrayXd& sizes) const { return pairs_.values.array().sign() * sizes; }

  /// The second term gives back what the matrix's empty diagonal takes from its eigenvalues.
  double tau_squared(const ArrayXd& sizes) const {
    const double squares = sizes.square().sum() + (weights_ * signed_as_seen(sizes)).squaredNorm();
    return 2 * spread_.variance() + squares / ((spread_.n - 1) * (spread_.n - 2));
  }

  /// How tau^2 changes if the vertices are weighted as another sample of them plausibly is. The fitted matrix
  /// is B L B' for the basis B = (1, f, eigenvectors), and a vertex's influence is its row's mean square.
  double change_by_vertices(const ArrayXd& sizes, double z) const {
    MatrixXd basis(weights_.rows(), 2 + sizes.size());
    basis << VectorXd::Ones(basis.rows()), spread_.effects.matrix(), pairs_.vectors;
    MatrixXd core = MatrixXd::Zero(basis.cols(), basis.cols());
    core(0, 1) = core(1, 0) = 1;
    core.diagonal().tail(sizes.size()) = signed_as_seen(sizes);
    const auto variance = [&](const VectorXd& weights) {
      const MatrixXd gram = basis.transpose() * weights.asDiagonal() * basis;
      const MatrixXd half = core * gram;
      return half.cwiseProduct(half.transpose()).sum() - std::pow(gram.col(0).dot(half.col(0)), 2);
    };
    const MatrixXd rows = basis * core;
    const ArrayXd influence = (rows * (basis.transpose() * basis)).cwiseProduct(rows).rowwise().sum();
    return variance(tilted_weights(influence, z)) - variance(VectorXd::Constant(basis.rows(), 1 / spread_.n));
  }

  /// The vertices' spread holds the edges' noise too, but too little of it where tau is near 0 or a component
  /// near the edge. So the limit is the further of those that the vertices and the edges give.
  double limit(const ArrayXd& sizes, const ArrayXd& moved_sizes, double z) const {
    const double by_components =
        (moved_sizes.square() - sizes.square()).matrix().norm() / (spread_.n * spread_.n);
    const double by_edges = std::hypot(spread_.margin(std::abs(z)), by_components);
    return root(tau_squared(sizes) +
                std::copysign(std::max(std::abs(change_by_vertices(sizes, z)), by_edges), z));
  }

  const degree_spread& spread_;
  const detail::eigenpairs& pairs_;
  Index seen_;
  double edge_;
  MatrixXd weights_;  // the squares of the eigenvectors' entries
  ArrayXd noise_;     // the variance that each eigenpair has met
};

/// Where the spectrum of pure noise ends if a pair's variance is r_i r_j / sum(r): by Dyson's equation, at
/// the least z = w sqrt(sum(r / (w - r)) / sum(r)) over w > max(r). Equal r give 2 sqrt(r); hubs give less
/// than the noise edge 2 sqrt(max(r)), which is a bound for every pattern of variances. The last factor is
/// for the largest eigenvalue's own variation.
double likely_edge(const ArrayXd& r) {
  const auto z = [&](double w) { return w * std::sqrt((r / (w - r)).sum() / r.sum()); };
  return boost::math::tools::brent_find_minima(z, r.maxCoeff() * (1 + 1e-9), 2 * r.maxCoeff(), 20).second *
         (1 + 2 * std::pow(static_cast<double>(r.size()), -2.0 / 3));
}

/// The eigenpairs above the noise edge and, to test an assumption, one more than it allows under the edge.
/// Sets what the result says of them.
detail::eigenpairs survey(const simple_graph& graph, const degree_spread& spread, const tau_options& settings,
                          tau_estimate& result) {
  const ArrayXd variances = spread.degrees * (1 - spread.degrees / (spread.n - 1));
  result.noise_edge = 2 * std::sqrt(variances.maxCoeff());
  const std::size_t extra = settings.hidden ? *settings.hidden + 1 : 0;
  if (settings.on_progress) settings.on_progress({"eigenvalues", 0});
  detail::eigenpairs pairs =
      detail::eigenpairs_above(detail::doubly_centred(graph),
                               {.threshold = result.noise_edge,
                                .extra = extra,
                                .tolerance = detail::eigenpair_tolerance(graph.vertex_count())},
                               {settings.stop, {}});
  if (settings.on_progress) settings.on_progress({"eigenvalues", 1});
  result.components = static_cast<std::size_t>((pairs.values.array().abs() > result.noise_edge).count());
  result.more_hidden = extra > 0 && pairs.size() == result.components + extra &&
                       std::abs(pairs.values.tail<1>()[0]) > likely_edge(variances);
  return pairs;
}

std::string assumption(const tau_estimate& result) {
  if (!result.hidden) {
    return "The estimate and the lower limit count only the variation that the graph shows. A pattern too "
           "fine to show can make tau larger, so the upper limit is the one that holds for every graphon of "
           "this density. A closer one needs an assumption: how many components are hidden under the noise.";
  }
  if (!result.more_hidden) {
    return fmt::format(
        "The upper limit assumes that at most {} of the graphon's components lie under the noise edge, and "
        "that the graph lacks no rare kind of vertex. The graph cannot confirm either.",
        *result.hidden);
  }
  return fmt::format(
      "The graph does not fit the assumption of at most {} components under the noise edge: it shows more, "
      "as sparse graphs and graphs with hubs often do. So read the estimate as a low one. The upper limit is "
      "only the one that holds for every graphon of this density. A block model fits such graphs.",
      *result.hidden);
}

}  // namespace

void validate(const tau_options& settings) {
  detail::require_proportion(settings.level, "level");
  if (settings.hidden) detail::require_within(*settings.hidden, 0, most_hidden, "hidden");
}

tau_estimate estimate_tau(const simple_graph& given, const tau_options& settings) {
  validate(settings);
  const detail::plain_input input("tau", given);
  const simple_graph& graph = input.graph;
  tau_estimate result{.upper = 0.5, .level = settings.level, .hidden = settings.hidden, .notes = input.notes};
  if (graph.vertex_count() < 4) {
    result.notes.emplace_back("A graph of under four vertices says nothing of tau.");
    return result;
  }
  const degree_spread spread(graph);
  result.upper = limit_for_any_graphon(spread, settings.level);
  if (spread.pair_variance() == 0) {
    result.notes.emplace_back(
        "The graph is empty or complete, so it shows no variation. The upper limit holds for every graphon.");
    return result;
  }

  const detail::eigenpairs pairs = survey(graph, spread, settings, result);
  const decomposition parts(graph, spread, pairs, static_cast<Index>(result.components), result.noise_edge);
  const double z = detail::two_sided_z(settings.level);
  // A small graph can suggest more than a graphon of its density has.
  result.estimate = std::min(parts.estimate(), std::sqrt(spread.pair_variance()));
  result.lower = std::clamp(parts.lower(z), 0.0, result.estimate);
  if (settings.hidden && !result.more_hidden)
    result.upper = std::min(result.upper, parts.upper(z, *settings.hidden));
  result.notes.push_back(assumption(result));
  return result;
}

}  // namespace edgeprob
