#include "cli/command_line.hpp"
#include "cli/estimator_arguments.hpp"
#include "cli/input_arguments.hpp"
#include "report/page_commands.hpp"
#include "support/checks.hpp"

#include <edgeprob/io/output.hpp>
#include <edgeprob/report.hpp>

#include <boost/algorithm/string/predicate.hpp>

#include <optional>

namespace edgeprob::cli {
namespace {

constexpr int most_links = 10'000;

class report_command : public command {
 public:
  void declare(arguments& args) override {
    input_.declare(args);
    input_.declare_features(args);
    args.required("-o,--output", output_, "The .html file, or - for standard output");
    args.option("--title", title_, "The page's heading (default: the name of the network's file)");
    args.option("--links", links_, "The most missing links, and doubtful edges, to list");
    args.option("--recall", recall_,
                "The share of the true edges that the network holds: adds how many missing links are real");
    estimator_.declare(args);
  }

  exit_status run(terminal& term) override {
    detail::require_within(links_, 1, most_links, "--links");
    report_options settings{.title = title_.value_or(detail::report_title(input_.path())),
                            .links = static_cast<std::size_t>(links_),
                            .estimator = estimator_.settings(term, true),
                            .recall = recall_};
    settings.method = estimator_.choice().on(settings.estimator);
    validate(settings);
    output_file out = inputs.open_output(output_);
    if (!out.is_stream() && !boost::iends_with(output_, ".html") && !boost::iends_with(output_, ".htm"))
      throw std::invalid_argument(output_ + ": a report's extension must be .html");

    const network net = input_.read(term);
    settings.method = estimator_.method(net.graph);
    settings.command =
        detail::report_command(input_.path(), input_.options(term, false), net.graph.domain(), settings);
    out.write(input_.naming_file([&] { return html_report(net, settings); }));
    input_.note_ignored_directions(term, net.graph, *settings.method);
    out.commit();
    return success;
  }

 private:
  input_arguments input_;
  estimator_arguments estimator_;
  std::string output_;
  std::optional<std::string> title_;
  std::optional<double> recall_;
  int links_ = static_cast<int>(report_options().links);
};

const subcommand<report_command> registered("report", "Write one HTML page that shows the whole result");

}  // namespace
}  // namespace edgeprob::cli
