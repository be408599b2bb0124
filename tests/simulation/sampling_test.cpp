#include "io/model_files.hpp"
#include "simulation/example_matrices.hpp"

#include <edgeprob/errors.hpp>
#include <edgeprob/sampling.hpp>

#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <random>

using namespace edgeprob;

namespace {

bool same_edges(const simple_graph& a, const simple_graph& b) {
  for (std::size_t v = 0; v < a.vertex_count(); ++v) {
    if (!std::equal(a.row(v).begin(), a.row(v).end(), b.row(v).begin())) return false;
  }
  return true;
}

struct scratch_file {
  std::filesystem::path path = std::filesystem::temp_directory_path() /
                               ("edgeprob-" + std::to_string(std::random_device()()) + ".csv");

  ~scratch_file() { std::filesystem::remove(path); }

  block_matrix matrix_from(std::string_view text, bool probabilities = true) const {
    std::ofstream(path, std::ios::binary) << text;
    return detail::read_block_matrix(path, probabilities, {});
  }
};

}  // namespace

BOOST_AUTO_TEST_SUITE(sampling)

BOOST_AUTO_TEST_CASE(edges_are_drawn_with_their_true_probabilities) {
  constexpr std::size_t n = 150;
  for (const named_graphon& entry : named_graphons()) {
    const graphon_sample sample = sample_graph(entry.probability, n, {.seed = 4});
    const std::vector<float> truth = sample.truth_matrix();
    // Each vertex's degree, standardised, and whether the matrix is the graphon's.
    double squares = 0;
    bool matches = true;
    for (std::size_t u = 0; u < n; ++u) {
      double mean = 0;
      double variance = 0;
      for (std::size_t v = 0; v < n; ++v) {
        const double p = u == v ? 0 : entry.probability(sample.positions[u], sample.positions[v]);
        matches = matches && std::abs(truth[u * n + v] - p) < 1e-7;
        mean += p;
        variance += p * (1 - p);
      }
      squares += std::pow(static_cast<double>(sample.graph.degree(u)) - mean, 2) / variance;
    }
    BOOST_TEST(matches, entry.name);
    BOOST_TEST(std::abs(squares / n - 1) < 0.4, entry.name);
  }
}

BOOST_AUTO_TEST_CASE(a_graph_depends_on_the_seed_alone) {
  const block_graphon model = k_class_model(detail::five_class_base(), 0.2);
  const auto draw = [&] { return sample_graph(model, 300, {.seed = 1}).graph; };
  const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 4);
  BOOST_TEST(same_edges(tbb::task_arena(1).execute(draw), tbb::task_arena(4).execute(draw)));
  BOOST_TEST(same_edges(draw(), sample_graph(std::cref(model), 300, {.seed = 1}).graph));  // the general path
  BOOST_TEST(!same_edges(draw(), sample_graph(model, 300, {.seed = 2}).graph));
}

BOOST_AUTO_TEST_CASE(given_labels_fix_the_design) {
  const block_graphon model = two_class_model(0.5, 0.5, 0.9);
  const std::vector<int> labels = {0, 1, 1, 0, 1};
  const simple_graph graph = sample_graph(model, 5, {.positions = model.positions_of(labels)}).graph;
  const std::vector<vertex_pair> within = {{0, 3}, {1, 2}, {1, 4}, {2, 4}};
  BOOST_TEST(same_edges(graph, {5, within}));
}

BOOST_AUTO_TEST_CASE(the_papers_models_have_their_matrices_and_tau, *boost::unit_test::tolerance(1e-12)) {
  const block_matrix split = k_class_model(detail::five_class_base(), 0.05).matrix();
  BOOST_TEST(split[0] == (std::vector{0.55, 0.45, 0.4, 0.1, 0.7}), boost::test_tools::per_element());
  BOOST_TEST(split[4] == (std::vector{0.7, 0.7, 0.1, 0.4, 0.2}), boost::test_tools::per_element());
  BOOST_TEST(two_class_model(-0.2, 0.3).tau() == 0.2);
  BOOST_TEST(mirror_model({{2, 1}, {1, 0}}, 0.1).tau() == 0.1 * std::sqrt(1.5));
  BOOST_TEST(polynomial_model(1)(0, 1) == 0.75);
  const graphon planted = model_named("planted", {.theta = 0.3, .classes = 4});
  BOOST_TEST(planted(0.1, 0.24) == 0.8);
  BOOST_TEST(planted(0.1, 0.26) == 0.5);
}

BOOST_AUTO_TEST_CASE(what_is_no_graphon_is_refused) {
  using std::invalid_argument;
  BOOST_CHECK_THROW(sample_graph([](double u, double v) { return u + v; }, 50), invalid_argument);
  BOOST_CHECK_THROW(sample_graph([](double u, double) { return u; }, 50), invalid_argument);
  BOOST_CHECK_THROW(sample_graph([](double, double) { return std::nan(""); }, 50), invalid_argument);
  BOOST_CHECK_THROW(sample_graph({}, 50), invalid_argument);
  BOOST_CHECK_THROW(sample_graph(polynomial_model(1), 3, {.positions = {0.5}}), invalid_argument);
  BOOST_CHECK_THROW(sample_graph(polynomial_model(1), max_vertices + 1), limit_error);
  BOOST_CHECK_THROW(two_class_model(0.11, 0.1), invalid_argument);
  BOOST_CHECK_THROW(mirror_model({{2}}, 0.3), invalid_argument);
  BOOST_CHECK_THROW(block_graphon({{0.5, 0.1}, {0.2, 0.5}}), invalid_argument);
  BOOST_CHECK_THROW(model_named("two-class"), invalid_argument);
  BOOST_CHECK_THROW(model_named("smooth", {.theta = 0.1}), invalid_argument);
  BOOST_CHECK_THROW(model_named("smoth"), invalid_argument);
}

BOOST_FIXTURE_TEST_CASE(a_matrix_is_read_as_people_save_it, scratch_file) {
  const block_matrix expected = {{0.5, 0.1}, {0.1, 1}};
  for (const std::string_view text :
       {"0.5,0.1\n0.1,1\n", "# classes\n5e-01 1e-01\n\n1e-01   1", "\uFEFF0,5;0,1\r\n0,1;1\r\n",
        "a\tb\n.5\t.1\n.1\t1\n", ",0,1\n0,0.5,0.1\n1,0.1,1.0\n", "0,1\n0.5,0.1\n0.1,1.0\n",
        "\"\",\"V1\",\"V2\"\n\"1\",0.5,0.1\n\"2\",0.1,1\n", "\"V1\" \"V2\"\n\"1\" 0.5 0.1\n\"2\" 0.1 1\n",
        "class,a,b\na,0.5,0.1\nb,0.1,1\n", "a 0.5 0.1\nb 0.1 1\n", "0.5, 0.1,\n0.1, 1,\n"}) {
    BOOST_TEST_CONTEXT(text) BOOST_TEST((matrix_from(text) == expected));
  }
  BOOST_TEST((matrix_from("0,1\n1,0\n") == block_matrix{{0, 1}, {1, 0}}));
  BOOST_TEST((matrix_from("0.3\n") == block_matrix{{0.3}}));
  BOOST_TEST((matrix_from("1 -2\n-2 1\n", false) == block_matrix{{1, -2}, {-2, 1}}));
  for (const std::string_view text : {"", "0.5,0.1\n0.4,1\n", "0.5,2\n2,1\n", "0.5,0.1\n0.1\n",
                                      "0.5,0.1\n0.1,x\n", "0.5,nan\nnan,1\n", "a,b\n"}) {
    BOOST_TEST_CONTEXT(text) BOOST_CHECK_THROW(matrix_from(text), file_error);
  }
}

BOOST_FIXTURE_TEST_CASE(the_truth_is_written_by_name, scratch_file) {
  const block_graphon model({{1, 0}, {0, 0.25}});
  output_file out(path);
  detail::write_truth(out, file_format::csv, sample_graph(model, 3, {.positions = {0.1, 0.9, 0.2}}), {});
  out.commit();
  std::string text;
  std::getline(std::ifstream(path), text, '\0');
  BOOST_TEST(text == "source,target,observed,truth\n0,1,0,0\n0,2,1,1\n1,2,0,0\n");
  BOOST_TEST(detail::truth_path_beside("a/g.1.graphml.gz") == "a/g.1.truth.csv.gz");
  BOOST_TEST(detail::truth_path_beside("g.npy") == "g.truth.npy");
}

BOOST_AUTO_TEST_SUITE_END()
