#pragma once

// Signs that the names in a file do not stand one for one for the vertices that its author meant.

#include "io/document.hpp"

namespace edgeprob::detail {

/// Refuses a number that has two spellings, such as 3 and 3.0, and adds a note of names that look alike.
void check_names(network& net, const source& in);

/// Whether the sources and the targets of a list seem to be two kinds of thing.
bool seem_two_sets(const table_columns& columns, const document& doc);

}  // namespace edgeprob::detail
