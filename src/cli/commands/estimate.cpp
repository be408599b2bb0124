#include "cli/command_line.hpp"
#include "cli/estimator_arguments.hpp"
#include "cli/input_arguments.hpp"
#include "io/estimate_output.hpp"
#include "io/vertex_finder.hpp"
#include "io/writers.hpp"
#include "summaries/fit_description.hpp"

#include <edgeprob/report.hpp>

#include <boost/algorithm/string/predicate.hpp>

namespace edgeprob::cli {
namespace {

class estimate_command : public command {
 public:
  void declare(arguments& args) override {
    input_.declare(args);
    input_.declare_features(args);
    args.option("-o,--output", output_,
                "A .csv, .tsv, .npy, .graphml, .gexf, .gml or .dot file, or a .png heat map (default: CSV on "
                "standard output)");
    args.input("--pairs", pairs_, "edges, all, or a file that lists pairs by name (default: edges)",
               {"edges", "all"});
    estimator_.declare(args);
    args.flag("--json", json_, "Print the summary of the fit as JSON; needs -o");
  }

  exit_status run(terminal& term) override {
    const bool picture = boost::iends_with(output_, ".png");
    const options settings = estimator_.settings(term, picture);
    if (json_ && output_ == "-")
      throw std::invalid_argument("--json takes standard output, so name a file with -o");
    output_file out = inputs.open_output(output_, picture ? "" : input_arguments::name);
    if (picture) return draw(term, out, settings);
    const file_format format = output_format(out, estimate_formats);
    const detail::estimate_output result(format, pairs_);

    const network net = input_.read(term, result.annotates());
    if (out.is_stream() || !detail::keeps_all(net, format, names_of<quantity>, {}))
      inputs.protect_from(output_);
    const pair_selection pairs = result.pairs(net);
    const estimates fit = input_.naming_file(
        [&] { return estimate(net.graph, estimator_.method(net.graph), settings, pairs); });
    input_.note_ignored_directions(term, net.graph, fit.summary().method);
    result.write(out, net, fit, settings);
    if (json_) {
      term.print(detail::summary_json(fit.summary(), detail::vertex_keys(net)));
    } else if (settings.diagnostics) {
      for (const std::string& line : detail::describe_fit(fit.summary())) term.note(line);
    }
    return success;
  }

 private:
  exit_status draw(terminal& term, output_file& out, const options& settings) const {
    if (json_) throw std::invalid_argument("--json does not go with a .png output, which keeps no summary");
    if (pairs_ != "edges" && pairs_ != "all")
      throw std::invalid_argument("--pairs FILE needs a .csv or .tsv output, since .png shows all pairs");
    const network net = input_.read(term);
    const method how = estimator_.method(net.graph);
    out.write(input_.naming_file([&] { return png_picture(net.graph, how, settings); }));
    input_.note_ignored_directions(term, net.graph, how);
    out.commit();
    return success;
  }

  input_arguments input_;
  estimator_arguments estimator_;
  std::string output_ = "-";
  std::string pairs_ = "edges";
  bool json_ = false;
};

const subcommand<estimate_command> registered("estimate", "Estimate edge probabilities, with intervals");

}  // namespace
}  // namespace edgeprob::cli
