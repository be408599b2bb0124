#pragma once

// What a file holds, in terms common to all formats. A reader fills a document_builder; a writer reads
// the document.

#include "io/attributes.hpp"
#include "io/name_table.hpp"
#include "io/source.hpp"

#include <edgeprob/io/network.hpp>

#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <optional>
#include <vector>

namespace edgeprob::detail {

/// An edge as the file has it.
struct entry {
  vertex_id u;
  vertex_id v;
  bool directed = false;
  pair_state state = pair_state::edge;  ///< By its weight alone.
};

/// Its vertices are numbered as the network's are.
struct document {
  file_format format = file_format::edgelist;
  source origin = {};  ///< Kept for the formats that are annotated in place.
  std::vector<std::string> ids = {};
  std::vector<std::string> labels = {};  ///< See label(): the last vertices may lack theirs.
  std::vector<entry> entries = {};
  bool directed = false;  ///< Whether any entry is.
  attribute_table graph_attributes = {};
  attribute_table vertex_attributes = {};
  attribute_table edge_attributes = {};
  std::string weight_name = "weight";     ///< Of a table's column.
  std::vector<vertex_id> positions = {};  ///< Of the vertices in the file, if they were renumbered.

  /// Empty for a vertex that has none.
  std::string_view label(std::size_t v) const { return v < labels.size() ? labels[v] : std::string_view(); }

  /// The label, or else the id.
  const std::string& name(std::size_t v) const { return label(v).empty() ? ids[v] : labels[v]; }
};

/// A nonzero element of an adjacency matrix.
struct matrix_cell {
  vertex_id u;
  vertex_id v;
  double weight;

  friend auto operator<=>(const matrix_cell&, const matrix_cell&) = default;
};

/// A matrix in memory. Its lines are its rows or, if it is stored `by_columns`, its columns.
struct dense_matrix {
  std::size_t rows;
  std::size_t columns;
  bool by_columns;

  /// A line as bytes, if it is quick to tell that it holds only zeros and ones; else nothing.
  std::function<std::span<const std::uint8_t>(std::size_t line)> binary;
  std::function<std::span<const double>(std::size_t line)> values;
};

enum class side : std::uint8_t { unknown, first, second };

/// Gathers what a file or a host's graph holds, and decides what network that is. A weight of NaN makes a
/// pair unobserved. Every `place` points into the source's text, for messages, or is null.
class document_builder {
 public:
  document_builder(const source& in, const read_options& options) : in(in), options(options) {}

  const source& in;
  const read_options& options;
  document doc;

  /// Whether this is a matrix in a file, of which one triangle may stand for the whole.
  bool may_be_triangle = false;

  /// Whether each cell of the matrix is known to equal its mirror image, which spares looking.
  bool is_mirrored = false;

  /// Whether an entry without a direction stands for both arcs even under read_options::directed.
  bool mutual = false;

  /// See file_folding.
  std::optional<table_columns> columns;
  std::vector<std::string> notes;

  /// Whether attributes are wanted.
  bool keeps() const noexcept { return options.keep_document || !options.vertices.attributes.empty(); }

  std::size_t vertex_count() const noexcept { return ids_.size() + doc.ids.size(); }
  std::optional<vertex_id> find(std::string_view id) const { return ids_.find(id); }

  /// The vertex of that id, which is added if new.
  vertex_id vertex(std::string_view id, const char* place) {
    const vertex_id v = ids_.insert(id);
    if (v >= max_vertices) too_many_vertices(place);
    return v;
  }

  /// A vertex that must be new.
  vertex_id declare(std::string_view id, const char* place);

  /// Throws limit_error unless there may be so many more vertices, and makes room for them.
  void expect_vertices(std::size_t count, const char* place);

  /// Declares `count` vertices whose ids are numbers, counted from `first`, after any side's prefix.
  void declare_numbered(std::size_t count, std::size_t first, const char* place, side which = side::unknown);

  /// The same for the rows and columns of a matrix, which are two sides under read_options::bipartite.
  /// Returns the vertex of the first column.
  vertex_id declare_matrix(std::size_t rows, std::size_t columns, std::size_t first, const char* place);

  /// The vertex of that name on one side, which is added if new. The other side may have the same name.
  vertex_id vertex_on(side which, std::string_view name, const char* place);

  /// The vertex that a list names as a source or a target, which are two sides under read_options::bipartite.
  vertex_id end(side which, std::string_view name, const char* place) {
    return options.bipartite ? vertex_on(which, name, place) : vertex(name, place);
  }

  /// Declares two modes. finish() numbers the first side first.
  void put_on(side which, vertex_id v);

  void label(vertex_id v, std::string_view text);
  bool has_label(vertex_id v) const { return !doc.label(v).empty(); }

  /// Has finish() number the vertices in the order of their ids, if all those are whole numbers after any
  /// side's prefix.
  void order_numerically() { orders_numerically_ = true; }

  /// Notes an attribute of the entry that add_attributed() adds next, and its weight if this is that.
  void attribute(std::string_view name, std::string_view value, value_type type = value_type::unknown);
  void add_attributed(vertex_id u, vertex_id v, bool directed, const char* place);

  /// Notes the attribute "weight" where the format says that it decides no edge. If any such value would do
  /// so in another format, they all go by the name "stated_weight".
  void keep_idle_weight(std::string_view value);

  /// Notes an attribute of a vertex, and its label or its side if this is that.
  void attribute(vertex_id v, std::string_view name, std::string_view value,
                 value_type type = value_type::unknown);

  /// The vertex that an edge's end names, which must have been declared.
  vertex_id declared(std::string_view id, const char* place) const;

  /// The same for a vertex known by its number, from `first` to `first + count - 1`. Counts from 0.
  vertex_id numbered(std::string_view word, std::size_t first, std::size_t count, const char* place) const;

  /// Returns the entry's row among the edge attributes. An entry without a weight weighs 1.
  std::size_t add(vertex_id u, vertex_id v, std::optional<double> weight, bool directed, const char* place) {
    if (doc.entries.size() % checkpoint_interval == 0) checkpoint();
    if (ignores_weights_) weight.reset();
    has_weights_ |= weight.has_value();
    doc.directed |= directed;
    doc.entries.push_back({u, v, directed, weigh(u, v, weight.value_or(1), place)});
    return doc.entries.size() - 1;
  }

  /// Adds an element of an adjacency matrix, in which 0 is no entry. A file has these or other entries.
  void add_cell(vertex_id u, vertex_id v, double weight, const char* place);

  /// Adds all the elements at once, after declare_matrix(). They must last until finish().
  void add_matrix(dense_matrix matrix);

  /// Throws `cancelled` on request, and limit_error when memory runs out.
  void checkpoint() const;

  network finish() &&;

 private:
  static constexpr std::size_t checkpoint_interval = 1U << 16U;
  static constexpr std::size_t no_weight = SIZE_MAX;

  /// What the entries have shown so far.
  struct tally {
    double lightest = std::numeric_limits<double>::infinity();
    double heaviest = -std::numeric_limits<double>::infinity();
    std::size_t weak = 0;
    std::array<bool, 2> fills = {};  ///< Whether any weight lies below the diagonal, and above it.
  };

  /// What an entry of this weight says of its pair. Refuses weights that need read_options::min_weight.
  pair_state weigh(vertex_id u, vertex_id v, double weight, const char* place) {
    if (u == v) return pair_state::edge;
    if (std::isnan(weight)) return pair_state::unobserved;
    if (weight < 0 && !options.min_weight) refuse_weight(weight, place);
    const bool joins = options.min_weight ? weight >= *options.min_weight : weight > 0;
    seen_.lightest = std::min(seen_.lightest, weight);
    seen_.heaviest = std::max(seen_.heaviest, weight);
    seen_.weak += static_cast<std::size_t>(!joins);
    seen_.fills[static_cast<std::size_t>(u < v)] = true;
    return joins ? pair_state::edge : pair_state::absent;
  }

  [[noreturn]] void too_many_vertices(const char* place) const;
  [[noreturn]] void refuse_weight(double weight, const char* place) const;

  // In folding.cpp.
  void find_sides();
  void renumber(bool by_side);
  simple_graph fold(const pair_domain& domain);
  simple_graph fold_dense(const pair_domain& domain);
  simple_graph shaped_graph(file_folding& folded);
  std::vector<vertex_pair> unobserved_pairs(const pair_domain& domain) const;
  void keep_cells(bool as_arcs);
  std::vector<std::string> names(std::size_t first_side);

  /// How surely an attribute of this name is the weight: the less, the surer.
  std::size_t weight_priority(std::string_view name);

  name_table ids_;            // until finish() moves them to the document
  std::size_t numbered_ = 0;  // how many of them declare_numbered() made up
  name_table attribute_names_;
  std::vector<std::size_t> priorities_;  // of attribute_names_
  std::size_t next_priority_ = no_weight;
  std::optional<double> next_weight_;
  std::string unusable_weight_;
  std::string_view idle_weight_name_ = "weight";
  std::vector<side> sides_;
  std::vector<side> sides_by_attribute_;
  std::vector<matrix_cell> cells_;
  std::vector<vertex_pair> missing_cells_;
  std::optional<dense_matrix> dense_;
  bool ignores_weights_ = options.weight == "none";
  bool has_weights_ = false;
  bool is_matrix_ = false;
  bool is_triangle_ = false;
  bool orders_numerically_ = false;
  tally seen_;
};

/// The id of a vertex on one side of a file that names each side's vertices on their own: L1, or R1.
std::string id_on(side which, std::string_view name);

/// The labels of `count` vertices from `first` on, or else their ids, with the id added to each that repeats.
std::vector<std::string> distinct_names(const document& doc, std::size_t first, std::size_t count);

/// The rule that a matrix of this shape breaks, and the way out. That is not read_options::bipartite for a
/// narrow one whose numbers `may_be_ends` of edges.
message not_square(std::size_t rows, std::size_t columns, bool may_be_ends = true);

/// Whether a column or attribute of this name holds weights; the lower the rank, the surer.
std::optional<std::size_t> weight_rank(std::string_view name);

/// Whether the text stands for no value, as R, pandas and spreadsheets write that.
bool is_missing(std::string_view text);

/// Whether a name is spelt exactly as some program writes a missing one. Nan and Na are names.
bool is_missing_name(std::string_view name);

/// Whether it is blank or a dash, which unlike NA may just save writing the usual value.
inline bool is_left_blank(std::string_view text) { return text.empty() || text == "-"; }

}  // namespace edgeprob::detail
