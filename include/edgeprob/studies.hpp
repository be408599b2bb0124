#pragma once

// Simulation studies, by name. See docs/simulation.md.

#include <edgeprob/options.hpp>
#include <edgeprob/progress.hpp>
#include <edgeprob/study_table.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

namespace edgeprob {

/// What is left empty takes the study's own default. A study refuses what it would not use.
struct study_options {
  std::vector<std::string> models = {};  ///< Named graphons; for `risk`, one of Castillo & Orbanz's models.
  std::vector<int> n = {};               ///< Numbers of vertices.
  std::optional<int> reps = {};          ///< Graphs for each row; in a verification, the most for a figure.
  std::optional<double> level = {};
  std::vector<method> methods = {};

  std::vector<double> c = {};      ///< For `risk`: separations on the scale where estimation is hardest,
  std::vector<double> theta = {};  ///< or the separations themselves. The next four are of model_options.
  std::optional<double> a0 = {};
  std::optional<double> balance = {};
  std::optional<int> classes = {};
  std::vector<std::vector<double>> matrix = {};

  std::uint64_t seed = 0;
  std::stop_token stop = {};
  progress_callback on_progress = {};
};

struct study {
  std::string_view name;
  std::string_view purpose;
  std::vector<std::string_view> reads;  ///< The options that it takes, besides reps and seed.
  study_table (*run)(const study_options&);
};

std::span<const study> studies();

/// Runs in the caller's tbb::task_arena; the table depends on the seed and not on the threads.
/// Throws std::invalid_argument, limit_error or cancelled.
study_table run_study(std::string_view name, const study_options& settings = {});

/// No estimator of the two-class model's theta, at a0 = 1/2 with equally likely classes, has a worst-case
/// mean squared error below this. It is the proof of Castillo & Orbanz's Theorem 1, evaluated exactly.
double two_class_lower_bound(std::size_t vertices);

}  // namespace edgeprob
