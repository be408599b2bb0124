// The algorithm objects of theta and tau.

#include <edgeprob/sampling.hpp>
#include <edgeprob/tau.hpp>
#include <edgeprob/theta.hpp>

#include <boost/graph/adjacency_list.hpp>
#include <boost/test/unit_test.hpp>

BOOST_AUTO_TEST_CASE(a_directed_graph_without_an_index_gives_the_same_estimates) {
  boost::adjacency_list<boost::listS, boost::listS, boost::directedS> g;
  const edgeprob::simple_graph core = edgeprob::graphon_sampler(edgeprob::two_class_model(-0.3))(g, 40).graph;
  const edgeprob::theta_options settings{.a0 = 0.5, .interval = edgeprob::theta_interval::none};
  const auto fit = edgeprob::theta_estimator(settings)(g, edgeprob::symmetrize);
  std::vector<int> labels;
  for (auto* const v : boost::make_iterator_range(vertices(g))) labels.push_back(get(fit.label_map(), v));
  BOOST_TEST(labels == estimate_theta(core, settings).labels);
  BOOST_TEST(edgeprob::tau_estimator()(g, edgeprob::symmetrize).upper == estimate_tau(core).upper);
  static_assert(!std::is_invocable_v<edgeprob::theta_estimator, decltype(g), edgeprob::symmetrize_t>,
                "a fit must not refer to a temporary");
}
