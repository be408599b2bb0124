#pragma once

#include "estimators/collector.hpp"
#include "evaluation/link_ranking.hpp"

#include <edgeprob/estimates.hpp>

#include <mutex>
#include <optional>
#include <vector>

namespace edgeprob {

struct estimates::storage {
  detail::collector held;
  fit_summary summary;
  options settings;                    ///< Without the stop token and the callback, which were for one call.
  std::optional<ranked_pairs> ranked;  ///< If only those were asked for.
  detail::found_links found;           ///< Those, in the order in which they are held.
  bool edges_only;

  mutable std::optional<std::vector<float>> held_out_edges = {};  ///< Made when they are first wanted.
  std::unique_ptr<std::mutex> fitting = std::make_unique<std::mutex>();
};

namespace detail {

/// Throws unless the request can be answered with those options.
void require_rankable(const simple_graph& graph, const options& settings, const ranked_pairs& request);

}  // namespace detail
}  // namespace edgeprob
