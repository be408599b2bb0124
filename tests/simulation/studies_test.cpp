#include "simulation/studies/replicates.hpp"

#include <edgeprob/errors.hpp>
#include <edgeprob/graphons.hpp>
#include <edgeprob/studies.hpp>

#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <cmath>

using namespace edgeprob;

namespace {

/// Runs a study, and checks that its rows and its plot fit its columns.
study_table checked(std::string_view name, const study_options& settings) {
  study_table table = run_study(name, settings);
  BOOST_TEST_REQUIRE(!table.rows.empty());
  for (const auto& row : table.rows) BOOST_TEST(row.size() == table.columns.size());
  std::vector<std::string> plotted = table.plot.y;
  plotted.insert(plotted.end(), table.plot.series.begin(), table.plot.series.end());
  plotted.insert(plotted.end(), {table.plot.x, table.plot.error});
  for (const std::string& column : plotted) {
    BOOST_TEST((column.empty() || std::count(table.columns.begin(), table.columns.end(), column) == 1),
               column);
  }
  return table;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(simulation_studies)

BOOST_AUTO_TEST_CASE(a_table_prints_as_text_csv_and_json) {
  const study_table table{.title = "Title",
                          .columns = {"name", "n", "value"},
                          .rows = {{"a, \"b\"", std::int64_t{10}, 0.123456}, {"c", std::int64_t{2}, {}}},
                          .notes = {"A note."}};
  BOOST_TEST(to_text(table) ==
             "Title\n\nname     n   value\na, \"b\"  10  0.1235\nc        2       -\n\nA note.\n");
  BOOST_TEST(to_csv(table) == "name,n,value\n\"a, \"\"b\"\"\",10,0.123456\nc,2,\n");
  BOOST_TEST(to_json(table).find("\"n\": 2,\n      \"value\": null") != std::string::npos);
  BOOST_TEST(std::isnan(table.number(1, "value")));
  BOOST_CHECK_THROW(table.at(0, "other"), std::out_of_range);
}

BOOST_AUTO_TEST_CASE(a_figure_outside_its_range_fails_the_verification) {
  const auto verdict = [](double mean, std::optional<int> reps) {
    detail::verification table("", {.reps = reps});
    table.check("case", "figure", {mean, 0.01, 25}, {.low = 0.95}, 100);
    return std::move(table).finish().verified.value();
  };
  BOOST_TEST(verdict(0.95, {}));
  BOOST_TEST(!verdict(0.94, {}));
  BOOST_TEST(verdict(0.94, 25));
  BOOST_TEST(!verdict(0.92, 25));
  BOOST_TEST(!verdict(detail::no_figure, {}));
}

BOOST_AUTO_TEST_CASE(a_quick_share_of_the_functionals_figures_holds) {
  const study_table table = checked("functionals", {.reps = 12});
  BOOST_TEST(table.verified.value(), to_text(table));
}

BOOST_AUTO_TEST_CASE(table_2_is_reproduced) {
  const study_table table = checked("table2", {.reps = 4});
  BOOST_TEST(table.rows.size() == 30U);
  for (std::size_t row = 0; row < 12; ++row) {  // smooth and block, whose rows and graphs differ little
    const double ratio = table.number(row, "ours") / table.number(row, "paper");
    BOOST_TEST(std::abs(ratio - 1) < (row % 6 < 2 ? 0.4 : 0.025), "row " << row);
  }
}

BOOST_AUTO_TEST_CASE(the_row_wise_risk_falls_with_n) {
  const study_table table = checked("row-risk", {.models = {"smooth"}, .n = {80, 320}, .reps = 3});
  BOOST_TEST(table.number(1, "mean_row") < 0.6 * table.number(0, "mean_row"));
  BOOST_TEST(table.number(1, "worst_over_rate") < 1.2 * table.number(0, "worst_over_rate"));
}

BOOST_AUTO_TEST_CASE(the_distance_from_normality_is_exact_and_within_its_bound) {
  const study_table table = checked("normality", {.models = {"flat", "wiggly"}, .n = {70}, .reps = 2});
  // One edge of probability 0.3: the law jumps to 0.7 at -0.3 / sqrt(0.21).
  BOOST_CHECK_CLOSE(table.number(0, "distance"), 0.7 - std::erfc(0.3 / std::sqrt(0.42)) / 2, 1e-9);
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    BOOST_TEST(table.number(row, "distance") < table.number(row, "berry_esseen"));
    BOOST_TEST(table.number(row, "distance_times_root_h") < 0.55);
  }
}

BOOST_AUTO_TEST_CASE(tuning_is_near_the_best_of_the_grid) {
  const study_table table = checked("oracle", {.models = {"block"}, .n = {120}, .reps = 3});
  BOOST_TEST((table.number(0, "ratio") >= 1 && table.number(0, "ratio") < 1.3));
  BOOST_TEST(table.number(1, "worst_excess") < table.number(1, "slack"));
  BOOST_TEST(table.number(1, "best_by_row") <= table.number(1, "best_of_grid"));
}

BOOST_AUTO_TEST_CASE(coverage_and_width_follow_the_level) {
  const study_table high = checked("coverage", {.models = {"wiggly"}, .n = {120}, .reps = 2});
  const study_table low = checked("coverage", {.models = {"wiggly"}, .n = {120}, .reps = 2, .level = 0.5});
  for (std::size_t row = 0; row < 3; ++row) {
    BOOST_TEST(low.number(row, "coverage") < high.number(row, "coverage"));
    BOOST_TEST(low.number(row, "width") < high.number(row, "width"));
  }
  BOOST_TEST(high.number(0, "coverage") > 0.9);
  BOOST_TEST((low.number(0, "coverage") > 0.4 && low.number(0, "coverage") < 0.8));
}

BOOST_AUTO_TEST_CASE(accuracy_is_the_error_over_the_pairs) {
  const study_table table = checked(
      "accuracy", {.models = {"flat"}, .n = {100}, .reps = 4, .methods = {method::loo, method::usvt}});
  // Keeping one eigenvector fits n numbers, each to the variance 0.21 / n, and a pair has two of them.
  BOOST_CHECK_CLOSE(table.number(1, "mse"), 2 * 0.21 / 100, 25);
  BOOST_TEST(table.number(0, "over_best") == 1);
  BOOST_TEST(table.number(1, "over_best") == table.number(1, "mse") / table.number(0, "mse"));
}

BOOST_AUTO_TEST_CASE(two_class_risk_peaks_above_the_lower_bound) {
  const study_table table = checked("risk", {.n = {20}, .reps = 24, .c = {0.5, 2}});
  BOOST_CHECK_SMALL(table.number(0, "lower_bound") - 0.04213, 1e-5);
  BOOST_TEST(table.number(0, "scaled_mse") > table.number(0, "lower_bound"));
  BOOST_TEST(table.number(2, "scaled_mse") < table.number(0, "lower_bound"));
  BOOST_TEST(table.number(0, "coverage") > 0.8);
  BOOST_TEST(table.number(2, "detection") == 1);
  BOOST_TEST(table.number(2, "width") < table.number(0, "width"));
}

BOOST_AUTO_TEST_CASE(every_model_has_a_risk_curve) {
  for (const std::string_view model : names_of<model_family>) {
    const study_table table =
        checked("risk", {.models = {std::string(model)}, .n = {320}, .reps = 3, .c = {2}});
    BOOST_TEST(std::abs(table.number(0, "bias")) < 0.2 * table.number(0, "target"), model);
  }
}

BOOST_AUTO_TEST_CASE(a_row_depends_on_the_seed_alone) {
  const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 4);
  const auto last_row = [](int threads, std::vector<int> sizes, std::uint64_t seed) {
    const study_options settings{.models = {"band"}, .n = std::move(sizes), .reps = 6, .seed = seed};
    return tbb::task_arena(threads).execute([&] { return run_study("row-risk", settings).rows.back(); });
  };
  BOOST_TEST((last_row(1, {50}, 1) == last_row(4, {3, 50}, 1)));
  BOOST_TEST((last_row(1, {50}, 1) != last_row(1, {50}, 2)));
}

BOOST_AUTO_TEST_CASE(wrong_options_are_refused) {
  using std::invalid_argument;
  BOOST_CHECK_THROW(run_study("table3"), invalid_argument);
  BOOST_CHECK_THROW(run_study("table2", {.n = {100}}), invalid_argument);
  BOOST_CHECK_THROW(run_study("coverage", {.models = {"smoth"}}), invalid_argument);
  BOOST_CHECK_THROW(run_study("coverage", {.n = {2}}), invalid_argument);
  BOOST_CHECK_THROW(run_study("coverage", {.reps = 0}), invalid_argument);
  BOOST_CHECK_THROW(run_study("risk", {.n = {16}, .c = {0, 2.1}}), invalid_argument);
  BOOST_CHECK_THROW(run_study("risk", {.c = {0}, .theta = {0}}), invalid_argument);
  std::stop_source source;
  source.request_stop();
  for (const study& each : studies())
    BOOST_CHECK_THROW(run_study(each.name, {.stop = source.get_token()}), cancelled);
}

BOOST_AUTO_TEST_SUITE_END()
