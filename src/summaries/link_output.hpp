#pragma once

// What `links` writes.

#include <edgeprob/estimates.hpp>
#include <edgeprob/io/output.hpp>
#include <edgeprob/message.hpp>

#include <array>
#include <string>
#include <vector>

namespace edgeprob::detail {

inline constexpr std::array link_formats = {file_format::csv, file_format::tsv};

/// Throws graph_error, quoting the name, if the network has no such vertex, or one on each side.
vertex_id vertex_named(const network& net, const std::string& name);

/// The missing links and then the spurious ones of a fit of ranked_pairs, in the columns of a table of
/// estimates and with any chances.
void write_links(output_file& out, file_format format, const network& net, const estimates& fit,
                 const link_ranking<>& links, const write_options& options);

/// The same, after the fit's summary and any count of the real ones.
void write_links_json(output_file& out, const network& net, const estimates& fit, const link_ranking<>& links,
                      const write_options& options);

/// What a reader of the rows should know: which pairs competed, how many are real, and whether that is any
/// good.
std::vector<message> link_notes(const estimates& fit, const ranked_pairs& request,
                                const link_ranking<>& links);

}  // namespace edgeprob::detail
