#include "io/estimate_output.hpp"

#include "graph/checks.hpp"
#include "support/message.hpp"

namespace edgeprob::detail {

estimate_output::estimate_output(file_format format, std::string pairs)
    : format_(format), pairs_(std::move(pairs)) {
  if (format == file_format::csv || format == file_format::tsv || pairs_ == "edges") return;
  if (format == file_format::npy && pairs_ == "all") return;
  throw option_error(say("{} needs a .csv or .tsv output, since .{} holds {}", option("pairs", pairs_),
                         name_of(format), format == file_format::npy ? "all pairs" : "the network's edges"));
}

std::optional<std::filesystem::path> estimate_output::pairs_file() const {
  if (pairs_ == "edges" || pairs_ == "all") return std::nullopt;
  return pairs_;
}

pair_selection estimate_output::pairs(const network& net) const {
  if (annotates()) return pairs_to_annotate(net, format_);
  if (const auto file = pairs_file()) return read_pairs(*file, net);
  require_matrix_limit(net.graph.domain(), "a result of all pairs",
                       say("{} or {} with a .csv output, or the command links", option("pairs", "edges"),
                           option("pairs", "FILE")));
  return all_pairs;
}

void estimate_output::write(output_file& out, const network& net, const estimates& fit,
                            const options& settings) const {
  const write_options how = {
      .diagnostics = settings.diagnostics, .stop = settings.stop, .on_progress = settings.on_progress};
  if (annotates()) {
    write_network(out, format_, net, fit, how);
  } else {
    write_estimates(out, format_, net, fit, how);
  }
  out.commit();
}

}  // namespace edgeprob::detail
