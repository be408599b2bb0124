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
#include <map>
#include <random>

using namespace edgeprob;

namespace {

bool same_edges(const simple_graph& a, const simple_graph& b) { return a.edges() == b.edges(); }

struct scratch_file {
  std::filesystem::path path = std::filesystem::temp_directory_path() /
                               ("edgeprob-" + std::to_string(std::random_device()()) + ".csv");

  ~scratch_file() { std::filesystem::remove(path); }

  block_matrix matrix_from(std::string_view text, detail::matrix_rules rules = {}) const {
    std::ofstream(path, std::ios::binary) << text;
    return detail::read_block_matrix(path, rules, {});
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

BOOST_AUTO_TEST_CASE(each_shape_draws_its_own_pairs) {
  const block_graphon skew({{0.1, 0.9}, {0.3, 0.6}}, {1, 2});
  const block_graphon wide({{0.1, 0.9, 0.5}, {0.7, 0.2, 0}}, {}, {1, 2, 1});
  for (const auto& [model, settings] :
       {std::pair(skew, sampling_options{.shape = network_shape::directed}),
        std::pair(wide, sampling_options{.shape = network_shape::bipartite, .first_side = 70})}) {
    const graphon_sample sample = sample_graph(model, 200, settings);
    const pair_domain& domain = sample.graph.domain();
    BOOST_TEST(same_edges(sample.graph, sample_graph(std::cref(model), 200, settings).graph));
    const std::vector<float> truth = sample.truth_matrix();
    BOOST_REQUIRE(truth.size() == (domain.is_directed() ? 200U * 200 : 70U * 130));
    std::map<float, std::pair<double, double>> edges_and_pairs;
    for (std::size_t u = 0; u < domain.rows(); ++u) {
      for (std::size_t v = domain.first_column(); v < 200; ++v) {
        const float p = truth[u * domain.columns() + v - domain.first_column()];
        BOOST_REQUIRE(p == static_cast<float>(u == v ? 0 : model(sample.positions[u], sample.positions[v])));
        edges_and_pairs[p].first += sample.graph.has_edge(u, v) ? 1 : 0;
        ++edges_and_pairs[p].second;
      }
    }
    for (const auto& [p, counts] : edges_and_pairs)
      BOOST_TEST(std::abs(counts.first / counts.second - p) <= 4 * std::sqrt(p * (1 - p) / counts.second));
  }
}

BOOST_AUTO_TEST_CASE(an_arc_and_its_reverse_are_independent) {
  const simple_graph graph =
      sample_graph(graphon_named("flat"), 200, {.shape = network_shape::directed}).graph;
  BOOST_TEST(std::abs(graph.symmetrized().density() - (1 - 0.7 * 0.7)) < 0.015);
}

BOOST_AUTO_TEST_CASE(unobserved_pairs_are_a_random_share_of_the_same_graph) {
  for (const network_shape shape :
       {network_shape::undirected, network_shape::directed, network_shape::bipartite}) {
    const simple_graph whole = sample_graph(graphon_named("flat"), 200, {.shape = shape}).graph;
    const simple_graph part =
        sample_graph(graphon_named("flat"), 200, {.shape = shape, .unobserved_share = 0.25}).graph;
    BOOST_TEST(std::abs(static_cast<double>(part.pair_count()) / static_cast<double>(whole.pair_count()) -
                        0.75) < 0.02);
    BOOST_TEST(std::abs(part.density() - 0.3) < 0.02);
    std::vector<vertex_pair> seen = whole.edges();
    std::erase_if(seen,
                  [&](vertex_pair edge) { return part.state(edge.u, edge.v) == pair_state::unobserved; });
    BOOST_TEST((seen == part.edges()));
  }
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
  BOOST_CHECK_THROW(sample_graph(polynomial_model(1), max_dense_vertices + 1), limit_error);
  BOOST_CHECK_THROW(two_class_model(0.11, 0.1), invalid_argument);
  BOOST_CHECK_THROW(mirror_model({{2}}, 0.3), invalid_argument);
  BOOST_CHECK_THROW(sample_graph(block_graphon({{0.5, 0.1}, {0.2, 0.5}}), 9), invalid_argument);
  BOOST_CHECK_THROW(block_graphon({{0.5, 0.1}, {0.2}}), invalid_argument);
  const block_graphon wide(block_matrix{{0.5, 0.1}});
  BOOST_CHECK_THROW(sample_graph(wide, 9, {.shape = network_shape::directed}), invalid_argument);
  BOOST_CHECK_THROW(sample_graph(wide, 9, {.shape = network_shape::bipartite, .first_side = 9}),
                    option_error);
  BOOST_CHECK_THROW(sample_graph(polynomial_model(1), 9, {.first_side = 4}), option_error);
  BOOST_CHECK_THROW(sample_graph(polynomial_model(1), 9, {.unobserved_share = 1}), option_error);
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
  BOOST_TEST((matrix_from("1 -2\n-2 1\n", {.probabilities = false}) == block_matrix{{1, -2}, {-2, 1}}));
  for (const std::string_view text : {"0.5,0.1,0\n0.2,1,0\n", ",0,1,2\n0,0.5,0.1,0\n1,0.2,1,0\n",
                                      "0,1,2\n0.5,0.1,0\n0.2,1,0\n", "x y z\na 0.5 0.1 0\nb 0.2 1 0\n"}) {
    BOOST_TEST((matrix_from(text, {.symmetric = false}) == block_matrix{{0.5, 0.1, 0}, {0.2, 1, 0}}), text);
  }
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
