#pragma once

// Where features come from. docs/features.md states the rules.

#include "io/features/feature_table.hpp"

namespace edgeprob::detail {

/// Gives a network all that read_options::vertices asks for. Attributes need its document.
void read_features(network& net, const read_options& options);

/// A table of text, a .npy or a .mtx. Of the options it reads the encoding and the stop token.
feature_table read_feature_file(const std::filesystem::path& path, const table_subjects& subjects,
                                const read_options& options);

/// A table of text whose first column names the vertex.
feature_table read_named_rows(const source& in, const table_subjects& subjects);

/// The position of a vertex attribute among those that there are, in its own letter case if possible. Throws
/// graph_error, which lists them.
std::size_t attribute_position(std::span<const std::string> known, const std::string& name);

/// Whether a column of this name, such as "id" or "Node name", would hold the vertices' names.
bool is_name_of_names(std::string_view header);

}  // namespace edgeprob::detail
