#include "cli/command_line.hpp"
#include "io/model_files.hpp"
#include "report/page_commands.hpp"
#include "support/checks.hpp"

#include <edgeprob/report.hpp>
#include <edgeprob/studies.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <boost/algorithm/string/split.hpp>

namespace edgeprob::cli {
namespace {

constexpr int usual_vertices = 200;

std::vector<std::string> between_commas(const std::string& text) {
  std::vector<std::string> items;
  boost::split(items, text, [](char c) { return c == ','; });
  return items;
}

std::string catalogue() {
  std::string text = "Graphons, for --model:\n";
  for (const named_graphon& entry : named_graphons())
    text += fmt::format("  {:16}{}\n", entry.name, entry.formula);
  text += fmt::format("  {:16}{}\n", "blocks", "equally likely classes, joined as --matrix says");
  text += fmt::format("\nModels of Castillo & Orbanz, for --model with --theta or --c:\n  {}\n",
                      fmt::join(names_of<model_family>, ", "));
  text += "\nStudies, for --study:\n";
  for (const study& entry : studies()) text += fmt::format("  {:16}{}\n", entry.name, entry.purpose);
  return text;
}

class simulate_command : public command {
 public:
  void declare(arguments& args) override {
    args.flag("--list", list_, "List the graphons, the models and the studies");
    args.option("--study", study_, "The study to run, in place of drawing one graph");
    args.parsed("--model,--graphon", "NAME,...", "The graphon or model; a study may take several",
                [this](const std::string& text) { settings_.models = between_commas(text); });
    args.option("-n,--n", settings_.n,
                "The number of vertices (default for one graph: 200); a study may take several");
    args.option("--theta", settings_.theta, "The model's separation; several give its risk curve");
    args.option("--c", settings_.c, "Separations c / sqrt(n), for the model's risk curve");
    args.option("--a0", settings_.a0, "For two-class: the mean probability (default: 0.5)");
    args.option("--balance", settings_.balance, "For two-class: the share of one class (default: 0.5)");
    args.option("--classes", settings_.classes, "For planted: the number of classes (default: 2)");
    args.input("--matrix", matrix_path_, "For blocks, k-class and mirror: the file of the model's matrix");
    args.flag("--directed", directed_, "Draw each arc on its own; --matrix need not be symmetric");
    args.flag("--bipartite", bipartite_,
              "Draw two sides, whose classes are the rows and the columns of --matrix");
    args.option("--first-side", first_side_,
                "How many of the n vertices are on the first side (default: half)");
    args.option("--unobserved-share", unobserved_share_, "Each pair's chance of being left unobserved");
    args.option("--reps", settings_.reps, "The graphs for each row of a study");
    args.option("--level", settings_.level, "The confidence level of a study (default: 0.95)");
    args.parsed("--method", "NAME,...", "The estimators of the studies coverage and accuracy",
                [this](const std::string& text) {
                  for (const std::string& name : between_commas(text)) {
                    settings_.methods.push_back(named<method>(name, "--method"));
                  }
                });
    args.option("--seed", settings_.seed, "The seed of everything random");
    args.option("-o,--output", output_, "The graph's file, or the study's .txt, .csv, .json or .html plot");
    args.option("--truth", truth_path_,
                "The true probabilities' .csv, .tsv or .npy, or none (default: beside -o)");
    args.flag("--csv", csv_, "Print a study as CSV");
    args.flag("--json", json_, "Print a study as JSON");
  }

  exit_status run(terminal& term) override {
    if (list_) {
      term.print(catalogue());
      return success;
    }
    if (!study_ && settings_.models.empty()) {
      throw std::invalid_argument("simulate needs --model or --study; --list shows them");
    }
    settings_.stop = term.stop();
    settings_.on_progress = term.progress_bar();
    if (matrix_path_) {
      const bool pattern =
          !settings_.models.empty() && settings_.models.front() == name_of(model_family::mirror);
      settings_.matrix = detail::read_block_matrix(
          *matrix_path_, {.probabilities = !pattern, .symmetric = shape() == network_shape::undirected},
          term.stop());
    }
    const bool curve =
        !settings_.c.empty() || settings_.reps || settings_.n.size() > 1 || settings_.theta.size() > 1;
    return study_ || curve ? tabulate(term) : draw(term);
  }

 private:
  using printer = std::function<std::string(const study_table&)>;

  std::string study_name() const { return study_.value_or("risk"); }

  network_shape shape() const {
    const bool two_sides = bipartite_ || first_side_;
    if (directed_ && two_sides)
      throw std::invalid_argument("a graph may be --directed or --bipartite, but not both");
    return directed_   ? network_shape::directed
           : two_sides ? network_shape::bipartite
                       : network_shape::undirected;
  }

  printer chosen_printer(const output_file& out) const {
    if (csv_ && json_) throw std::invalid_argument("give --csv or --json, but not both");
    if (csv_ || json_) return csv_ ? to_csv : to_json;
    const std::filesystem::path extension = out.path().extension();
    if (extension == ".csv" || extension == ".json") return extension == ".csv" ? to_csv : to_json;
    if (extension == ".txt") return to_text;
    if (extension == ".html") {
      return [this](const study_table& table) {
        return html_plot(table, detail::study_command(study_name(), settings_, matrix_path_));
      };
    }
    if (out.is_stream()) return study_ ? to_text : to_csv;
    throw std::invalid_argument(output_ + ": a study's extension must be one of .txt, .csv, .json, .html");
  }

  exit_status tabulate(terminal& term) const {
    if (truth_path_) throw std::invalid_argument("--truth belongs to one graph, not to a study");
    if (shape() != network_shape::undirected || unobserved_share_ != 0)
      throw std::invalid_argument(
          "--directed, --bipartite and --unobserved-share belong to one graph, not to a study");
    output_file out = inputs.open_output(output_);
    const printer print = chosen_printer(out);
    const study_table table = run_study(study_name(), settings_);
    out.write(print(table));
    out.commit();
    if (table.verified != false) return success;
    term.note("the verification failed: " + table.notes.back());
    return unusable_input;
  }

  std::optional<output_file> open_truth(const output_file& graph) const {
    if (truth_path_ == "none" || (!truth_path_ && graph.is_stream())) return std::nullopt;
    const std::filesystem::path path =
        truth_path_ ? std::filesystem::path(*truth_path_) : detail::truth_path_beside(output_);
    if (weakly_canonical(absolute(path)) == weakly_canonical(absolute(graph.path()))) {
      throw std::invalid_argument("the graph and its truth must go to different files");
    }
    return inputs.open_output(path);
  }

  exit_status draw(terminal& term) const {
    if (settings_.models.size() > 1 || settings_.level || !settings_.methods.empty() || csv_ || json_) {
      throw std::invalid_argument("--level, --method, --csv, --json and several models belong to a --study");
    }
    const int n = settings_.n.empty() ? usual_vertices : settings_.n.front();
    detail::require_within(n, 3, max_dense_vertices, "n");
    const graphon model =
        model_named(settings_.models.front(),
                    {settings_.theta.empty() ? std::optional<double>() : settings_.theta.front(),
                     settings_.a0, settings_.balance, settings_.classes, settings_.matrix});
    output_file out = inputs.open_output(output_);
    const file_format format = output_format(out, network_formats);
    std::optional<output_file> truth = open_truth(out);
    const file_format truth_format = truth ? output_format(*truth, detail::truth_formats) : file_format::csv;

    const graphon_sample sample = sample_graph(model, n,
                                               {.seed = settings_.seed,
                                                .stop = settings_.stop,
                                                .on_progress = settings_.on_progress,
                                                .shape = shape(),
                                                .first_side = first_side_,
                                                .unobserved_share = unobserved_share_});
    write_options writing{.stop = settings_.stop, .on_progress = settings_.on_progress};
    if (truth) detail::write_truth(*truth, truth_format, sample, writing);
    if (std::count(graph_formats.begin(), graph_formats.end(), format) > 0) {
      writing.vertex_attributes = detail::latent_attributes(sample);
    }
    write_network(out, format, numbered_network(sample.graph), writing);
    out.commit();
    if (detail::is_edge_list(format) && shape() != network_shape::undirected)
      term.note(fmt::format("an edge list does not say its shape: read it with --{}", name_of(shape())));
    if (const std::size_t lost = detail::unlisted_vertices(sample.graph);
        detail::is_edge_list(format) && lost > 0) {
      term.note(fmt::format(
          "an edge list leaves out the {} vertices without edges; .graphml and .npy keep them", lost));
    }
    if (!truth) return success;
    truth->commit();
    if (!truth_path_) term.note("the true probabilities are in " + truth->path().string());
    return success;
  }

  study_options settings_;
  std::optional<std::string> study_;
  std::optional<std::string> matrix_path_;
  std::optional<std::string> truth_path_;
  std::string output_ = "-";
  std::optional<std::uint64_t> first_side_;
  double unobserved_share_ = 0;
  bool directed_ = false;
  bool bipartite_ = false;
  bool list_ = false;
  bool csv_ = false;
  bool json_ = false;
};

const subcommand<simulate_command> registered("simulate",
                                              "Draw a graph with its true probabilities, or run a study");

}  // namespace
}  // namespace edgeprob::cli
