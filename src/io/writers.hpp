#pragma once

// The writer of each format, and what they share.

#include "io/document.hpp"
#include "support/monitor.hpp"

#include <edgeprob/io/output.hpp>

#include <functional>
#include <string>
#include <vector>

namespace edgeprob::detail {

/// The shortest text that reads back as the same float.
void append_number(std::string& text, float value);

/// Writes what append(text, range) gives for consecutive ranges of `size` indices, formatting in parallel.
void write_ranges(output_file& out, std::size_t count, std::size_t size, const write_options& options,
                  const std::function<void(std::string&, index_range)>& append);

/// The quantities of a fit that tables and graph files show.
std::vector<quantity> shown_quantities(const estimates& fit, const write_options& options);

/// A document with what is to be added to it.
class annotated {
 public:
  annotated(const network& net, std::shared_ptr<const document> content, const estimates* fit,
            const write_options& options);

  const network& net;
  const document& doc;
  const write_options& options;
  const std::vector<quantity> quantities;  ///< Empty without a fit.
  attribute_table added;                   ///< To the vertices.

  /// Whether the document's edge attribute of this name gives way to the fit's, or is left of an earlier fit.
  bool replaces(std::string_view name) const;

  /// One value for each of `quantities`; none for a loop, which the model does not have.
  std::span<const float> values(std::size_t entry) const;

 private:
  std::shared_ptr<const document> content_;
  std::vector<float> values_;
};

void write_entries_csv(output_file& out, char separator, const annotated& what);
void write_pairs_csv(output_file& out, char separator, const network& net, const estimates& fit,
                     const write_options& options);
void write_adjacency_npy(output_file& out, const simple_graph& graph);

}  // namespace edgeprob::detail
