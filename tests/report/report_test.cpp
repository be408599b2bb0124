#include "report/colour_scale.hpp"
#include "report/page_commands.hpp"
#include "report/page_vertices.hpp"
#include "shaped_graphs.hpp"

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

struct picture {
  explicit picture(const std::string& bytes) {
    image.version = PNG_IMAGE_VERSION;
    BOOST_REQUIRE(png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()));
    pixels.resize(PNG_IMAGE_SIZE(image) / sizeof(rgb));
    BOOST_REQUIRE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr));
  }

  rgb at(std::size_t x, std::size_t y) const { return pixels.at(y * image.width + x); }

  png_image image{};
  std::vector<rgb> pixels;
};

}  // namespace

BOOST_AUTO_TEST_CASE(the_streamed_fit_is_the_fit_of_all_pairs) {
  const simple_graph graph = sampled(70).graph;
  const vertex_order<> order = order_vertices(graph);
  for (const method how : {method::blended, method::loo}) {
    for (const interval_kind interval : {interval_kind::calibrated, interval_kind::none}) {
      const options settings{.interval = interval, .level = 0.9, .diagnostics = true};
      const report_fit streamed =
          fit_for_report(graph, {.links = 25, .max_cells = 18, .method = how, .estimator = settings});
      const estimates whole = estimate(graph, how, settings);
      const graphon_grid grid = grid_graphon(whole, order, 18);
      BOOST_CHECK(streamed.grid.probability == grid.probability);
      BOOST_CHECK(streamed.grid.lower == grid.lower && streamed.grid.upper == grid.upper);
      BOOST_CHECK(same_links(bounded(streamed.held, streamed.found.missing, {}), whole.missing_links(25)));
      BOOST_CHECK(same_links(bounded(streamed.held, streamed.found.spurious, {}), whole.spurious_links(25)));
      BOOST_TEST(streamed.summary.tuning->neighbours == whole.summary().tuning->neighbours);
      BOOST_TEST(streamed.summary.held_out->squared_error == whole.summary().held_out->squared_error);
    }
  }
}

BOOST_AUTO_TEST_CASE(every_vertex_has_the_links_that_it_would_get_alone) {
  std::vector<std::pair<simple_graph, method>> cases = {{sampled(40).graph, method::loo}};  // with many ties
  for (const auto& example : testing::rings_of_every_shape(40))
    cases.emplace_back(example.graph, method::spectral);
  cases.emplace_back(cases[3].first, method::loo);
  for (const auto& [graph, how] : cases) {
    const report_fit fit = fit_for_report(graph, {.links = 1, .method = how});
    const estimates whole = estimate(graph, how);
    if (how == method::loo) BOOST_CHECK(grid_graphon(whole, fit.order)(0.1, 0.9) == fit.grid(0.1, 0.9));
    for (vertex_id v = 0; v < graph.vertex_count(); ++v) {
      BOOST_CHECK(same_links(bounded(fit.held, fit.found.missing_at.of(v), {}), whole.missing_links(20, v)));
      BOOST_CHECK(
          same_links(bounded(fit.held, fit.found.spurious_at.of(v), {}), whole.spurious_links(20, v)));
    }
  }
}

BOOST_AUTO_TEST_CASE(the_grid_gives_an_edge_the_probability_that_ranks_it) {
  const simple_graph graph = sampled(30).graph;
  const report_fit fit = fit_for_report(graph, {.method = method::spectral});
  const auto position = [&](vertex_id v) {
    return std::ranges::find(fit.order.vertices, v) - fit.order.vertices.begin();
  };
  BOOST_TEST(fit.found.spurious.size() == graph.edge_count());
  for (const ranked_link<>& edge : bounded(fit.held, fit.found.spurious, {})) {
    const auto at = 30 * position(edge.source) + position(edge.target);
    BOOST_CHECK_SMALL(fit.grid.probability[at] - edge.probability, 1e-6);
    BOOST_CHECK_SMALL(fit.grid.lower[at] - edge.lower, 1e-6);
    BOOST_CHECK_SMALL(fit.grid.upper[at] - edge.upper, 1e-6);
  }
}

BOOST_AUTO_TEST_CASE(the_vertices_keep_to_their_room) {
  network net = sampled(200);
  for (std::string& name : net.names) name += std::string(40, '"');
  const report_fit fit = fit_for_report(net.graph, {.links = 1, .method = method::loo});
  std::size_t named = 0;
  for (const std::size_t room : {5'000, 20'000, 100'000, 1'000'000}) {
    const json page = vertices_json(fit, net.names, 1, room);
    BOOST_TEST(page.dump().size() < room + 600);
    BOOST_TEST(page["names"].size() >= named);
    named = page["names"].size();
    if (room == 5'000) BOOST_TEST((named > 20 && named < 100 && page["edges"].is_null()));
    if (room == 1'000'000) BOOST_TEST((named == 200 && page["edges"].is_string()));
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
  BOOST_CHECK_THROW(html_report(net, {.recall = 0}), std::invalid_argument);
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
  const pair_domain plain = pair_domain::undirected(9);
  BOOST_TEST(report_command("/data/a.csv", {}, plain, {.title = "a.csv"}) ==
             "edgeprob report a.csv -o report.html");
  BOOST_TEST(
      report_command("x/it's.txt", {.header = false, .separator = ';', .unobserved = "x/no.txt"}, plain,
                     {.title = "$A", .estimator = {.neighbours = 7, .level = 0.9}}) ==
      R"(edgeprob report 'it'\''s.txt' --header no --separator ';' --unobserved no.txt --neighbors 7 --level 0.9 )"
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
  const picture image(png_picture(grid, std::vector<class_run>{{0, 0, 2}, {1, 2, 2}}));
  const palette colours = probability_palette();
  BOOST_CHECK(image.at(300, 300) == colours[255]);
  BOOST_CHECK(image.at(800, 300) == colours[51]);
  BOOST_CHECK(image.at(800, 800) == colours[153]);

  BOOST_CHECK_THROW(png_picture(grid, std::vector<class_run>{{0, 2, 3}}), std::invalid_argument);
  grid.probability.pop_back();
  BOOST_CHECK_THROW(png_picture(grid), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(the_picture_of_two_sides_is_oblong_and_hatches_unobserved_cells) {
  const picture two_cells(png_picture({.vertices = 1,
                                       .cell_size = 1,
                                       .cells = 1,
                                       .probability = {1, 0.2F},
                                       .unobserved = {0, 1},
                                       .second_side = grid_axis{2, 1, 2}}));
  BOOST_TEST(two_cells.image.width > 1.5 * two_cells.image.height);
  const auto plain = [&](std::size_t left, const rgb& colour) {
    int count = 0;
    for (std::size_t x = left; x < left + 60; ++x) count += static_cast<int>(two_cells.at(x, 300) == colour);
    return count;
  };
  BOOST_TEST(plain(300, probability_palette()[255]) == 60);
  BOOST_TEST(plain(800, probability_palette()[51]) == 40);
}

BOOST_AUTO_TEST_CASE(the_streamed_picture_is_that_of_the_grid) {
  for (const auto& example : testing::rings_of_every_shape(40)) {
    const vertex_order<> order = order_vertices(example.graph);
    BOOST_CHECK(png_picture(example.graph, method::spectral) ==
                png_picture(grid_graphon(estimate(example.graph, method::spectral), order), order.classes));
  }
}
