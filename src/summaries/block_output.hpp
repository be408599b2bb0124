#pragma once

// What `edgeprob blocks` prints and writes.

#include <edgeprob/block_structure.hpp>
#include <edgeprob/io/output.hpp>

#include <array>
#include <string>

namespace edgeprob::detail {

inline constexpr std::array class_formats = {file_format::csv,  file_format::tsv, file_format::graphml,
                                             file_format::gexf, file_format::gml, file_format::dot};

inline constexpr auto class_attributes = std::to_array<std::string_view>({"block_class", "block_certainty"});

std::string blocks_text(const network& net, const block_structure& fit);
std::string blocks_json(const network& net, const block_structure& fit);

/// A table with a row for each vertex, or the network with its vertices' classes added. The caller commits.
void write_classes(output_file& out, file_format format, const network& net, const block_structure& fit,
                   write_options options);

}  // namespace edgeprob::detail
