#pragma once

// What a file holds, in terms common to all formats. A reader fills a document_builder; a writer reads
// the document.

#include "io/attributes.hpp"
#include "io/name_table.hpp"
#include "io/source.hpp"

#include <edgeprob/io/network.hpp>

#include <cmath>
#include <limits>
#include <optional>
#include <vector>

namespace edgeprob::detail {

/// An edge as the file has it.
struct entry {
  std::uint16_t u;
  std::uint16_t v;
  bool directed = false;
  bool joins = true;  ///< Whether its weight makes an edge.
};

struct document {
  file_format format = file_format::edgelist;
  source origin = {};  ///< Kept for the formats that are annotated in place.
  std::vector<std::string> ids = {};
  std::vector<std::string> labels = {};  ///< Empty for a vertex that has none.
  std::vector<entry> entries = {};
  bool directed = false;  ///< Whether any entry is.
  attribute_table graph_attributes = {};
  attribute_table vertex_attributes = {};
  attribute_table edge_attributes = {};
};

/// A nonzero element of an adjacency matrix.
struct matrix_cell {
  std::uint16_t u;
  std::uint16_t v;
  double weight;

  friend auto operator<=>(const matrix_cell&, const matrix_cell&) = default;
};

/// Every `place` points into the source's text, for messages, or is null.
class document_builder {
 public:
  document_builder(const source& in, const read_options& options) : in(in), options(options) {}

  const source& in;
  const read_options& options;
  document doc;

  /// Whether attributes are wanted.
  bool keeps() const noexcept { return options.keep_document; }

  std::size_t vertex_count() const noexcept { return ids_.size(); }
  std::optional<vertex_id> find(std::string_view id) const { return ids_.find(id); }

  /// The vertex of that id, which is added if new.
  vertex_id vertex(std::string_view id, const char* place) {
    const vertex_id v = ids_.insert(id);
    if (v >= max_vertices) too_many_vertices(place);
    return v;
  }

  /// A vertex that must be new.
  vertex_id declare(std::string_view id, const char* place);

  /// Declares `count` vertices whose ids are the prefix and a number, counted from `first`.
  void declare_numbered(std::size_t count, std::size_t first, const char* place,
                        std::string_view prefix = "");

  void label(vertex_id v, std::string_view text);
  bool has_label(vertex_id v) const { return v < doc.labels.size() && !doc.labels[v].empty(); }

  /// Renumbers the vertices in the order of their ids, if all those are whole numbers after any side's
  /// prefix.
  void order_numerically(bool two_sides);

  /// Notes an attribute of the entry that add_attributed() adds next, and its weight if this is that.
  void attribute(std::string_view name, std::string_view value, value_type type = value_type::unknown);
  void add_attributed(vertex_id u, vertex_id v, bool directed, const char* place);

  /// Notes an attribute of a vertex, and its label if this is that.
  void attribute(vertex_id v, std::string_view name, std::string_view value,
                 value_type type = value_type::unknown);

  /// The vertex that an edge's end names, which must have been declared.
  vertex_id declared(std::string_view id, const char* place) const;

  /// The same for a vertex known by its number, from `first` to `first + count - 1`. Counts from 0.
  vertex_id numbered(std::string_view word, std::size_t first, std::size_t count, const char* place) const;

  /// Whether an entry of this weight makes an edge. Refuses weights that need read_options::min_weight.
  bool admits(double weight, const char* place) {
    if (std::isnan(weight) || (weight < 0 && !options.min_weight)) refuse_weight(weight, place);
    const bool joins = options.min_weight ? weight >= *options.min_weight : weight > 0;
    lightest_ = std::min(lightest_, weight);
    heaviest_ = std::max(heaviest_, weight);
    weak_ += static_cast<std::size_t>(!joins);
    return joins;
  }

  /// Returns the entry's row among the edge attributes. An entry without a weight weighs 1.
  std::size_t add(vertex_id u, vertex_id v, std::optional<double> weight, bool directed, const char* place) {
    if (doc.entries.size() % checkpoint_interval == 0) checkpoint();
    if (ignores_weights_) weight.reset();
    has_weights_ |= weight.has_value();
    doc.directed |= directed;
    doc.entries.push_back({static_cast<std::uint16_t>(u), static_cast<std::uint16_t>(v), directed,
                           u == v || admits(weight.value_or(1), place)});
    return doc.entries.size() - 1;
  }

  /// Adds an element of an adjacency matrix, in which 0 is no entry. A file has these or other entries.
  void add_cell(vertex_id u, vertex_id v, double weight, const char* place);

  /// For a reader that folds a matrix itself, through admits(), and adds no cells.
  void set_folded_matrix(simple_graph graph) { folded_ = std::move(graph); }

  /// Throws `cancelled` on request, and limit_error when memory runs out.
  void checkpoint() const;

  network finish() &&;

 private:
  static constexpr std::size_t checkpoint_interval = 1U << 16U;
  static constexpr std::size_t no_weight = 4;

  [[noreturn]] void too_many_vertices(const char* place) const;
  [[noreturn]] void refuse_weight(double weight, const char* place) const;
  simple_graph fold() const;
  void keep_cells(bool weighted);

  /// How surely an attribute of this name is the weight: the less, the surer.
  std::size_t weight_priority(std::string_view name);

  name_table ids_;
  name_table attribute_names_;
  std::vector<std::size_t> priorities_;  // of attribute_names_
  std::size_t next_priority_ = no_weight;
  std::optional<double> next_weight_;
  std::string unusable_weight_;
  std::vector<vertex_id> order_;  // of ids_, where not their own
  std::vector<matrix_cell> cells_;
  std::optional<simple_graph> folded_;
  bool ignores_weights_ = options.weight == "none";
  bool has_weights_ = false;
  bool is_matrix_ = false;
  double lightest_ = std::numeric_limits<double>::infinity();
  double heaviest_ = -std::numeric_limits<double>::infinity();
  std::size_t weak_ = 0;
};

/// The ids of the two sides of a bipartite file that numbers each from 1 begin with these.
inline constexpr std::string_view left_side = "L";
inline constexpr std::string_view right_side = "R";

/// The rule that a matrix of this shape breaks.
std::string not_square(std::size_t rows, std::size_t columns);

/// Whether a column or attribute of this name holds weights; the lower the rank, the surer.
std::optional<std::size_t> weight_rank(std::string_view name);

/// Whether the text stands for no value, as R, pandas and spreadsheets write that.
bool is_missing(std::string_view text);

}  // namespace edgeprob::detail
