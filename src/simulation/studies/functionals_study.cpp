// The figures that the estimators of theta and tau and their intervals must reach.

#include "functionals/k_class.hpp"
#include "functionals/sign_search.hpp"
#include "functionals/two_class.hpp"
#include "simulation/example_matrices.hpp"
#include "simulation/studies/replicates.hpp"
#include "simulation/studies/study_functions.hpp"

#include <edgeprob/sampling.hpp>
#include <edgeprob/tau.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace edgeprob::detail {
namespace {

using figures = replicator::figures;

constexpr double share(bool holds) { return holds ? 1 : 0; }
constexpr double square(double x) { return x * x; }
constexpr accepted_range at_least(double low) { return {.low = low}; }
constexpr accepted_range at_most(double high) { return {.high = high}; }

struct wanted {
  std::string figure;
  accepted_range range;
};

struct two_class_case {
  int n;
  double theta;
  double a0 = 0.5;
  double balance = 0.5;

  std::string name(std::string_view what) const {
    std::string text = fmt::format("{}, n = {}, theta = {:.5g}", what, n, theta);
    return a0 == 0.5 && balance == 0.5 ? text : text + fmt::format(", a0 = {}, b = {}", a0, balance);
  }
};

two_class_case at_c(int n, double c, double a0 = 0.5, double balance = 0.5) {
  return {n, c / std::sqrt(n), a0, balance};
}

block_matrix ten_class_base() {
  constexpr std::array values = {0.1, 0.2, 0.8, 0.9};
  block_matrix base(9, std::vector<double>(9));
  for (std::size_t i = 0; i < 9; ++i) {
    for (std::size_t j = 0; j < 9; ++j) base[i][j] = values[(i * i + j * j + i * j + (i + j) / 3) % 4];
  }
  base[0][0] = 0.5;
  return base;
}

double tau_on_a_grid(const graphon& model) {
  constexpr int steps = 997;              // a prime, so that no jump of the graphon falls on the grid
  const double origin = model(0.5, 0.5);  // so that a constant gives exactly 0
  double mean = 0;
  double mean_square = 0;
  for (int i = 0; i < steps; ++i) {
    for (int j = 0; j < steps; ++j) {
      const double p = model((i + 0.5) / steps, (j + 0.5) / steps) - origin;
      mean += p / square(steps);
      mean_square += square(p / steps);
    }
  }
  return std::sqrt(mean_square - square(mean));
}

/// From ten such classes on, every component lies under the noise edge of 200 vertices.
block_graphon weak_classes(std::size_t count) {
  block_matrix matrix(count, std::vector<double>(count, 0.47));
  for (std::size_t a = 0; a < count; ++a) matrix[a][a] = 0.75;
  return block_graphon(matrix);
}

class functional_checks {
 public:
  explicit functional_checks(const study_options& settings)
      : settings_(settings),
        run_(settings.stop, {}),
        draws_(settings),
        table_("The estimators of theta and tau: measured figures beside accepted ones", settings) {}

  study_table run() && {
    searches();
    risk();
    k_classes();
    surrogate();
    bootstrap();
    detection();
    tau();
    return std::move(table_).finish();
  }

 private:
  graphon_sample draw(const graphon& model, int n, std::uint64_t seed) const {
    return sample_graph(model, n, {.seed = seed, .stop = settings_.stop});
  }

  /// Checks the average of each figure that `replicate` returns against the range in the same place.
  void check(const std::string& name, std::size_t planned, const std::vector<wanted>& ranges,
             const std::function<figures(std::uint64_t)>& replicate) {
    const std::vector<average> means = draws_.averages(name, table_.replicates(planned), replicate);
    for (std::size_t f = 0; f < ranges.size(); ++f) {
      table_.check(name, ranges[f].figure, means[f], ranges[f].range, planned);
    }
  }

  simple_graph draw(const two_class_case& at, std::uint64_t seed) const {
    return draw(two_class_model(at.theta, at.a0, at.balance), at.n, seed).graph;
  }

  two_class_spectrum spectrum(const two_class_case& at, std::uint64_t seed) const {
    return {draw(at, seed), at.a0, at.balance, run_};
  }

  double by_paper(const simple_graph& graph, double a0, std::uint64_t seed) const {
    return tabu_split(graph, a0, seed, run_).z / static_cast<double>(graph.pair_count());
  }

  theta_inversion test(const two_class_spectrum& seen, std::uint64_t seed,
                       std::optional<int> replicates = {}) const {
    return {
        seen.design(), seen.observation(), {.replicates = replicates, .seed = seed, .stop = settings_.stop}};
  }

  void searches() {
    check("tabu, n = 20", 1000, {{"reaches the exact |Z|", at_least(0.995)}},
          [&](std::uint64_t seed) -> figures {
            const simple_graph graph = draw({20, std::array{0.0, 0.05, 0.1, -0.2}[seed % 4]}, seed);
            return {share(std::abs(tabu_split(graph, 0.5, seed, run_).z) ==
                          std::abs(exact_split(graph, 0.5, run_).z))};
          });
    const two_class_case off_centre{200, 0.08, 0.1, 0.8};
    check(off_centre.name("known a0"), 200,
          {{"mean, paper", {0.078, 0.082}}, {"mean, spectral", {0.079, 0.084}}},
          [&](std::uint64_t seed) -> figures {
            return {by_paper(draw(off_centre, seed), off_centre.a0, seed),
                    spectrum(off_centre, seed).estimate()};
          });
    const two_class_case unequal{200, 0.2, 0.5, 0.8};
    check(unequal.name("unknown a0"), 200, {{"mean, for 0.128", {0.121, 0.133}}},
          [&](std::uint64_t seed) -> figures {
            return {two_class_spectrum(draw(unequal, seed), {}, 0.5, run_).estimate()};
          });
  }

  void risk() {
    constexpr std::size_t planned = 1000;
    for (const int n : {50, 100, 200}) {
      average largest;
      for (const double c : {0.0, 0.25, 0.4, 0.5, 0.6, 0.75, 1.0, 1.5}) {
        const two_class_case at = at_c(n, c);
        const average error =
            draws_.averages(at.name("risk"), table_.replicates(planned), [&](std::uint64_t seed) {
              return figures{n * square(spectrum(at, seed).estimate() - at.theta)};
            })[0];
        if (error.mean > largest.mean) largest = error;
      }
      table_.check(fmt::format("risk, n = {}", n), "largest n MSE, spectral", largest, {0.19, 0.34}, planned);
      const two_class_case null{n, 0};
      check(null.name("risk"), planned, {{"n MSE, paper", {0.54, 0.58}}},
            [&](std::uint64_t seed) { return figures{n * square(by_paper(draw(null, seed), 0.5, seed))}; });
      const two_class_case clear{n, 0.35};
      const double efficient = (0.25 - square(clear.theta)) / (n * (n - 1) / 2.0);
      check(clear.name("risk"), planned, {{"MSE over that of known labels", {0.82, 1.2}}},
            [&](std::uint64_t seed) {
              return figures{square(spectrum(clear, seed).estimate() - clear.theta) / efficient};
            });
    }
    for (const auto& [n, bound] : {std::pair{20, 0.04213}, {50, 0.03894}, {100, 0.03790}, {1000, 0.03695}}) {
      table_.check(fmt::format("risk, n = {}", n), "n times the lower bound", n * two_class_lower_bound(n),
                   {bound - 1e-5, bound + 1e-5});
    }
  }

  void k_class_case(const block_matrix& base, int n, double theta, std::size_t planned,
                    const std::vector<wanted>& ranges) {
    const block_graphon model = k_class_model(base, theta);
    const double scale = n / static_cast<double>(base.size() + 1);
    check(two_class_case{n, theta}.name(fmt::format("{} classes", base.size() + 1)), planned, ranges,
          [&](std::uint64_t seed) -> figures {
            const graphon_sample sample = draw(model, n, seed);
            const std::vector<int> labels = fit_k_classes(sample.graph, base, seed, run_).labels;
            const bool right =
                std::equal(labels.begin(), labels.end(), sample.positions.begin(),
                           [&](int label, double at) { return (label < 2) == (model.class_at(at) < 2); });
            const simple_graph of_the_two = induced_subgraph(sample.graph, members_of_the_two(labels));
            const double paper = by_paper(of_the_two, 0.5, seed);
            const double spectral = two_class_spectrum(of_the_two, 0.5, 0.5, run_).estimate();
            return {share(right), scale * square(paper - theta), scale * square(spectral - theta), paper};
          });
  }

  void k_classes() {
    std::vector<wanted> ranges = {{"members exactly right", at_least(0.95)},
                                  {"(n / k) MSE, paper", at_most(0.36)},
                                  {"(n / k) MSE, spectral", at_most(0.16)}};
    for (const double theta : {0.0, 0.2}) k_class_case(ten_class_base(), 400, theta, 50, ranges);
    for (const double theta : {0.0, 0.05, -0.4}) k_class_case(five_class_base(), 250, theta, 200, ranges);
    ranges.push_back({"mean, paper", {0.197, 0.203}});
    k_class_case(five_class_base(), 250, 0.2, 200, ranges);
    k_class_case(five_class_base(), 100, 0.05, 200, {{"members exactly right", at_least(0.75)}});
  }

  /// At each level the coverage may fall short by three of its standard errors, and the interval may be
  /// withheld from one graph in fifty.
  void surrogate_case(const two_class_case& at, std::size_t planned) {
    static constexpr std::array levels = {0.5, 0.8, 0.95, 0.99};
    std::vector<wanted> ranges = {{"withheld", at_most(0.02)}};
    for (const double level : levels) {
      const double room = 3 * std::sqrt(level * (1 - level) / static_cast<double>(planned));
      ranges.push_back({fmt::format("coverage at {}", level), at_least(level - room)});
    }
    check(at.name("surrogate"), planned, ranges, [&](std::uint64_t seed) {
      const two_class_spectrum seen = spectrum(at, seed);
      figures results = {share(seen.misfit(run_).has_value())};
      const double p_value = test(seen, seed).p_value(at.theta);
      for (const double level : levels) results.push_back(share(!rejects(p_value, level)));
      return results;
    });
  }

  void surrogate() {
    for (const double c : {0.0, 0.5, 0.6, 0.75, 1.0}) surrogate_case(at_c(200, c), 2000);
    for (const double c : {0.0, 0.6}) surrogate_case(at_c(101, c), 2000);
    surrogate_case({101, 0.5 - 0.1 / 5050}, 1000);
    for (const double c : {0.0, 0.4}) surrogate_case(at_c(300, c, 0.1), 1000);
    surrogate_case(at_c(1000, 0.24, 0.026), 300);
  }

  void bootstrap() {
    for (const int n : {8, 30}) {
      for (const two_class_case& at :
           {at_c(n, 0), at_c(n, 0.5), at_c(n, 0.75), at_c(n, 1.25), two_class_case{n, 0.499}}) {
        check(at.name("bootstrap"), 500, {{"whole interval covers", at_least(0.92)}},
              [&](std::uint64_t seed) {
                const auto [lower, upper] = test(spectrum(at, seed), seed, 199).interval();
                return figures{share(lower <= at.theta && at.theta <= upper)};
              });
      }
    }
    for (const two_class_case& at : {at_c(40, 0.3, 0.1, 0.8), at_c(200, -0.2, 0.97)}) {
      check(at.name("bootstrap"), 500, {{"test accepts", at_least(0.92)}, {"withheld", at_most(0.02)}},
            [&](std::uint64_t seed) -> figures {
              const two_class_spectrum seen = spectrum(at, seed);
              return {share(!rejects(test(seen, seed, 39).p_value(at.theta), 0.95)),
                      share(seen.misfit(run_).has_value())};
            });
    }
  }

  void detection() {
    struct expectation {
      double c;
      double width;
      std::optional<accepted_range> detected;
    };
    for (const expectation& row : {expectation{0, 1.33, at_most(0.09)},
                                   {0.5, 1.25, {}},
                                   {0.75, 0.34, at_least(0.88)},
                                   {1.25, 0.22, {}}}) {
      const two_class_case at = at_c(200, row.c);
      std::vector<wanted> ranges = {{"sqrt(n) width", {0.85 * row.width, 1.15 * row.width}}};
      if (row.detected) ranges.push_back({"detectable", *row.detected});
      check(at.name("interval"), 400, ranges, [&](std::uint64_t seed) -> figures {
        const theta_inversion inversion = test(spectrum(at, seed), seed);
        const auto [lower, upper] = inversion.interval();
        return {std::sqrt(at.n) * (upper - lower), share(rejects(inversion.p_value(0), 0.95))};
      });
    }
    const two_class_case weak = at_c(100, 0.25);
    check(weak.name("Wald interval"), 500, {{"covers, which it should not", at_most(0.05)}},
          [&](std::uint64_t seed) {
            const simple_graph graph = draw(weak, seed);
            const double theta = by_paper(graph, 0.5, seed);
            const double variance = (0.25 - square(theta)) / static_cast<double>(graph.pair_count());
            return figures{share(std::abs(theta - weak.theta) <= 1.96 * std::sqrt(variance))};
          });
  }

  /// The default interval must hold for every graphon. That for two hidden components is judged where they
  /// are all, and else only shown.
  void tau_case(std::string_view name, const graphon& model, double truth, int n, bool few_hidden,
                accepted_range risk = {}) {
    const std::vector<wanted> ranges = {{"n MSE", risk},
                                        {"coverage", at_least(0.93)},
                                        {"width", {}},
                                        {"tau less the lower limit", {}},
                                        {"coverage, 2 hidden", few_hidden ? at_least(0.9) : accepted_range{}},
                                        {"width, 2 hidden", {}}};
    check(fmt::format("tau = {:.3f}, n = {}, {}", truth, n, name), 500, ranges, [&](std::uint64_t seed) {
      const simple_graph graph = draw(model, n, seed).graph;
      const tau_estimate fit = estimate_tau(graph, {.stop = settings_.stop});
      const tau_estimate close = estimate_tau(graph, {.hidden = 2, .stop = settings_.stop});
      return figures{n * square(fit.estimate - truth),
                     share(fit.lower <= truth && truth <= fit.upper),
                     fit.upper - fit.lower,
                     truth - fit.lower,
                     share(close.lower <= truth && truth <= close.upper),
                     close.upper - close.lower};
    });
  }

  void tau() {
    for (const auto& [theta, risk] : {std::pair{0.0, 0.10}, {0.4, 0.22}, {1.0, 0.04}}) {
      tau_case(fmt::format("polynomial, theta = {}", theta), polynomial_model(theta), theta / 12, 200, true,
               at_most(risk));
    }
    tau_case("u v", std::multiplies<>(), std::sqrt(7.0) / 12, 200, true, at_most(0.04));
    const block_graphon corner({{0.9, 0.1}, {0.1, 0.1}}, {0.1, 0.9});
    tau_case("one small dense class", corner, corner.tau(), 100, true);
    const block_graphon certain({{1, 0}, {0, 0}}, {0.2, 0.8});  // its tau is the most that its density allows
    tau_case("one clique", certain, certain.tau(), 200, true);
    for (const named_graphon& named : named_graphons())
      tau_case(named.name, named.probability, tau_on_a_grid(named.probability), 200, false);
    for (const std::size_t count : {10, 20, 40}) {
      const block_graphon weak = weak_classes(count);
      tau_case(fmt::format("{} weak classes", count), weak, weak.tau(), 200, false);
    }
  }

  const study_options& settings_;
  monitor run_;
  replicator draws_;
  verification table_;
};

}  // namespace

study_table functionals_study(const study_options& settings) { return functional_checks(settings).run(); }

}  // namespace edgeprob::detail
