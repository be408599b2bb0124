#include "cli/command_line.hpp"
#include "cli/input_arguments.hpp"
#include "summaries/functional_summary.hpp"

namespace edgeprob::cli {
namespace {

class tau_command : public command {
 public:
  void declare(arguments& args) override {
    input_.declare(args);
    args.option("--level", settings_.level, "The confidence level");
    args.option("--hidden", settings_.hidden,
                "Assume at most so many components under the noise, for a closer upper limit");
    args.flag("--json", json_, "Print JSON");
  }

  exit_status run(terminal& term) override {
    validate(settings_);
    const network net = input_.read(term);
    settings_.stop = term.stop();
    settings_.on_progress = term.progress_bar();
    const tau_estimate fit = input_.naming_file([&] { return estimate_tau(net.graph, settings_); });
    if (net.graph.domain().is_directed()) term.note(fit.notes.front());
    term.print(json_ ? detail::summary_json(fit) : detail::summary_text(fit));
    return success;
  }

 private:
  input_arguments input_;
  tau_options settings_;
  bool json_ = false;
};

const subcommand<tau_command> registered("tau",
                                         "Estimate how much the edge probabilities vary, with an interval");

}  // namespace
}  // namespace edgeprob::cli
