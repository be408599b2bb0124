#pragma once

// The writer of each format, and what they share.

#include "io/document.hpp"
#include "support/monitor.hpp"

#include <edgeprob/io/output.hpp>

#include <functional>
#include <string>
#include <vector>

namespace edgeprob::detail {

/// Short text that reads back as the same float.
void append_number(std::string& text, float value);

/// The same into room for longest_number characters. Returns the end of the text.
char* write_number(char* out, float value);
inline constexpr std::size_t longest_number = 24;

std::string number_text(float value);

/// Writes what append(text, range) gives for consecutive ranges of `size` indices, formatting in parallel.
void write_ranges(output_file& out, std::size_t count, std::size_t size, const write_options& options,
                  const std::function<void(std::string&, index_range)>& append);

/// The same, calling append(text, index) for each index.
void write_each(output_file& out, std::size_t count, const write_options& options,
                const std::function<void(std::string&, std::size_t)>& append);

/// The source is on the first side, if there are two.
inline vertex_pair as_written(const pair_domain& domain, vertex_pair pair) {
  return domain.is_bipartite() ? domain.canonical(pair) : pair;
}

inline std::string_view observed_cell(pair_state state) {
  return state == pair_state::unobserved ? "" : state == pair_state::edge ? "1" : "0";
}

/// The quantities of a fit that tables and graph files show.
std::vector<quantity> shown_quantities(const estimates& fit, const write_options& options);

/// Whether all that the network's file holds is still there when it is written with these further attributes.
bool keeps_all(const network& net, file_format format, std::span<const std::string_view> of_edges,
               std::span<const std::string_view> of_vertices);

/// A document with what is to be added to it.
class annotated {
 public:
  annotated(const network& net, std::shared_ptr<const document> content, const estimates* fit,
            const write_options& options, bool in_place);

  const network& net;
  const document& doc;
  const write_options& options;
  const std::vector<quantity> quantities;  ///< Empty without a fit.
  attribute_table added;                   ///< To the vertices; `in_place`, by their positions in the file.

  /// Whether the document's edge attribute of this name gives way to the fit's, or is left of an earlier fit.
  bool replaces(std::string_view name) const;

  /// One value for each of `quantities`; none for a loop, which the model does not have.
  std::span<const float> values(std::size_t entry) const;

  /// For a format that has a weight and no attributes: " 1" or " NaN" if any pair is unobserved.
  std::string_view weight_word(std::size_t entry) const;

  /// Whether two entries join the same pair, in the same direction if the document is directed.
  bool has_parallel_entries() const;

 private:
  std::shared_ptr<const document> content_;
  std::vector<float> values_;
};

void write_entries_csv(output_file& out, char separator, const annotated& what);
void write_pairs_csv(output_file& out, char separator, const network& net, const estimates& fit,
                     const write_options& options);
void write_adjacency_npy(output_file& out, const simple_graph& graph);

// These write the graph alone.
void write_edgelist(output_file& out, const annotated& what);
void write_pajek(output_file& out, const annotated& what);
void write_mtx(output_file& out, const annotated& what);
void write_metis(output_file& out, const annotated& what);

// These write a document that came in another format.
void write_gml(output_file& out, const annotated& what);
void write_graphml(output_file& out, const annotated& what);
void write_gexf(output_file& out, const annotated& what);
void write_dot(output_file& out, const annotated& what);

// These edit the text of a document in their own format, and so keep even what the reader passed over.
void annotate_gml(output_file& out, const annotated& what);
void annotate_graphml(output_file& out, const annotated& what);
void annotate_gexf(output_file& out, const annotated& what);
void annotate_dot(output_file& out, const annotated& what);

}  // namespace edgeprob::detail
