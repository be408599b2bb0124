#include "report/colour_scale.hpp"
#include "report/gridded_fit.hpp"
#include "report/report_command.hpp"

#include <edgeprob/errors.hpp>
#include <edgeprob/report.hpp>
#include <edgeprob/sampling.hpp>

#include <png.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <cmath>

using namespace edgeprob;
using namespace edgeprob::detail;

namespace {

network sampled(std::size_t vertices) {
  const auto two_classes = [](double x, double y) { return (x < 0.4) == (y < 0.4) ? 0.6 : 0.1; };
  return numbered_network(sample_graph(two_classes, vertices).graph);
}

bool same_links(const std::vector<ranked_link<>>& a, const std::vector<ranked_link<>>& b) {
  return std::ranges::equal(a, b, [](const ranked_link<>& x, const ranked_link<>& y) {
    return x.source == y.source && x.target == y.target && x.probability == y.probability &&
           x.lower == y.lower && x.upper == y.upper;
  });
}

/// CIE L*, which owes nothing to Oklab.
double lightness(const rgb& colour) {
  const auto linear = [](double byte) { return std::pow((byte / 255 + 0.055) / 1.055, 2.4); };
  return 116 *
             std::cbrt(0.2126 * linear(colour[0]) + 0.7152 * linear(colour[1]) + 0.0722 * linear(colour[2])) -
         16;
}

}  // namespace

BOOST_AUTO_TEST_CASE(the_streamed_fit_is_the_fit_of_all_pairs) {
  const simple_graph graph = sampled(70).graph;
  const vertex_order<> order = order_vertices(graph);
  for (const method how : {method::blended, method::loo}) {
    for (const interval_kind interval : {interval_kind::calibrated, interval_kind::none}) {
      const options settings{.interval = interval, .level = 0.9, .diagnostics = true};
      const gridded_fit streamed =
          fit_on_grid(graph, order, {.links = 25, .max_cells = 18, .method = how, .estimator = settings});
      const estimates whole = estimate(graph, how, settings);
      const graphon_grid grid = grid_graphon(whole, order, 18);
      BOOST_CHECK(streamed.grid.probability == grid.probability);
      BOOST_CHECK(streamed.grid.lower == grid.lower && streamed.grid.upper == grid.upper);
      BOOST_CHECK(same_links(streamed.missing, whole.missing_links(25)));
      BOOST_CHECK(same_links(streamed.spurious, whole.spurious_links(25)));
      BOOST_TEST(streamed.summary.tuning->neighbours == whole.summary().tuning->neighbours);
      BOOST_TEST(streamed.summary.held_out->squared_error == whole.summary().held_out->squared_error);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_page_is_the_same_on_any_threads) {
  const network net = sampled(150);
  const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, 4);
  const auto on = [&](int threads) {
    return tbb::task_arena(threads).execute([&] { return html_report(net, {.max_cells = 10}); });
  };
  BOOST_CHECK(on(1) == on(4));
}

BOOST_AUTO_TEST_CASE(text_never_becomes_markup) {
  network net = sampled(12);
  const std::string plain = html_report(net);
  net.names[0] = "</script><!--{{LICENSE}}";
  const std::string page = html_report(net, {.title = "<i>\xff", .command = "<b>"});
  BOOST_TEST(std::ranges::count(page, '<') == std::ranges::count(plain, '<'));
  BOOST_CHECK(page.find(R"(\u003c/script>\u003c!--{{LICENSE}})") != std::string::npos);
  BOOST_CHECK(plain.find("{{") == std::string::npos);
  BOOST_CHECK(plain.find("Permission is hereby granted") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(wrong_reports_are_refused) {
  network net = sampled(12);
  BOOST_CHECK_THROW(html_report(net, {.max_cells = 0}), std::invalid_argument);
  BOOST_CHECK_THROW(html_report(net, {.method = method::loo, .estimator = {.one_sided = true}}),
                    std::invalid_argument);
  BOOST_CHECK_THROW(html_report(numbered_network(simple_graph(2, {}))), graph_error);
  std::stop_source stop;
  stop.request_stop();
  BOOST_CHECK_THROW(html_report(net, {.estimator = {.stop = stop.get_token()}}), cancelled);
  net.names.pop_back();
  BOOST_CHECK_THROW(html_report(net), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(the_command_is_quoted_and_names_no_folder) {
  BOOST_TEST(report_command("/data/a.csv", {}, {.title = "a.csv"}) == "edgeprob report a.csv -o report.html");
  BOOST_TEST(report_command("x/it's.txt", {.header = false, .separator = ';'},
                            {.title = "$A", .estimator = {.neighbours = 7, .level = 0.9}}) ==
             R"(edgeprob report 'it'\''s.txt' --header no --separator ';' --neighbors 7 --level 0.9 )"
             R"(--title '$A' -o report.html)");
}

BOOST_AUTO_TEST_CASE(palettes_darken_evenly) {
  for (const palette& colours : {probability_palette(), width_palette()}) {
    const double mean_step = (lightness(colours.front()) - lightness(colours.back())) / 15;
    for (std::size_t k = 17; k < colours.size(); k += 17) {
      const double step = lightness(colours[k - 17]) - lightness(colours[k]);
      BOOST_TEST(std::abs(step / mean_step - 1) < 0.35);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_scale_covers_its_values_and_spaces_its_ticks) {
  for (float greatest = 1; greatest > 1e-7F; greatest *= 0.83F) {
    for (const std::size_t zeros : {0, 30, 3000}) {
      std::vector<float> values(zeros);
      values.insert(values.end(), {NAN, greatest});
      const colour_scale scale = scale_for(values);
      BOOST_TEST((scale.top >= greatest && scale.top <= std::max(2 * greatest, 2e-5F)));
      BOOST_TEST((zeros == 0 || scale.root > 1));
      BOOST_TEST((scale.ticks.size() >= 4 && scale.ticks.front() == 0 && scale.ticks.back() == scale.top));
      for (std::size_t i = 1; i < scale.ticks.size(); ++i)
        BOOST_TEST(scale.position(scale.ticks[i]) - scale.position(scale.ticks[i - 1]) > 0.15);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_picture_shows_each_cell_in_its_colour) {
  graphon_grid grid{.vertices = 4, .cell_size = 2, .cells = 2, .probability = {1, 0.2F, 0.2F, 0.6F}};
  const std::string bytes = png_picture(grid, std::vector<class_run>{{0, 0, 2}, {1, 2, 2}});
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  BOOST_REQUIRE(png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()));
  std::vector<rgb> pixels(PNG_IMAGE_SIZE(image) / sizeof(rgb));
  BOOST_REQUIRE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr));
  const palette colours = probability_palette();
  BOOST_CHECK(pixels[300 * image.width + 300] == colours[255]);
  BOOST_CHECK(pixels[300 * image.width + 800] == colours[51]);
  BOOST_CHECK(pixels[800 * image.width + 800] == colours[153]);

  BOOST_CHECK_THROW(png_picture(grid, std::vector<class_run>{{0, 2, 3}}), std::invalid_argument);
  grid.probability.pop_back();
  BOOST_CHECK_THROW(png_picture(grid), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(the_streamed_picture_is_that_of_the_grid) {
  const simple_graph graph = sampled(40).graph;
  const vertex_order<> order = order_vertices(graph);
  BOOST_CHECK(png_picture(graph, method::usvt) ==
              png_picture(grid_graphon(estimate(graph, method::usvt), order), order.classes));
}
