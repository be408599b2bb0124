#include "numerics/walk_sums.hpp"

#include "numerics/float_products.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

namespace edgeprob::detail {
namespace {

float coefficient(const chebyshev_series& series, std::size_t k) { return k < series.size() ? series[k] : 0; }

}  // namespace

// 1 / (z - x) = 4 r / (1 - r^2) (1/2 + r T_1(x) + r^2 T_2(x) + ...), with z = (r + 1 / r) / 2.
std::pair<chebyshev_series, chebyshev_series> resolvent_series(std::complex<double> ratio,
                                                               std::size_t degree) {
  std::pair<chebyshev_series, chebyshev_series> parts;
  std::complex<double> term = 4.0 * ratio / (1.0 - ratio * ratio);
  for (std::size_t k = 0; k <= degree; ++k, term *= ratio) {
    const double share = k == 0 ? 0.5 : 1;
    parts.first.push_back(static_cast<float>(share * term.real()));
    parts.second.push_back(static_cast<float>(share * term.imag()));
  }
  return parts;
}

walk_sums::walk_sums(simple_graph graph, std::vector<chebyshev_series> series)
    : graph_(std::move(graph)),
      series_(std::move(series)),
      inverse_degrees_(list_sizes(graph_.lists()).max(1.0F).inverse()),
      doubled_(2 * inverse_degrees_) {
  for (const chebyshev_series& each : series_) terms_ = std::max(terms_, each.size());
}

template <class See>
void walk_sums::recur(std::span<const vertex_id> sources, std::span<buffer<float>> sums,
                      const See& see) const {
  // The terms take turns in two arrays. In a bipartite graph each is 0 outside one side.
  const std::size_t size = graph_.vertex_count() * product_lanes;
  std::array terms{buffer<float>(size), buffer<float>(size)};
  const graph_side rows = row_side(graph_),
                   side = rows.vertices.contains(sources[0]) ? rows : rows.opposite();
  const auto set = [&](std::size_t k, std::size_t at, float value) {
    terms[k][at] = value;
    for (std::size_t f = 0; f < sums.size(); ++f) sums[f][at] += coefficient(series_[f], k) * value;
  };
  for (std::size_t lane = 0; lane < sources.size(); ++lane) {
    const float own = inverse_degrees_[sources[lane]];
    set(0, sources[lane] * product_lanes + lane, own);
    for (const vertex_id v : graph_.neighbours(sources[lane]))
      set(1, v * product_lanes + lane, own * inverse_degrees_[v]);
  }
  see(0, terms[0]);

  std::vector<weighted_sum> wanted;
  for (std::size_t k = 2; k < terms_; ++k) {
    wanted.clear();
    for (std::size_t f = 0; f < sums.size(); ++f)
      if (const float weight = coefficient(series_[f], k); weight != 0)
        wanted.push_back({weight, sums[f].data()});
    const bool only_sources = sums.empty() && k + 1 == terms_;
    const index_range reached = only_sources ? index_range{sources.front(), sources.back() + 1}
                                : k % 2 == 0 ? side.vertices
                                             : side.partners;
    recur_over_neighbours(graph_.lists(), reached, doubled_.data(), terms[(k + 1) % 2].data(),
                          terms[k % 2].data(), wanted);
    see(k, terms[k % 2]);
  }
}

std::vector<buffer<float>> walk_sums::rows(std::span<const vertex_id> sources) const {
  std::vector<buffer<float>> sums(series_.size());
  for (buffer<float>& sum : sums) sum = buffer<float>(graph_.vertex_count() * product_lanes);
  recur(sources, sums, [](auto&&...) {});
  return sums;
}

float_matrix walk_sums::diagonals(const monitor& run) const {
  float_matrix values = float_matrix::Zero(inverse_degrees_.size(), std::ssize(series_));
  const std::size_t split = graph_.domain().first_column();
  for (const index_range side : {index_range{0, split}, {split, graph_.vertex_count()}}) {
    run.for_ranges("walks", side.size(), product_lanes, [&](index_range part) {
      std::vector<vertex_id> sources(part.size());
      std::iota(sources.begin(), sources.end(), static_cast<vertex_id>(side.first + part.first));
      recur(sources, {}, [&](std::size_t k, const buffer<float>& term) {
        for (std::size_t lane = 0; lane < sources.size(); ++lane) {
          for (Index f = 0; f < values.cols(); ++f)
            values(sources[lane], f) +=
                coefficient(series_[f], k) * term[sources[lane] * product_lanes + lane];
        }
      });
    });
  }
  return values;
}

}  // namespace edgeprob::detail
