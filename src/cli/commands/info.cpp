#include "cli/command_line.hpp"
#include "cli/input_arguments.hpp"
#include "summaries/network_summary.hpp"

namespace edgeprob::cli {
namespace {

class info_command : public command {
 public:
  void declare(arguments& args) override {
    input_.declare(args);
    input_.declare_features(args);
    args.flag("--json", json_, "Print JSON, with the vertices' names in their order");
  }

  exit_status run(terminal& term) override {
    const network net = read_network(input_.path(), input_.options(term, false));
    if (const auto doubts = detail::reading_doubts(net.folded)) term.note(*doubts);
    for (const message& note : net.feature_notes) term.note(note);
    term.print(json_ ? detail::summary_json(net) : detail::summary_text(net));
    return success;
  }

 private:
  input_arguments input_;
  bool json_ = false;
};

const subcommand<info_command> registered("info", "Show what was read from a network's file");

}  // namespace
}  // namespace edgeprob::cli
