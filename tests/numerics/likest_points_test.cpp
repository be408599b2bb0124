#include "numerics/likest_points.hpp"

#include "support/random.hpp"

#include <edgeprob/errors.hpp>

#include <tbb/task_arena.h>
#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <map>
#include <vector>

using namespace edgeprob;
using namespace edgeprob::detail;

namespace {

using likest = std::vector<std::vector<std::pair<float, std::uint32_t>>>;

struct recipe {
  int numbers = 0;
  std::size_t categories = 0;
  int words = 0;
};

sparse_rows points_of(int count, recipe kind) {
  random_stream random(3);
  sparse_rows points(count, 2000);
  for (int p = 0; p < count; ++p) {
    std::map<int, float> entries;
    for (int axis = 0; axis < kind.numbers; ++axis)
      entries[axis] = static_cast<float>(random.uniform() - 0.5);
    if (kind.categories > 0) entries[100 + static_cast<int>(random.below(kind.categories))] = 1;
    for (int word = 0; word < kind.words; ++word)
      entries[1000 + static_cast<int>(random.below(1000))] += 0.5F;
    points.startVec(p);
    for (const auto& [axis, value] : entries) points.insertBack(p, axis) = value;
  }
  points.finalize();
  for (int p = 0; p < count; ++p) points.row(p) /= points.row(p).norm();
  return points;
}

likest found_in(const sparse_rows& points, std::size_t first, std::size_t most_exact,
                const monitor& run = {}) {
  likest found(points.rows());
  find_likest(points, {first, found.size()}, {.count = 10, .most_exact = most_exact}, run,
              [&](std::size_t p, std::span<const like_point> others) {
                for (const auto [other, likeness] : others) found[p].emplace_back(likeness, other);
              });
  return found;
}

/// The share of the ten highest cosines of some points that were found.
double recall(const sparse_rows& points, int first, const likest& found) {
  double hits = 0, wanted = 0;
  for (int p = first; p < points.rows(); p += 23) {
    Eigen::VectorXf cosines = points * Eigen::VectorXf(points.row(p).transpose());
    cosines.head(first).setZero();
    cosines[p] = 0;
    std::vector<float> highest(10);
    std::partial_sort_copy(cosines.begin(), cosines.end(), highest.begin(), highest.end(), std::greater());
    wanted += static_cast<double>(std::ranges::count_if(highest, [](float cosine) { return cosine > 0; }));
    for (const auto& [likeness, other] : found[p]) {
      BOOST_TEST_REQUIRE(std::abs(likeness - cosines[other]) < 1e-5);
      BOOST_TEST_REQUIRE(std::ranges::count(found[p], std::pair(likeness, other)) == 1);
      hits += likeness > highest.back() - 1e-5 ? 1 : 0;
    }
  }
  return hits / wanted;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(likest_points)

BOOST_AUTO_TEST_CASE(few_points_are_searched_exactly) {
  for (const recipe kind : {recipe{3}, {20}, {0, 3}, {0, 200}, {2, 5, 2}, {0, 0, 3}}) {
    const sparse_rows points = points_of(500, kind);
    BOOST_TEST(recall(points, 50, found_in(points, 50, 500)) == 1);
  }
}

BOOST_AUTO_TEST_CASE(rare_axes_are_searched_exactly) {
  const sparse_rows points = points_of(3000, {.words = 4});
  BOOST_TEST(recall(points, 50, found_in(points, 50, 0)) == 1);
}

BOOST_AUTO_TEST_CASE(an_index_misses_few_and_the_same_on_any_threads) {
  for (const recipe kind : {recipe{16}, {3, 20}, {3, 0, 2}, {63, 2}}) {
    const sparse_rows points = points_of(2300, kind);
    const likest found = tbb::task_arena(3).execute([&] { return found_in(points, 50, 0); });
    BOOST_TEST(recall(points, 50, found) > 0.9);
    if (kind.numbers == 3)
      BOOST_TEST((found == tbb::task_arena(1).execute([&] { return found_in(points, 50, 0); })));
  }
}

BOOST_AUTO_TEST_CASE(equal_points_need_no_index) {
  const sparse_rows points = points_of(50'000, {.categories = 3});
  const monitor run({}, [](const progress& now) { BOOST_TEST_REQUIRE(now.stage == "like vertices"); });
  const likest found = found_in(points, 0, 3, run);
  BOOST_TEST(
      std::ranges::all_of(found, [](const auto& own) { return own.size() == 10 && own.back().first == 1; }));
}

BOOST_AUTO_TEST_CASE(the_index_reports_its_progress_and_stops) {
  std::stop_source stop;
  int reports = 0;
  const monitor run(stop.get_token(), [&](const progress& /*now*/) {
    if (++reports == 3) stop.request_stop();
  });
  BOOST_CHECK_THROW(found_in(points_of(2300, {3}), 0, 0, run), cancelled);
  BOOST_TEST(reports == 3);
}

BOOST_AUTO_TEST_SUITE_END()
