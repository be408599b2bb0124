#pragma once

// The reader of each format. Each is in the file of its name.

#include "io/document.hpp"

namespace edgeprob::detail {

/// An edge list or a matrix, with any separator. It sets the document's format to what it found.
void read_table(document_builder& out);

void read_npy(document_builder& out);

}  // namespace edgeprob::detail
