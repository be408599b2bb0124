#pragma once

#include "io/writers.hpp"

#include <functional>
#include <string>
#include <vector>

namespace edgeprob::detail {

/// The attributes that a graph file is to give the graph, its vertices or its edges: the document's own,
/// then the added ones.
class columns {
 public:
  enum class owner { graph, vertex, edge };

  struct column {
    std::string name;
    value_type type;
  };

  /// `spelling` makes a name legal. One that is then reserved, or taken, gets a number. The document's
  /// attributes named in `left_out` are the caller's to write.
  columns(const annotated& what, owner of, std::vector<std::string> reserved,
          const std::vector<std::string_view>& left_out = {},
          const std::function<std::string(std::string_view)>& spelling = {});

  const std::vector<column>& all() const noexcept { return all_; }

  /// Calls visit(position in all(), value) for each value that the row has.
  void for_each_value(std::size_t row, const std::function<void(std::size_t, std::string_view)>& visit) const;

 private:
  static constexpr std::size_t dropped = SIZE_MAX;

  const annotated& what_;
  owner owner_;
  const attribute_table& own_;
  std::vector<column> all_;
  std::vector<std::size_t> position_of_key_;
  std::size_t first_added_ = 0;
};

/// The value of one attribute in one row, if it has one.
std::optional<std::string_view> value_in(const attribute_table& table, std::size_t row,
                                         std::string_view name);

/// Whether the edges' attribute "id" came from XML's ids, and can be those again.
bool has_edge_ids(const document& doc);

}  // namespace edgeprob::detail
