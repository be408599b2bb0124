#include "cli/command_line.hpp"
#include "cli/input_arguments.hpp"
#include "io/model_files.hpp"
#include "summaries/functional_summary.hpp"

#include <utility>

namespace edgeprob::cli {
namespace {

constexpr std::size_t slow_bootstrap_vertices = 500;

class theta_command : public command {
 public:
  void declare(arguments& args) override {
    input_.declare(args);
    args.option("--a0", settings_.a0, "The known mean of the probabilities within and between the classes");
    args.option("--balance", settings_.balance, "The known share of one class; it matters unless a0 is 0.5");
    args.input("--matrix", matrix_path_,
               "A file of the probabilities among k - 1 classes; the first is split");
    args.choice<theta_method>("--method", settings_.method, "The estimator (default: spectral)");
    args.choice<theta_interval>("--interval", settings_.interval, "The form of the interval (default: auto)");
    args.option("--level", settings_.level, "The confidence level");
    args.option("--replicates", settings_.replicates, "Draws of the interval's Monte Carlo test");
    args.option("--seed", settings_.seed, "The seed of everything random");
    args.flag("--json", json_, "Print JSON, with each vertex's class");
  }

  exit_status run(terminal& term) override {
    if (matrix_path_) settings_.matrix = detail::read_block_matrix(*matrix_path_, {}, term.stop());
    validate(settings_);
    const network net = input_.read(term);
    settings_.stop = term.stop();
    settings_.on_progress = [&term, bar = term.progress_bar(),
                             slow = net.graph.vertex_count() >
                                    slow_bootstrap_vertices](const progress& now) mutable {
      if (now.stage == name_of(theta_interval::bootstrap) && std::exchange(slow, false)) {
        term.note("the bootstrap can take minutes on a graph of this size; --interval none leaves it out");
      }
      if (bar) bar(now);
    };
    const theta_estimate fit = input_.naming_file([&] { return estimate_theta(net.graph, settings_); });
    if (net.graph.domain().is_directed()) term.note(fit.notes.front());
    term.print(json_ ? detail::summary_json(fit, net) : detail::summary_text(fit));
    return success;
  }

 private:
  input_arguments input_;
  theta_options settings_;
  std::optional<std::string> matrix_path_;
  bool json_ = false;
};

const subcommand<theta_command> registered("theta",
                                           "Estimate how far two classes are apart, with an interval");

}  // namespace
}  // namespace edgeprob::cli
