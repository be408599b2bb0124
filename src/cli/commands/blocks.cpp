#include "cli/command_line.hpp"
#include "cli/input_arguments.hpp"
#include "io/writers.hpp"
#include "summaries/block_output.hpp"

#include <algorithm>
#include <optional>

namespace edgeprob::cli {
namespace {

class blocks_command : public command {
 public:
  void declare(arguments& args) override {
    input_.declare(args);
    args.option("-o,--output", output_,
                "Write the classes: a .csv or .tsv table, or the network as .graphml, .gexf, .gml or .dot");
    args.option("--classes", settings_.classes, "The number of classes (default: chosen from the data)");
    args.option("--max-classes", settings_.max_classes, "The most classes to choose from");
    args.choice<block_kind>("--model", settings_.model, "Degree-corrected or plain (default: dc)");
    args.option("--level", settings_.level, "The confidence level");
    args.option("--seed", settings_.seed, "The seed of everything random");
    args.flag("--json", json_, "Print JSON, with every vertex's class and the whole block matrix");
  }

  exit_status run(terminal& term) override {
    settings_.stop = term.stop();
    settings_.on_progress = term.progress_bar();
    validate(settings_);
    if (output_ == "-" && json_)
      throw std::invalid_argument("--json and -o - would both write to standard output");
    std::optional<output_file> out;
    if (output_) out = inputs.open_output(*output_, input_arguments::name);
    const file_format format = out ? output_format(*out, detail::class_formats) : file_format::csv;
    const bool annotates = std::count(graph_formats.begin(), graph_formats.end(), format) > 0;

    const network net = input_.read(term, annotates);
    if (out && (out->is_stream() || !detail::keeps_all(net, format, {}, detail::class_attributes)))
      inputs.protect_from(out->path());
    const block_structure fit = input_.naming_file([&] { return fit_block_model(net.graph, settings_); });
    if (out) {
      detail::write_classes(*out, format, net, fit,
                            {.stop = settings_.stop, .on_progress = settings_.on_progress});
      out->commit();
    }
    if (output_ != "-") term.print(json_ ? detail::blocks_json(net, fit) : detail::blocks_text(net, fit));
    return success;
  }

 private:
  input_arguments input_;
  block_model_options settings_;
  std::optional<std::string> output_;
  bool json_ = false;
};

const subcommand<blocks_command> registered(
    "blocks", "Find classes of vertices, and the edge probabilities between them");

}  // namespace
}  // namespace edgeprob::cli
