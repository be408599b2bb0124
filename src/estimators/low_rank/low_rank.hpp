#pragma once

// Estimates that keep a few components of the spectrum: usvt and spectral. See docs/spectral.md.

#include "estimators/surface.hpp"
#include "numerics/spectrum.hpp"

#include <optional>
#include <utility>

namespace edgeprob::detail {

/// A matrix of low rank, cut to [0, 1].
class low_rank_surface final : public surface {
 public:
  low_rank_surface(const pair_domain& domain, factored factors) : matrix_(domain, std::move(factors)) {}

  buffer<float> evaluate(const pair_block& block) const override;

 private:
  low_rank_matrix matrix_;
};

/// Universal singular value thresholding (Chatterjee 2015): the components of A whose size is at least
/// `threshold`. Unless given, that is 1.005 (sqrt(mean sum of a row) + sqrt(mean sum of a column)).
factored fit_usvt(const simple_graph& graph, std::optional<double> threshold = {}, const monitor& run = {});

/// The components of the regularised spectrum that stand above the noise; of a large graph, the first few.
factored fit_spectral(const simple_graph& graph, const monitor& run = {});

/// Nothing for a small graph, whose components are not known beforehand and are checked as they come.
std::size_t spectral_memory_needed(const simple_graph& graph);

/// Points that are as far apart as the rows of the matrix.
float_matrix row_points(const factored& matrix);

}  // namespace edgeprob::detail
