// The examples of docs/theta.md, docs/tau.md and docs/simulation.md, and the BGL interfaces that they show.

#include <edgeprob/sampling.hpp>
#include <edgeprob/studies.hpp>
#include <edgeprob/tau.hpp>
#include <edgeprob/theta.hpp>

#include <boost/graph/adjacency_list.hpp>
#include <boost/test/unit_test.hpp>

#include <cmath>
#include <fstream>

namespace {

std::string unindented(const std::string& path) {
  std::ifstream in(EDGEPROB_SOURCE_DIR + path);
  std::string text;
  for (std::string line; std::getline(in >> std::ws, line);) (text += line) += '\n';
  return text;
}

/// Whether a page of the docs shows its example as it stands in this file.
bool is_documented(const std::string& page) {
  const std::string source = unindented("/tests/simulation/examples_test.cpp");
  const std::size_t first = source.find('\n', source.find("// example for " + page));
  const std::string example = source.substr(first, source.find("// end of example", first) - first);
  return unindented("/docs/" + page).find(example) != std::string::npos;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(examples)

BOOST_AUTO_TEST_CASE(theta) {
  // example for theta.md
  boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS> g;
  edgeprob::graphon_sampler(edgeprob::two_class_model(0.1))(g, 300);

  const edgeprob::theta_estimator estimator({.a0 = 0.5, .level = 0.99});
  const auto fit = estimator(g);
  const bool real = fit.detectable.value_or(false);
  const bool strong = fit.lower && *fit.lower > 0.09;  // without an interval, fit.notes says why
  const int side = get(fit.label_map(), vertex(7, g));
  // end of example

  BOOST_TEST((real && strong && fit.upper.value() < 0.11));
  BOOST_TEST(side == fit.labels[7]);
  static_assert(!std::is_invocable_v<edgeprob::theta_estimator, decltype(g)>,
                "a fit must not refer to a temporary");
  BOOST_TEST(is_documented("theta.md"));
}

BOOST_AUTO_TEST_CASE(tau) {
  // example for tau.md
  boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS> g;
  edgeprob::graphon_sampler([](double u, double v) { return u * v; })(g, 300);

  const edgeprob::tau_estimator estimator({.level = 0.9});
  const edgeprob::tau_estimate fit = estimator(g);  // the truth is sqrt(7) / 12 = 0.22
  // end of example

  BOOST_TEST((0.18 < fit.lower && fit.lower < 0.2205 && 0.2205 < fit.upper && fit.upper < 0.26));
  BOOST_TEST(is_documented("tau.md"));
}

BOOST_AUTO_TEST_CASE(simulation) {
  // example for simulation.md
  struct Place {
    double position = 0;
  };
  struct Link {
    double truth = 0;
  };
  boost::adjacency_list<boost::listS, boost::listS, boost::undirectedS, Place, Link> g;

  const auto nearby = [](double u, double v) { return std::exp(-5 * std::abs(u - v)); };
  const edgeprob::graphon_sampler sampler(nearby, {.seed = 7});
  const auto sample = sampler(g, 100, get(&Place::position, g), get(&Link::truth, g));
  const double p = sample.truth(3, 4);  // of any pair; sample.graph is the same graph as a simple_graph

  const auto table = edgeprob::run_study("coverage", {.models = {"ring"}, .n = {100}, .reps = 3});
  const double coverage = table.number(0, "coverage");
  // end of example

  BOOST_TEST(p == nearby(sample.positions[3], sample.positions[4]));
  BOOST_TEST(coverage > 0.9);
  BOOST_TEST(num_vertices(g) == 100U);
  BOOST_TEST(num_edges(g) == sample.graph.edge_count());
  for (const auto e : boost::make_iterator_range(edges(g))) {
    BOOST_TEST(g[e].truth == nearby(g[source(e, g)].position, g[target(e, g)].position));
  }
  BOOST_TEST(is_documented("simulation.md"));
}

BOOST_AUTO_TEST_CASE(a_directed_graph_without_an_index_gives_the_same_estimates) {
  boost::adjacency_list<boost::listS, boost::listS, boost::directedS> g;
  const edgeprob::simple_graph core = edgeprob::graphon_sampler(edgeprob::two_class_model(-0.3))(g, 40).graph;
  const edgeprob::theta_options settings{.a0 = 0.5, .interval = edgeprob::theta_interval::none};
  const auto fit = edgeprob::theta_estimator(settings)(g, edgeprob::symmetrize);
  std::vector<int> labels;
  for (auto* const v : boost::make_iterator_range(vertices(g))) labels.push_back(get(fit.label_map(), v));
  BOOST_TEST(labels == estimate_theta(core, settings).labels);
  BOOST_TEST(edgeprob::tau_estimator()(g, edgeprob::symmetrize).upper == estimate_tau(core).upper);
}

BOOST_AUTO_TEST_SUITE_END()
