#include "numerics/spectrum.hpp"

#include "numerics/adjacency_product.hpp"
#include "numerics/degrees.hpp"
#include "numerics/eigenpairs.hpp"
#include "numerics/spikes.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>
#include <vector>

namespace edgeprob::detail {
namespace {

using Eigen::VectorXd;

/// A block of unobserved pairs that is filled in badly is itself a component, which then holds its own
/// filling in place. So components are let in from the largest down, no faster than the filling settles.
constexpr float lowering = 0.7F;
constexpr double settled_step = 0.02;
constexpr int most_rounds = 12;  ///< At each level, with Nesterov's momentum.
constexpr std::size_t most_filling_rank = 48;

/// Each round costs a spectrum. So where few of a large graph's pairs are unobserved, they keep the first
/// guess.
bool refines_filling(const simple_graph& graph) {
  const std::size_t unobserved = graph.domain().unobserved_count();
  return unobserved > 0 && graph.edge_count() > 0 &&
         (graph.vertex_count() <= max_dense_vertices || 1000 * unobserved > graph.pair_count());
}

float mean_over(const float_column& degrees, index_range vertices) {
  return std::max(rows_of(degrees, vertices).mean(), 1e-3F);
}

/// One side's part of where the spectrum of pure noise ends, if edges are drawn with q = min(1, d[i] d[j] /
/// sum of d): sqrt(max over i of the sum over j of q (1 - q) / (s[i]^2 s[j]^2)). Equal degrees give equal
/// terms.
double noise_radius(const graph_side& side, const float_column& degrees,
                    const float_column& partner_degrees) {
  const auto tally = [](const float_column& of, index_range vertices) {
    std::map<double, double> counts;
    for (const float degree : rows_of(of, vertices)) ++counts[std::round(degree)];
    return std::vector<std::pair<double, double>>(counts.begin(), counts.end());
  };
  const auto partners = tally(partner_degrees, side.partners);
  const double mean = mean_over(degrees, side.vertices),
               partner_mean = mean_over(partner_degrees, side.partners);
  const double total = mean * static_cast<double>(side.vertices.size());
  double largest = 0;
  for (const auto& own : tally(degrees, side.vertices)) {
    double sum = 0;
    for (const auto& [degree, count] : partners) {
      const double q = std::min(1.0, own.first * degree / total);
      sum += count * q * (1 - q) / (degree + partner_mean);
    }
    largest = std::max(largest, sum / (own.first + mean));
  }
  return std::sqrt(largest);
}

/// A[i, j] / (s[i] s[j]), with a value in place of each unobserved pair.
class scaled_matrix {
 public:
  scaled_matrix(const simple_graph& graph, const spectrum& scales)
      : rows_(row_side(graph)),
        by_rows_(graph),
        row_weights_(scales.row_scales.inverse().cast<double>()),
        column_weights_(scales.column_scales.inverse().cast<double>()),
        filling_(rows_.unobserved().size()),
        last_estimate_(filling_) {
    if (graph.domain().is_directed()) by_columns_.emplace(graph.reversed());
  }

  /// Moves the filling to the estimate, and on by `momentum` times the estimate's last step. Returns the size
  /// of that step over that of the estimate.
  double fill_in(const factored& estimate, float momentum = 0) {
    double moved = 0, size = 1e-12;
    float* last = last_estimate_.data();
    for_each_unobserved([&](float& value, Index i, Index j) {
      // The eigensolver needs a symmetric matrix to be so to the last bit.
      if (is_triangular(rows_.graph.domain()) && i < j) std::swap(i, j);
      const float now = std::clamp((estimate.left.row(i) * estimate.right.row(j)).sum(), 0.0F, 1.0F);
      const float step = now - std::exchange(*last++, now);
      value = std::clamp(now + momentum * step, 0.0F, 1.0F);
      moved += step * step;
      size += now * now;
    });
    return std::sqrt(moved / size);
  }

  /// Sets the values and the vectors. An asymmetric M goes by the eigenpairs of M' M.
  void decompose(threshold_options wanted, spectrum& out, const monitor& run) {
    const bool symmetric = rows_.graph.shape() == network_shape::undirected;
    const auto size = static_cast<Index>(rows_.partners.size());
    const auto multiply = [&](std::span<const double> x, std::span<double> y) {
      multiply_by_rows(x.data());
      if (!symmetric) multiply_by_columns();
      VectorXd::Map(y.data(), size) =
          image_.cwiseProduct(symmetric ? row_weights_ : column_weights_).tail(size);
    };
    wanted.threshold *= symmetric ? 1 : wanted.threshold;
    wanted.most = std::min(wanted.most, rows_.vertices.size());
    const eigenpairs pairs = eigenpairs_above({rows_.partners.size(), multiply}, wanted, run);

    out.values = pairs.values.cast<float>().transpose();
    out.right = float_matrix::Zero(row_weights_.size(), pairs.vectors.cols());
    out.right.bottomRows(size) = pairs.vectors.cast<float>();
    out.left = out.right;
    for (Index k = 0; !symmetric && k < pairs.vectors.cols(); ++k) {
      run.check();
      multiply_by_rows(pairs.vectors.col(k).data());
      const VectorXd image = image_.cwiseProduct(row_weights_);
      out.values[k] = static_cast<float>(image.norm());
      out.left.col(k) = (image / std::max(image.norm(), 1e-6)).cast<float>();
    }
  }

 private:
  template <class Visit>
  void for_each_unobserved(const Visit& visit) {
    float* value = filling_.data();
    for (std::size_t i = 0; !filling_.empty() && i < rows_.vertices.last; ++i)
      for (const Index j : rows_.unobserved()[i]) visit(*value++, static_cast<Index>(i), j);
  }

  void apply(const adjacency_product& product) {
    product({weighted_.data(), weighted_.data() + weighted_.size()},
            {image_.data(), image_.data() + image_.size()});
  }

  /// Sets image_ to M x, but for the rows' weights. x has an entry for each column.
  void multiply_by_rows(const double* x) {
    const auto size = static_cast<Index>(rows_.partners.size());
    weighted_.head(weighted_.size() - size).setZero();
    weighted_.tail(size) = VectorXd::Map(x, size).cwiseProduct(column_weights_.tail(size));
    apply(by_rows_);
    for_each_unobserved([&](double value, Index i, Index j) { image_[i] += value * weighted_[j]; });
  }

  /// Goes on to M' M x, but for the columns' weights.
  void multiply_by_columns() {
    weighted_ = image_.cwiseProduct(row_weights_).cwiseProduct(row_weights_);
    apply(by_columns_ ? *by_columns_ : by_rows_);
    for_each_unobserved([&](double value, Index i, Index j) { image_[j] += value * weighted_[i]; });
  }

  graph_side rows_;
  adjacency_product by_rows_;
  std::optional<adjacency_product> by_columns_;
  VectorXd row_weights_;
  VectorXd column_weights_;
  std::vector<float> filling_;
  std::vector<float> last_estimate_;
  VectorXd weighted_ = VectorXd(row_weights_.size());
  VectorXd image_ = VectorXd(row_weights_.size());
};

float_matrix joined(network_shape shape, const float_matrix& of_rows, const float_matrix& of_columns) {
  if (shape == network_shape::undirected) return of_rows;
  if (shape == network_shape::bipartite) return of_rows + of_columns;
  float_matrix both(of_rows.rows(), 2 * of_rows.cols());
  both << of_rows, of_columns;
  return both;
}

}  // namespace

spectrum::spectrum(const simple_graph& graph, const spectrum_options& settings, const monitor& run)
    : shape(graph.shape()) {
  const graph_side rows = row_side(graph);
  const expected_degrees degrees(graph);
  const float power = settings.regularised ? 0.5F : 0;
  row_scales = (degrees.out + mean_over(degrees.out, rows.vertices)).pow(power);
  column_scales = (degrees.in + mean_over(degrees.in, rows.partners)).pow(power);
  mean_square = 2 *
                (neighbour_sums(rows.edges(), rows.vertices, column_scales.square().inverse()).col(0) /
                 row_scales.square())
                    .sum() /
                static_cast<float>(rows.vertices.size() + rows.partners.size());
  const double least_size = settings.threshold ? *settings.threshold
                                               : noise_radius(rows, degrees.out, degrees.in) +
                                                     noise_radius(rows.opposite(), degrees.in, degrees.out);
  threshold = static_cast<float>(least_size);

  scaled_matrix matrix(graph, *this);
  const auto find = [&](const threshold_options& wanted) {
    matrix.decompose(wanted, *this, run);
    signal = (values.abs() >= static_cast<float>(wanted.threshold)).count();
    if (!settings.threshold) signal = std::max<Index>(signal, 1);
  };
  if (graph.edge_count() > 0) matrix.fill_in({degrees.out / degrees.out.sum(), degrees.in});
  if (refines_filling(graph)) {
    find({.least = 2, .most = 2, .tolerance = 1e-2});
    float edge = std::abs(values[values.size() - 1]);
    do {
      edge = lowering * edge > std::max(threshold, 1e-3F) ? lowering * edge : threshold;
      for (int round = 0; round < most_rounds; ++round) {
        find({.threshold = edge, .least = 1, .most = most_filling_rank, .tolerance = 1e-2});
        if (matrix.fill_in(rebuilt(shrunk(edge)), static_cast<float>(round) / static_cast<float>(round + 3)) <
            settled_step)
          break;
      }
    } while (edge != threshold);
  }
  find({.threshold = least_size,
        .least = settings.least,
        .most = settings.most,
        .tolerance = settings.tolerance});
  // Below the edge the first value may have no gap to the next, as on a long path, and converges slowly.
  if (values.size() < signal)
    find({.threshold = least_size, .least = 1, .most = 1, .tolerance = std::max(settings.tolerance, 1e-4)});
}

std::size_t spectrum::bytes(const simple_graph& graph, std::size_t components) {
  const std::size_t n = graph.vertex_count();
  if (refines_filling(graph)) components = std::max(components, most_filling_rank);
  return eigenpairs_bytes(n, std::min(n, components)) + 6 * n * sizeof(double) +
         2 * graph.domain().unobserved().size() * sizeof(float);
}

factored spectrum::rebuilt(const float_row& filtered) const {
  return {(left.leftCols(filtered.size()).colwise() * row_scales).rowwise() * filtered,
          right.leftCols(filtered.size()).colwise() * column_scales};
}

float_row spectrum::shrunk(float edge) const {
  float_row kept = values.head(signal);
  for (Index k = 1; k < signal; ++k)
    kept[k] = std::copysign(static_cast<float>(shrunk_spike(std::abs(kept[k]), edge)), kept[k]);
  return kept;
}

float_matrix spectrum::coordinates(Index rank) const {
  rank = std::min(rank, values.size());
  return joined(shape, left.leftCols(rank), right.leftCols(rank));
}

float_matrix spectrum::positions(Index rank) const {
  const float_row sizes = values.head(std::min(rank, values.size()));
  const factored factors = rebuilt(sizes);
  return joined(shape, factors.left, factors.right.rowwise() * sizes);
}

}  // namespace edgeprob::detail
