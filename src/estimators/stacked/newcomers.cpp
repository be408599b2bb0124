#include "estimators/stacked/newcomers.hpp"

#include <algorithm>
#include <utility>

namespace edgeprob::detail::stacking {
namespace {

/// With this many vertices of one edge, the learner has half the say.
constexpr float enough_leaves = 30;

}  // namespace

newcomers::newcomers(const simple_graph& graph, std::shared_ptr<const vertex_likeness> likeness)
    : likeness_(std::move(likeness)), say_(graph.vertex_count()), rates_(say_.size()) {
  const pair_domain& domain = graph.domain();
  const float ways = domain.is_directed() ? 1 : 0.5F;
  const float_column degrees = ways * (list_sizes(graph.lists()) + list_sizes(graph.lists_into())),
                     skipped = (list_sizes(domain.unobserved()) + list_sizes(domain.unobserved_into())) / 2;
  for (const index_range side : {row_side(graph).vertices, row_side(graph).partners}) {
    const auto own = rows_of(degrees, side);
    const float_column observed =
        1 - rows_of(skipped, side) / static_cast<float>(domain.partner_count(side.first));
    const float_column leaves = observed * static_cast<float>((own == 1).count());
    rows_of(say_, side) = (own == 0).select(0.99F * enough_leaves / (enough_leaves + leaves), 0);
    rows_of(rates_, side) = (1 + observed * own.mean()).inverse();  // Under an exponential prior.
  }
  for (Index v = 0; v < say_.size(); ++v)
    if (likeness_->points().row(v).nonZeros() == 0) say_[v] = 0;
  any_ = (say_ > 0).any();
}

void newcomers::revise(const pair_block& block, float_row& values) const {
  if (!any_) return;
  const std::vector<peer_vote> of_rows = likeness_->votes(block, true),
                               of_columns = likeness_->votes(block, false);
  block.for_each([&](Index at, Index i, Index j) {
    if (say_[i] + say_[j] == 0) return;
    const float voted =
        say_[i] * rates_[i] * of_rows[at].shares().wide + say_[j] * rates_[j] * of_columns[at].shares().wide;
    values[at] += std::max(say_[i], say_[j]) * (voted / (say_[i] + say_[j]) - values[at]);
  });
}

}  // namespace edgeprob::detail::stacking
