#pragma once

// Features as a file or a host language gives them, and the way from there to a network's vertices.

#include "io/vertex_finder.hpp"

#include <edgeprob/io/network.hpp>

#include <optional>
#include <string>
#include <vector>

namespace edgeprob::detail {

struct feature_table {
  std::string origin;  ///< Stands in messages.
  std::size_t rows = 0;
  std::optional<std::vector<std::string>> names =
      {};                                    ///< Of the rows, unless they are the vertices in order.
  std::vector<vertex_feature> columns = {};  ///< Their entries have rows in place of vertices.
  std::vector<message> notes = {};
};

/// The vertices that a table is about: one side of a bipartite network, or all of them.
class table_subjects {
 public:
  /// For side::unknown, all. Throws graph_error for the second side of a network that has none.
  table_subjects(const network& net, side which);

  vertex_id first() const noexcept { return first_; }
  std::size_t size() const noexcept { return size_; }
  side which() const noexcept { return which_; }

  /// "the network", "the first side" or "the second side".
  std::string_view phrase() const;

  /// Counts from first().
  std::optional<vertex_id> find(std::string_view name) const;

  /// Throws graph_error unless a table of so many rows has one for each vertex.
  void require_rows(std::size_t rows, const std::string& origin) const;

 private:
  side which_;
  vertex_id first_;
  std::size_t size_;
  vertex_finder finder_;
};

/// Adds the table's features to those of the network, and its notes. Names that the network lacks are left
/// out, or with `add_vertices` follow the others of their side; then it returns their rows. Throws
/// graph_error if the rows do not fit the vertices.
std::vector<std::size_t> add_features(network& net, feature_table table, side which, bool add_vertices);

/// Adds vertices without edges at the end of a side. Their features are unknown.
void append_vertices(network& net, const table_subjects& to, std::span<const std::string> names);

}  // namespace edgeprob::detail
