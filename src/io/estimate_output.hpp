#pragma once

#include <edgeprob/io/output.hpp>

#include <optional>
#include <string>

namespace edgeprob::detail {

/// What `estimate` and `batch` write for a format and a value of --pairs.
class estimate_output {
 public:
  /// `pairs` is "edges", "all" or a file. Throws std::invalid_argument if the format cannot hold those.
  estimate_output(file_format format, std::string pairs);

  /// Whether the output is the input given back, for which read_options::keep_document must be set.
  bool annotates() const noexcept { return format_ != file_format::npy && pairs_ == "edges"; }

  /// The file that lists the pairs, if one does.
  std::optional<std::filesystem::path> pairs_file() const;

  pair_selection pairs(const network& net) const;

  /// Writes a fit of pairs(net), and commits the file.
  void write(output_file& out, const network& net, const estimates& fit, const options& settings) const;

 private:
  file_format format_;
  std::string pairs_;
};

}  // namespace edgeprob::detail
