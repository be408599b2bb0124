#pragma once

#include <edgeprob/progress.hpp>

#include <cstdint>
#include <optional>
#include <stop_token>
#include <variant>
#include <vector>

namespace edgeprob {

/// The estimators; docs/methods.md helps to choose.
enum class method { blended, loo, classical, usvt, spectral, refined, stacked, blocks };

/// Rules for the neighbourhood size h.
enum class size_rule {
  cv,       ///< The one size of least held-out error over all pairs.
  cv_rows,  ///< A size for each vertex and fold of the pairs, chosen without that fold.
  paper,    ///< floor(1.5 sqrt(n ln n)), at most n - 2.
};

enum class interval_kind {
  calibrated,  ///< Allows for bias as well as noise.
  bousquet,    ///< Aalipur & Kilby (3.7); leave-one-out only.
  normal,      ///< Aalipur & Kilby (3.9); leave-one-out only.
  none,
};

enum class block_kind { degree_corrected, plain };

/// The options of every estimator. Each estimator reads those that concern it.
struct options {
  std::variant<size_rule, int> neighbours = size_rule::cv;  ///< A rule, or h itself in 1..n-2.
  std::vector<int> grid = {};                               ///< The sizes to try; empty for the default.
  int folds = 2;                                            ///< For size_rule::cv_rows.
  double trim = 0.95;                                       ///< The quantile tau of the trimming threshold.
  bool one_sided = false;                                   ///< Leave-one-out without symmetrising.

  std::optional<double> threshold = {};  ///< For usvt: the least size of an eigenvalue that is kept.

  std::optional<int> classes = {};  ///< For blocks; chosen from the data when absent.
  block_kind model = block_kind::degree_corrected;

  interval_kind interval = interval_kind::calibrated;
  double level = 0.95;
  double c_bias = 0.1;  ///< The bias cushion of interval_kind::normal.

  bool diagnostics = false;  ///< Also compute the diagnostic quantities and the held-out summary.
  std::uint64_t seed = 0;

  std::stop_token stop = {};
  progress_callback on_progress = {};
};

}  // namespace edgeprob
