#pragma once

// What a fit says about itself.

#include <edgeprob/options.hpp>
#include <edgeprob/simple_graph.hpp>

#include <optional>
#include <vector>

namespace edgeprob {

struct risk_point {
  int neighbours;
  double risk;  ///< The mean of (A - estimate)^2 over the pairs.
};

/// How the neighbourhood size h was chosen.
struct tuning {
  std::optional<size_rule> rule;       ///< Absent where the caller gave h.
  int neighbours = 0;                  ///< The size used; under cv_rows, the median of the vertices'.
  std::vector<int> vertex_neighbours;  ///< Each vertex's size; under cv_rows, the median of its folds'.
  std::vector<risk_point> risk_curve;  ///< Empty unless cross-validated.
  std::optional<double> oracle_slack;  ///< The last term of Aalipur & Kilby (4.4); cv_rows only.
};

/// Aalipur & Kilby (2.3). It changes no estimate, and shows which vertices have no close neighbours.
struct trimming {
  double threshold = 0;          ///< The tau-quantile of `distance`.
  std::vector<double> distance;  ///< From each vertex to its h-th nearest, on the paper's scale of 1/n.
};

struct fit_summary {
  edgeprob::method method = method::blended;
  interval_kind interval = interval_kind::none;
  double level = 0;
  bool one_sided = false;
  folding folded = {};
  std::optional<edgeprob::tuning> tuning = {};      ///< Wherever neighbourhoods were used.
  std::optional<edgeprob::trimming> trimming = {};  ///< With the diagnostics of loo and blended.
};

}  // namespace edgeprob
