#pragma once

// All that a report finds out about a network.

#include "evaluation/link_ranking.hpp"

#include <edgeprob/block_structure.hpp>
#include <edgeprob/graphon_grid.hpp>
#include <edgeprob/report.hpp>

#include <vector>

namespace edgeprob::detail {

struct report_fit {
  simple_graph graph;   ///< As fitted.
  fit_summary summary;  ///< With the held-out scores.
  block_structure blocks;
  vertex_order<> order;
  graphon_grid grid;  ///< Without probabilities if the pairs are so many that only candidates were ranked.

  std::size_t links_of_each;  ///< Vertex, of each kind.
  bool has_chances;           ///< That differ from the probabilities.
  found_links found;
  collector held;  ///< The intervals of all the links found.
};

method method_of(const pair_domain& domain, const report_options& settings);

/// Each edge has the probability that it is ranked by, in the grid too. Throws as html_report() does.
report_fit fit_for_report(const simple_graph& graph, const report_options& settings);

/// The block model that goes with an estimator's options.
block_model_options block_options_of(const options& settings);

}  // namespace edgeprob::detail
