#pragma once

// What `edgeprob info` prints, and what the other subcommands say of their input.

#include <edgeprob/io/network.hpp>

#include <optional>
#include <string>

namespace edgeprob::detail {

/// The line for standard error: what was folded, and what shape and columns were taken. A plain network read
/// whole, and beyond doubt, has none.
std::optional<message> reading_note(const network& net);

/// All that was folded on the way from the file to `fitted`, which is the network's graph or that
/// symmetrized.
file_folding folding_into(const network& net, const simple_graph& fitted);

/// The reader's notes, and the advice for a list that may have another shape than it was read as.
std::optional<message> reading_advice(const file_folding& folded);

/// The same, after the columns that were taken if any others were ignored.
std::optional<message> reading_doubts(const file_folding& folded);

std::string summary_text(const network& net);

/// With the vertices' names too, in their order.
std::string summary_json(const network& net);

}  // namespace edgeprob::detail
