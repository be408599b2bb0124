#pragma once

// Reading stored networks; docs/formats.md describes each format.

#include <edgeprob/errors.hpp>
#include <edgeprob/names.hpp>
#include <edgeprob/simple_graph.hpp>

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

namespace edgeprob {

namespace detail {
struct document;
}

/// As read_options::format, `edgelist` and `matrix` say what a table holds; `csv` and `tsv` leave that open.
enum class file_format {
  edgelist,
  csv,
  tsv,
  matrix,
  adjlist,
  sif,
  konect,
  gml,
  graphml,
  gexf,
  pajek,
  mtx,
  metis,
  dot,
  npy,
};

template <>
inline constexpr auto names_of<file_format> =
    std::to_array<std::string_view>({"edgelist", "csv", "tsv", "matrix", "adjlist", "sif", "konect", "gml",
                                     "graphml", "gexf", "pajek", "mtx", "metis", "dot", "npy"});

/// The format that a file's extension stands for, in any case and before any ".gz".
std::optional<file_format> format_of_extension(const std::filesystem::path& path);

/// Where the features of the vertices come from; see docs/features.md.
struct feature_options {
  std::vector<std::string> attributes = {};  ///< Of the vertices in the network's own file.

  /// Each a table whose first column names the vertex, or a .npy or .mtx with a row for each vertex in order.
  /// In a bipartite network they are of the first side and of the second.
  std::optional<std::filesystem::path> features = {};
  std::optional<std::filesystem::path> column_features = {};

  bool add_vertices = false;  ///< Whether a name that only such a table has becomes a vertex without edges.
};

/// Settles what a file leaves open.
struct read_options {
  std::optional<file_format> format = {};

  /// Columns of a table, by name or counted from 1. `weight` may also name an edge attribute, or be "none".
  std::optional<std::string> source = {};
  std::optional<std::string> target = {};
  std::optional<std::string> weight = {};

  std::optional<double> min_weight = {};  ///< The least weight that makes an edge; else any above 0.
  std::optional<bool> header = {};        ///< Whether a table's first row names its columns.
  std::optional<char> separator = {};     ///< Between a table's cells; ' ' for runs of spaces and tabs.
  bool bipartite = false;                 ///< Sources and targets, or rows and columns, are two sets.

  std::optional<std::string> encoding = {};  ///< As iconv names it; else UTF-8, or as the file declares.

  /// Keep what write_network() needs to give the file back: ids, attributes, directions, parallel edges.
  bool keep_document = true;

  std::stop_token stop = {};

  /// These two set the shape whatever the file says. `symmetrize` outranks the others; without it,
  /// `directed` with `bipartite` is an option_error.
  bool directed = false;
  bool symmetrize = false;

  /// A table that lists by name the pairs that nobody observed.
  std::optional<std::filesystem::path> unobserved = {};

  feature_options vertices = {};
};

/// The columns of a list of edges, by their headings or else counted from 1.
struct table_columns {
  std::string source;
  std::string target;
  std::optional<std::string> weight = {};
  std::vector<std::string> ignored = {};  ///< They have no part in the graph, but are kept as attributes.
};

/// How a file's entries became the edges of a simple graph.
struct file_folding {
  std::size_t entries = 0;  ///< A symmetric matrix counts each pair once.
  std::size_t merged =
      0;  ///< Entries that repeated a pair: in either direction, unless the graph is directed.
  std::size_t loops = 0;
  std::size_t weak = 0;   ///< Entries of weight 0, or under read_options::min_weight.
  bool directed = false;  ///< The file has directions, which the graph has not.
  bool weighted = false;

  /// The pairs that come in both orders in a list with no mark of direction, if the others do not.
  std::size_t reciprocal = 0;

  /// A list was read as one set of vertices, but its sources and targets seem to be two kinds of thing.
  bool seems_bipartite = false;

  std::optional<table_columns> columns = {};

  /// What the user should check, such as two names that differ only in case, or totals that were left out.
  std::vector<std::string> notes = {};
};

/// A graph with its vertices' names. It need not come from a file: network{graph, names} can be written.
struct network {
  simple_graph graph;
  std::vector<std::string> names;  ///< In UTF-8, and distinct but for any that the two sides share.
  file_format format = file_format::edgelist;
  file_folding folded = {};
  std::shared_ptr<const detail::document> document = {};  ///< What the file held beyond the above, if kept.

  /// What a person should know of its features, such as the names that a table and the graph do not share.
  std::vector<message> feature_notes = {};
};

/// The graph with its vertices named "0", "1" and so on.
network numbered_network(simple_graph graph);

/// Reads a file, gzipped or not, or standard input for "-". Throws file_error, limit_error or cancelled,
/// and std::invalid_argument for options that no file could satisfy.
network read_network(const std::filesystem::path& path, const read_options& options = {});

/// The same from memory. `name` stands in messages, and its extension hints at the format.
network parse_network(std::string bytes, const std::string& name, const read_options& options = {});

/// What was folded, as a phrase such as "ignored directions, dropped 2 self-loops"; empty if nothing was.
std::string describe(const file_folding& folded);

/// The pairs that a table lists by name, in its order; in a bipartite network, with the first side first.
/// Throws file_error, quoting any unknown name or impossible pair.
std::vector<vertex_pair> read_pairs(const std::filesystem::path& path, const network& net);

}  // namespace edgeprob
