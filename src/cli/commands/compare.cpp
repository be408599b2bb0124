#include "cli/command_line.hpp"
#include "cli/input_arguments.hpp"
#include "summaries/comparison_output.hpp"

#include <edgeprob/compare.hpp>

#include <sstream>

namespace edgeprob::cli {
namespace {

class compare_command : public command {
 public:
  void declare(arguments& args) override {
    input_.declare(args);
    input_.declare_features(args);
    args.parsed("--methods", "A,B,...",
                "The estimators to compare, such as blended,stacked (default: all that suit the network)",
                [this](const std::string& text) {
                  std::istringstream list(text);
                  for (std::string name; std::getline(list >> std::ws, name, ',');)
                    settings_.methods.push_back(named<method>(name, "each of --methods"));
                });
    args.option("--share", settings_.share, "The share of the pairs that a fold hides");
    args.option("--folds", settings_.folds,
                "How many folds to hide in turn (default: enough for 2,000 edges, at most 10)");
    args.option("--seed", settings_.seed, "The seed of everything random");
    args.flag("--json", json_, "Print JSON, with each method's calibration");
  }

  exit_status run(terminal& term) override {
    settings_.stop = term.stop();
    settings_.on_progress = term.progress_bar();
    validate(settings_);
    const network net = input_.read(term);
    const comparison result = input_.naming_file([&] { return compare(net.graph, settings_); });
    term.print(json_ ? detail::comparison_json(result) : detail::comparison_text(result));
    return success;
  }

 private:
  input_arguments input_;
  comparison_options settings_;
  bool json_ = false;
};

const subcommand<compare_command> registered("compare", "Score the estimators on hidden pairs of a network");

}  // namespace
}  // namespace edgeprob::cli
