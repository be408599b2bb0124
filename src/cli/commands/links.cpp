#include "cli/command_line.hpp"
#include "cli/estimator_arguments.hpp"
#include "cli/input_arguments.hpp"
#include "summaries/fit_description.hpp"
#include "summaries/link_output.hpp"
#include "support/checks.hpp"

#include <optional>

namespace edgeprob::cli {
namespace {

constexpr int usual_count = 20;

class links_command : public command {
 public:
  void declare(arguments& args) override {
    input_.declare(args);
    input_.declare_features(args);
    args.option("--missing", missing_,
                "How many of the likeliest absent pairs, or unobserved ones if any (default: 20, unless "
                "--spurious is given)");
    args.option("--spurious", spurious_, "How many of the least likely edges");
    args.option("--vertex", vertex_, "Only the pairs of the vertex with this name");
    args.option("-o,--output", output_, "A .csv or .tsv file (default: CSV on standard output)");
    args.flag("--json", json_, "Write JSON, with a stacked fit's weights");
    estimator_.declare(args);
  }

  exit_status run(terminal& term) override {
    const options settings = estimator_.settings(term);
    ranked_pairs request{.missing = count(missing_.value_or(spurious_ ? 0 : usual_count), "--missing"),
                         .spurious = count(spurious_.value_or(0), "--spurious")};
    output_file out = inputs.open_output(output_);
    const file_format format = json_ ? file_format::csv : output_format(out, detail::link_formats);

    const network net = input_.read(term);
    const estimates fit = input_.naming_file([&] {
      if (vertex_) request.vertex = detail::vertex_named(net, *vertex_);
      return estimate(net.graph, estimator_.method(net.graph), settings, request);
    });
    input_.note_ignored_directions(term, fit.summary());
    if (request.missing > 0 && net.graph.domain().unobserved_count() > 0)
      term.note("the missing links are ranked among the unobserved pairs alone");
    if (json_) {
      out.write(detail::links_json(net, fit, request));
    } else {
      detail::write_links(out, format, net, fit, request,
                          {.diagnostics = settings.diagnostics, .stop = settings.stop});
    }
    out.commit();
    if (settings.diagnostics)
      for (const std::string& line : detail::describe_fit(fit.summary())) term.note(line);
    return success;
  }

 private:
  static std::size_t count(int given, const std::string& name) {
    detail::require_at_least(given, 0, name);
    return static_cast<std::size_t>(given);
  }

  input_arguments input_;
  estimator_arguments estimator_;
  std::optional<int> missing_;
  std::optional<int> spurious_;
  std::optional<std::string> vertex_;
  std::string output_ = "-";
  bool json_ = false;
};

const subcommand<links_command> registered("links",
                                           "Rank the likeliest missing links and the least likely edges");

}  // namespace
}  // namespace edgeprob::cli
