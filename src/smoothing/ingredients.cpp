#include "smoothing/ingredients.hpp"

namespace edgeprob::detail {

const neighbourhoods& ingredients::engine() {
  if (!engine_)
    engine_.emplace(graph_, candidate_sizes(graph_.vertex_count(), settings_).back(), access_, run_);
  return *engine_;
}

const tuned_sizes& ingredients::sizes() {
  if (!sizes_) sizes_ = choose_sizes(engine(), settings_);
  return *sizes_;
}

const smoothed& ingredients::leave_one_out() {
  if (!leave_one_out_) {
    leave_one_out_ =
        smooth_leaving_out(engine(), sizes().choice, settings_.interval == interval_kind::calibrated);
    if (access_ == neighbourhoods::access::by_tiles) engine_.reset();
  }
  return *leave_one_out_;
}

}  // namespace edgeprob::detail
