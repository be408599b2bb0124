// The list of studies. To add one, write a function from study_options to study_table and name it here.

#include <edgeprob/studies.hpp>

#include "simulation/studies/block_study.hpp"
#include "simulation/studies/study_functions.hpp"
#include "support/checks.hpp"

#include <edgeprob/errors.hpp>
#include <edgeprob/names.hpp>
#include <edgeprob/simple_graph.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace edgeprob {
namespace {

constexpr int most_replicates = 1'000'000;

void validate(const study& chosen, const study_options& settings) {
  const std::pair<std::string_view, bool> given[] = {{"models", !settings.models.empty()},
                                                     {"n", !settings.n.empty()},
                                                     {"level", settings.level.has_value()},
                                                     {"methods", !settings.methods.empty()},
                                                     {"c", !settings.c.empty()},
                                                     {"theta", !settings.theta.empty()},
                                                     {"a0", settings.a0.has_value()},
                                                     {"balance", settings.balance.has_value()},
                                                     {"classes", settings.classes.has_value()},
                                                     {"matrix", !settings.matrix.empty()}};
  for (const auto& [name, is_given] : given) {
    if (is_given && std::count(chosen.reads.begin(), chosen.reads.end(), name) == 0) {
      throw std::invalid_argument(fmt::format("the study {} takes no {}", chosen.name, name));
    }
  }
  if (settings.level) detail::require_proportion(*settings.level, "level");
  if (settings.reps) detail::require_within(*settings.reps, 2, most_replicates, "reps");
  for (const int n : settings.n) detail::require_within(n, 3, max_dense_vertices, "n");
}

}  // namespace

std::span<const study> studies() {
  static const std::vector<study> all = {
      {"table2", "Aalipur & Kilby's Table 2, beside ours", {}, detail::table2_study},
      {"row-risk", "The row-wise risk against n", {"models", "n"}, detail::row_risk_study},
      {"normality",
       "The noise's distance from normality against h",
       {"models", "n"},
       detail::normality_study},
      {"oracle", "The tuned risk against the best of the grid", {"models", "n"}, detail::oracle_study},
      {"coverage",
       "The coverage and width of each interval",
       {"models", "n", "level", "methods"},
       detail::coverage_study},
      {"accuracy", "The error of each method", {"models", "n", "methods"}, detail::accuracy_study},
      {"risk",
       "The risk curves of Castillo & Orbanz's models",
       {"models", "n", "level", "c", "theta", "a0", "balance", "classes", "matrix"},
       detail::risk_study},
      {"functionals", "Verify the estimators of theta and tau", {}, detail::functionals_study},
      {"blocks", "Verify the block models on planted classes", {}, detail::block_study},
  };
  return all;
}

study_table run_study(std::string_view name, const study_options& settings) {
  std::vector<std::string_view> names;
  for (const study& listed : studies()) names.push_back(listed.name);
  const study& chosen = studies()[detail::position_of(name, names, "the study")];
  validate(chosen, settings);
  study_table table = chosen.run(settings);
  table.seed = settings.seed;
  return table;
}

}  // namespace edgeprob
