#include "estimators/smoothing/smoother.hpp"

#include "estimators/smoothing/leave_one_out.hpp"

namespace edgeprob::detail {

std::size_t smoother::tuning_bytes(const simple_graph& graph, const options& settings) {
  const std::vector<int> sizes = candidate_sizes(graph, settings);
  return neighbourhoods::bytes(graph, sizes.back(), {tuning_pass(sizes.size())});
}

std::size_t smoother::bytes(const simple_graph& graph, const options& settings, std::size_t beside,
                            bool keep_engine) {
  const std::vector<int> sizes = candidate_sizes(graph, settings);
  const std::size_t making =
      neighbourhoods::bytes(graph, sizes.back(), {tuning_pass(sizes.size()), smoothing_pass(sizes.size())});
  const std::size_t kept =
      keep_engine ? neighbourhoods::bytes(graph, sizes.back(), {{.sizes = sizes.size()}}) : 0;
  return std::max(making, graph.pair_count() * sizeof(float) + kept + beside);
}

const neighbourhoods& smoother::engine() {
  if (!engine_) engine_.emplace(graph_, candidate_sizes(graph_, settings_).back(), run_);
  return *engine_;
}

const tuned_sizes& smoother::sizes() {
  if (!sizes_) {
    const auto uses = [&](size_rule rule) {
      return settings_.neighbours == decltype(options::neighbours)(rule);
    };
    sizes_ = uses(size_rule::cv)        ? choose_pooled_size(engine(), candidate_sizes(graph_, settings_))
             : uses(size_rule::cv_rows) ? choose_sizes_by_rows(graph_, settings_, run_)
                                        : fixed_size(graph_, settings_);
  }
  return *sizes_;
}

const std::shared_ptr<const surface>& smoother::leave_one_out() {
  if (!leave_one_out_) {
    const size_choice& choice = sizes().choice;  // first, as it may run engines of its own
    leave_one_out_ = smooth_leaving_out(engine(), choice);
    if (!keep_engine_) engine_.reset();
  }
  return leave_one_out_;
}

std::shared_ptr<const surface> smoother::classical() {
  const size_choice& choice = sizes().choice;
  return smooth_classically(engine(), choice);
}

}  // namespace edgeprob::detail
