#pragma once

// The reader of each format. Each is in the file of its name.

#include "io/document.hpp"

namespace edgeprob::detail {

/// Unpacks and decodes the bytes, and hands them to the reader of their format.
network read_source(const source& raw, const read_options& options);

/// An edge list or a matrix, with any separator. It sets the document's format to what it found.
void read_table(document_builder& out);

void read_adjlist(document_builder& out);
void read_sif(document_builder& out);
void read_konect(document_builder& out);
void read_gml(document_builder& out);
void read_graphml(document_builder& out);
void read_gexf(document_builder& out);
void read_pajek(document_builder& out);
void read_mtx(document_builder& out);
void read_metis(document_builder& out);
void read_dot(document_builder& out);
void read_npy(document_builder& out);

/// Throws file_error, with the kind of file, for an archive or a binary format that is not read.
void refuse_binary(const source& in);

/// The format that the start of the content shows, if it shows one. Refuses formats that are not read.
std::optional<file_format> format_of_content(const source& in);

}  // namespace edgeprob::detail
