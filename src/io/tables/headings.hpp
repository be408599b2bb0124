#pragma once

// What the headings of a table's columns say, in a file or in a host's data frame.

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace edgeprob::detail {

using column_pair = std::pair<std::size_t, std::size_t>;

/// The positions of two headings such as source and target, or from and to.
std::optional<column_pair> named_ends(const std::vector<std::string>& headings);

/// Whether the two are such as node1 and node2, "Gene A" and "Gene B", or rep1 and rep2.
bool are_twins(std::string_view first, std::string_view second);

/// The named ends, or else all the twins that stand side by side, and are not the start of a series.
std::vector<column_pair> headed_ends(const std::vector<std::string>& headings);

/// The position of a heading: as it is spelt or else in any case, and with any # before it.
std::optional<std::size_t> column_headed(const std::vector<std::string>& headings, std::string_view name);

/// Whether two names differ in their last character at most, as V1 and V3 do.
bool are_siblings(std::string_view first, std::string_view second);

/// Whether any heading from `first` on is a usual one for weights.
bool names_a_weight(const std::vector<std::string>& headings, std::size_t first);

/// Such as Total, above or beside a matrix.
bool is_summary_heading(std::string_view heading);

/// Such as userId or user_id, but not Aphid.
bool is_id_heading(std::string_view heading);

/// Whether this is what R, pandas or a person puts above the names or the numbers of the rows.
bool is_row_heading(std::string_view heading);

}  // namespace edgeprob::detail
