#include "cli/command_line.hpp"
#include "cli/estimator_arguments.hpp"
#include "cli/input_arguments.hpp"
#include "evaluation/link_ranking.hpp"
#include "summaries/fit_description.hpp"
#include "summaries/link_output.hpp"
#include "support/checks.hpp"

#include <optional>

namespace edgeprob::cli {
namespace {

constexpr std::size_t usual_count = 20;

class links_command : public command {
 public:
  void declare(arguments& args) override {
    input_.declare(args);
    input_.declare_features(args);
    args.option("--missing", missing_,
                "How many of the likeliest absent pairs, or unobserved ones if any (default: 20, unless "
                "--spurious, --each or --fdr is given)");
    args.option("--each", each_, "In place of --missing, so many for every vertex");
    args.option("--recall", recall_,
                "The share of the true edges that the network holds: gives each missing link its chance of "
                "being real, and their count");
    args.option("--fdr", fdr_,
                "The longest list whose expected share of false links is at most this; needs --recall or "
                "unobserved pairs");
    args.option("--spurious", spurious_, "How many of the least likely edges");
    args.option("--vertex", vertex_, "Only the pairs of the vertex with this name");
    args.option("-o,--output", output_, "A .csv or .tsv file (default: CSV on standard output)");
    args.flag("--json", json_, "Write JSON, with a stacked fit's weights");
    estimator_.declare(args);
  }

  exit_status run(terminal& term) override {
    const options settings = estimator_.settings(term);
    const bool counted = spurious_ || each_ || fdr_;
    ranked_pairs request{
        .missing = count(missing_, fdr_ ? 1 : 0, "--missing").value_or(counted ? 0 : usual_count),
        .spurious = count(spurious_, 0, "--spurious").value_or(0),
        .each = count(each_, 1, "--each").value_or(0),
        .recall = recall_,
        .fdr = fdr_};
    if (vertex_) request.vertex = 0;  // until the network is read
    detail::require_sensible(request);
    output_file out = inputs.open_output(output_);
    const file_format format = json_ ? file_format::csv : output_format(out, detail::link_formats);

    const network net = input_.read(term);
    const estimates fit = input_.naming_file([&] {
      if (vertex_) request.vertex = detail::vertex_named(net, *vertex_);
      return estimate(net.graph, estimator_.method(net.graph), settings, request);
    });
    input_.note_ignored_directions(term, net.graph, fit.summary().method);
    const link_ranking<> links = fit.links(request);
    const write_options how{
        .diagnostics = settings.diagnostics, .stop = settings.stop, .on_progress = settings.on_progress};
    if (json_) {
      detail::write_links_json(out, net, fit, links, how);
    } else {
      detail::write_links(out, format, net, fit, links, how);
    }
    out.commit();
    for (const message& note : detail::link_notes(fit, request, links)) term.note(note);
    if (settings.diagnostics)
      for (const std::string& line : detail::describe_fit(fit.summary())) term.note(line);
    return success;
  }

 private:
  static std::optional<std::size_t> count(std::optional<int> given, int least, const std::string& name) {
    if (given) detail::require_at_least(*given, least, name);
    return given;
  }

  input_arguments input_;
  estimator_arguments estimator_;
  std::optional<int> missing_;
  std::optional<int> spurious_;
  std::optional<int> each_;
  std::optional<double> recall_;
  std::optional<double> fdr_;
  std::optional<std::string> vertex_;
  std::string output_ = "-";
  bool json_ = false;
};

const subcommand<links_command> registered("links",
                                           "Rank the likeliest missing links and the least likely edges");

}  // namespace
}  // namespace edgeprob::cli
