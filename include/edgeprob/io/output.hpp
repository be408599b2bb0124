#pragma once

// Writing networks and estimates.

#include <edgeprob/estimates.hpp>
#include <edgeprob/io/network.hpp>
#include <edgeprob/progress.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace edgeprob {

/// A file that appears whole, on commit(), or not at all, even if the process is killed. Make it before the
/// long work: the constructor throws file_error if the path cannot be written. "-" is standard output;
/// it, devices and pipes are written as the bytes come. A path that ends in ".gz" is compressed.
class output_file {
 public:
  explicit output_file(const std::filesystem::path& path);
  output_file(output_file&& other) noexcept;
  output_file& operator=(output_file&& other) noexcept;
  ~output_file();

  const std::filesystem::path& path() const noexcept;

  /// Whether this is standard output, a device or a pipe.
  bool is_stream() const noexcept;

  /// Unbuffered, so hand it large pieces. Throws file_error.
  void write(std::string_view bytes);
  void commit();

 private:
  struct state;
  std::unique_ptr<state> state_;
};

/// The formats that can hold attributes of vertices and edges.
inline constexpr std::array graph_formats = {file_format::graphml, file_format::gexf, file_format::gml,
                                             file_format::dot};

/// The formats that can hold estimates.
inline constexpr std::array estimate_formats = {file_format::csv,     file_format::tsv,  file_format::npy,
                                                file_format::graphml, file_format::gexf, file_format::gml,
                                                file_format::dot};

/// The formats that write_network() writes.
inline constexpr std::array network_formats = {file_format::csv,     file_format::tsv,  file_format::npy,
                                               file_format::graphml, file_format::gexf, file_format::gml,
                                               file_format::dot,     file_format::mtx,  file_format::edgelist,
                                               file_format::pajek,   file_format::metis};

/// The format that the extension stands for; for a stream without one, the first allowed.
/// Throws std::invalid_argument, listing the allowed extensions, for any other.
file_format output_format(const output_file& out, std::span<const file_format> allowed);

struct vertex_attribute {
  std::string name;
  std::variant<std::vector<std::int64_t>, std::vector<double>, std::vector<std::string>> values;
};

struct write_options {
  bool diagnostics = false;  ///< Write every quantity of a fit, not just the probability and its interval.
  std::vector<vertex_attribute> vertex_attributes =
      {};  ///< For graph_formats; each replaces any of its name.
  std::stop_token stop = {};
  progress_callback on_progress = {};
};

/// The pairs that write_network() asks a fit for.
pair_selection pairs_to_annotate(const network& net, file_format format);

/// Writes the network as it was read. The caller commits, here and below.
void write_network(output_file& out, file_format format, const network& net,
                   const write_options& options = {});

/// The same, with a fit's values on each edge, in place of any earlier ones.
void write_network(output_file& out, file_format format, const network& net, const estimates& fit,
                   const write_options& options = {});

/// Writes the pairs that a fit holds as csv or tsv, or, if it holds all, as npy.
void write_estimates(output_file& out, file_format format, const network& net, const estimates& fit,
                     const write_options& options = {});

/// Writes a NumPy array of that shape, from values in row-major order.
void write_npy(output_file& out, std::span<const float> values, const std::vector<std::size_t>& shape);
void write_npy(output_file& out, std::span<const double> values, const std::vector<std::size_t>& shape);

/// Text as one cell of a table: quoted if need be, and behind an apostrophe if a spreadsheet would run it.
std::string csv_cell(std::string_view text, char separator = ',');

}  // namespace edgeprob
