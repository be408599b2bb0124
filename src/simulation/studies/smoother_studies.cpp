// Studies that score fits against the truth of named graphons.

#include "estimators/smoothing/cross_validation.hpp"
#include "simulation/studies/study_functions.hpp"
#include "simulation/studies/trial.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace edgeprob::detail {
namespace {

using figures = replicator::figures;

/// The averages of what `score` returns, over graphs of one case.
std::vector<average> over_graphs(const graphon_case& subject, int reps, const study_options& settings,
                                 const std::function<figures(const trial&)>& score) {
  return replicator(settings).averages(
      subject.key(), reps, [&](std::uint64_t seed) { return score(trial(subject, seed, settings)); });
}

double mean_of(const std::vector<double>& values) { return average_of(values).mean; }

struct interval_recipe {
  method how;
  options settings;
};

std::vector<interval_recipe> interval_recipes(const study_options& settings, double level) {
  std::vector<interval_recipe> recipes;
  for (const method how : settings.methods.empty() ? std::vector{implied_method({})} : settings.methods) {
    recipes.push_back({how, {.level = level}});
  }
  for (const interval_kind kind : {interval_kind::bousquet, interval_kind::normal}) {
    recipes.push_back({method::loo, {.neighbours = size_rule::paper, .interval = kind, .level = level}});
  }
  return recipes;
}

/// For each rule: its error, the grid's least, the mean of each row's least, the worst row's excess, and the
/// slack.
figures against_the_grid(const trial& graph, std::span<const size_rule> rules) {
  const auto fit = [&](std::variant<size_rule, int> neighbours) {
    return graph.fit(method::loo,
                     {.neighbours = neighbours, .one_sided = true, .interval = interval_kind::none});
  };
  figures scores;
  double best = std::numeric_limits<double>::infinity();
  std::vector<double> row_best;
  for (const size_rule rule : rules) {
    const estimates tuned = fit(rule);
    const tuning& choice = tuned.summary().tuning.value();
    const std::vector<double> errors = graph.row_errors(tuned);
    if (row_best.empty()) {
      row_best.assign(errors.size(), best);
      for (const risk_point& point : choice.risk_curve) {
        const std::vector<double> fixed = graph.row_errors(fit(point.neighbours));
        best = std::min(best, mean_of(fixed));
        for (std::size_t i = 0; i < fixed.size(); ++i) row_best[i] = std::min(row_best[i], fixed[i]);
      }
    }
    double excess = -1;
    for (std::size_t i = 0; i < errors.size(); ++i) excess = std::max(excess, errors[i] - row_best[i]);
    scores.insert(scores.end(), {mean_of(errors), best, mean_of(row_best), excess,
                                 choice.oracle_slack.value_or(no_figure)});
  }
  return scores;
}

}  // namespace

study_table row_risk_study(const study_options& settings) {
  const int reps = settings.reps.value_or(20);
  study_table table{
      .title =
          fmt::format("The row-wise risk against n (Aalipur & Kilby, Theorem 3.3), over {} graphs", reps),
      .columns = {"graphon", "n", "h", "mean_row", "standard_error", "worst_row", "rate", "worst_over_rate"},
      .notes = {"A row's risk is the mean squared error of its one-sided leave-one-out estimates, at the "
                "paper's h. The theorem bounds the worst row's by a constant times the rate sqrt(ln n / n), "
                "so the last column should not grow with n. It assumes that every vertex has h others like "
                "it, which a class of fewer than h vertices breaks."},
      .plot = {.x = "n",
               .y = {"mean_row", "worst_row"},
               .error = "standard_error",
               .series = {"graphon"},
               .log_x = true,
               .log_y = true}};
  for (const graphon_case& subject : cases_of(settings, paper_graphons, {100, 200, 400, 800, 1600})) {
    const std::vector<average> risk = over_graphs(subject, reps, settings, [](const trial& graph) -> figures {
      const std::vector<double> errors = graph.row_errors(graph.fit(
          method::loo, {.neighbours = size_rule::paper, .one_sided = true, .interval = interval_kind::none}));
      return {mean_of(errors), *std::max_element(errors.begin(), errors.end())};
    });
    const auto n = static_cast<double>(subject.vertices);
    const double rate = std::sqrt(std::log(n) / n);
    table.rows.push_back({subject.name, whole_cell(subject.vertices),
                          whole_cell(paper_size(subject.vertices)), risk[0].mean, risk[0].error, risk[1].mean,
                          rate, risk[1].mean / rate});
  }
  return table;
}

study_table oracle_study(const study_options& settings) {
  const int reps = settings.reps.value_or(20);
  study_table table{
      .title = fmt::format(
          "The tuned risk against the best of the grid (Aalipur & Kilby, Theorem 4.2), over {} graphs", reps),
      .columns = {"graphon", "n", "rule", "tuned", "standard_error", "best_of_grid", "ratio", "best_by_row",
                  "worst_excess", "slack"},
      .notes = {"Risks are mean squared errors of the one-sided leave-one-out estimate against the truth. "
                "They differ from the prediction risk (4.2) by a term that h does not change. best_of_grid "
                "takes the best single h, and best_by_row each row's own, both knowing the truth.",
                "The theorem bounds each row's excess over its own best by the slack; worst_excess is the "
                "largest in a graph. It concerns cv-rows. The rule cv chooses one h, by the error of the "
                "symmetric estimate."},
      .plot = {.x = "n",
               .y = {"tuned", "best_of_grid"},
               .error = "standard_error",
               .series = {"graphon", "rule"},
               .log_x = true,
               .log_y = true}};
  static constexpr std::array rules = {size_rule::cv, size_rule::cv_rows};
  for (const graphon_case& subject : cases_of(settings, paper_graphons, {100, 200, 400})) {
    const std::vector<average> means = over_graphs(
        subject, reps, settings, [](const trial& graph) { return against_the_grid(graph, rules); });
    for (std::size_t r = 0; r < rules.size(); ++r) {
      const average* const own = &means[r * means.size() / rules.size()];
      table.rows.push_back({subject.name, whole_cell(subject.vertices), std::string(name_of(rules[r])),
                            own[0].mean, own[0].error, own[1].mean, real_cell(own[0].mean / own[1].mean),
                            own[2].mean, own[3].mean, real_cell(own[4].mean)});
    }
  }
  return table;
}

study_table coverage_study(const study_options& settings) {
  const int reps = settings.reps.value_or(10);
  const double level = settings.level.value_or(0.95);
  study_table table{
      .title = fmt::format("How often each interval holds the true probability at level {}, over {} graphs",
                           level, reps),
      .columns = {"graphon", "n", "interval", "method", "coverage", "standard_error", "on_edges", "width"},
      .notes = {"coverage is over all pairs, on_edges over the pairs that are edges, and width is the mean "
                "over all pairs. The calibrated interval has every option at its default; the paper's two "
                "have the paper's h."},
      .plot = {.x = "graphon",
               .y = {"coverage", "on_edges"},
               .error = "standard_error",
               .series = {"interval", "method", "n"}}};
  const std::vector<interval_recipe> recipes = interval_recipes(settings, level);
  for (const graphon_case& subject : cases_of(settings, named_graphons().size(), {200, 600})) {
    const std::vector<average> means = over_graphs(subject, reps, settings, [&](const trial& graph) {
      figures scores;
      for (const interval_recipe& recipe : recipes) {
        const interval_score score = graph.score_interval(graph.fit(recipe.how, recipe.settings));
        scores.insert(scores.end(), {score.coverage, score.edge_coverage, score.width});
      }
      return scores;
    });
    for (std::size_t r = 0; r < recipes.size(); ++r) {
      const average* const own = &means[3 * r];
      table.rows.push_back({subject.name, whole_cell(subject.vertices),
                            std::string(name_of(recipes[r].settings.interval)),
                            std::string(name_of(recipes[r].how)), own[0].mean, own[0].error,
                            real_cell(own[1].mean), own[2].mean});
    }
  }
  return table;
}

study_table accuracy_study(const study_options& settings) {
  const int reps = settings.reps.value_or(5);
  study_table table{
      .title = fmt::format("Each method's mean squared error against the true probabilities, over {} graphs",
                           reps),
      .columns = {"graphon", "n", "method", "mse", "standard_error", "over_best"},
      .notes =
          {"Every method has its default options, and sees the same graphs. over_best is its error over the "
           "least of any method on that graphon."},
      .plot = {
          .x = "graphon", .y = {"mse"}, .error = "standard_error", .series = {"method", "n"}, .log_y = true}};
  std::vector<method> methods = settings.methods;
  if (methods.empty()) {
    for (const std::string_view name : names_of<method>) methods.push_back(named<method>(name, "method"));
  }
  for (const graphon_case& subject : cases_of(settings, named_graphons().size(), {400})) {
    const auto n = static_cast<double>(subject.vertices);
    const std::vector<average> errors = over_graphs(subject, reps, settings, [&](const trial& graph) {
      figures scores;
      for (const method how : methods) {
        scores.push_back(mean_of(graph.row_errors(graph.fit(how, {.interval = interval_kind::none}))) * n /
                         (n - 1));
      }
      return scores;
    });
    double least = 1;
    for (const average& error : errors) least = std::min(least, error.mean);
    for (std::size_t m = 0; m < methods.size(); ++m) {
      table.rows.push_back({subject.name, whole_cell(subject.vertices), std::string(name_of(methods[m])),
                            errors[m].mean, errors[m].error, real_cell(errors[m].mean / least)});
    }
  }
  return table;
}

}  // namespace edgeprob::detail
