#include "estimators/stacked/model_sum.hpp"

#include <utility>

namespace edgeprob::detail::stacking {

model_sum::model_sum(simple_graph graph, const pair_folds& folds, std::vector<fold_fits> fits,
                     float_matrix weights, std::uint64_t seed, const monitor& run)
    : graph_(std::move(graph)), folds_(folds), fits_(std::move(fits)), weights_(std::move(weights)) {
  candidate_set wanted;
  for (std::size_t c = 0; c < candidate_count; ++c) wanted[c] = weights_.col(static_cast<Index>(c)).sum() > 0;
  for (fold_fits& fold : fits_) {
    for (std::size_t c = 0; c < candidate_count; ++c)
      if (!wanted[c]) fold[c].reset();
  }
  const std::size_t done = fits_.size();
  fits_.resize(wanted.any() ? folds.count() : done);
  run.for_each("models", fits_.size() - done, [&](std::size_t later) {
    fits_[done + later] = fit_candidates(graph_, folds, done + later, wanted, seed, run.quiet());
  });
}

float_matrix model_sum::evaluate(const pair_block& block) const {
  std::vector<std::vector<Index>> edges(folds_.count());
  block.for_each_in(graph_.lists(), [&](Index at, std::size_t i, std::size_t j) {
    edges[folds_.fold_of(i, j)].push_back(at);
  });

  const auto size = static_cast<Index>(block.size());
  float_matrix mean = float_matrix::Zero(weights_.rows(), size), held_out = mean;
  for (std::size_t fold = 0; fold < fits_.size(); ++fold) {
    for (Index c = 0; c < std::ssize(fits_[fold]); ++c) {
      if (!fits_[fold][c]) continue;
      const buffer<float> values = fits_[fold][c]->evaluate(block);
      for (Index row = 0; row < weights_.rows(); ++row) {
        mean.row(row) +=
            weights_(row, c) / static_cast<float>(fits_.size()) * float_row::Map(values.data(), size);
        for (const Index at : edges[fold]) held_out(row, at) += weights_(row, c) * values[at];
      }
    }
  }
  for (const std::vector<Index>& own : edges)
    for (const Index at : own) mean.col(at) = held_out.col(at);
  return mean;
}

}  // namespace edgeprob::detail::stacking
