// The Matrix Market exchange format, in its coordinate and its array form.

#include "io/features/feature_matrix.hpp"
#include "io/readers.hpp"
#include "io/text.hpp"
#include "io/writers.hpp"

#include <fmt/format.h>

namespace edgeprob::detail {
namespace {

enum class field { pattern, real, complex };
enum class symmetry { general, symmetric, skew };

/// For a document_builder or a feature_matrix.
template <class Builder>
class mtx_reader {
 public:
  explicit mtx_reader(Builder& out) : out_(out), in_(out.in), rest_(trimmed(in_.text)) {}

  void read() {
    const bool coordinate = read_banner();
    const std::string_view line = take_content_line(rest_, "%");
    const std::vector<std::string_view> sizes = words_of(line);
    if (sizes.size() != (coordinate ? 3 : 2) || !std::all_of(sizes.begin(), sizes.end(), parse_count)) {
      in_.fail(line.data(), coordinate ? "expected the counts of rows, columns and entries"
                                       : "expected the counts of rows and columns");
    }
    rows_ = *parse_count(sizes[0]);
    columns_ = *parse_count(sizes[1]);
    if (symmetry_ != symmetry::general && rows_ != columns_)
      in_.fail(line.data(), "a symmetric matrix must be square");
    first_column_ = out_.declare_matrix(rows_, columns_, 1, line.data());

    if (coordinate) {
      read_coordinates(*parse_count(sizes[2]));
    } else {
      read_array();
    }
    if (const std::string_view extra = take_content_line(rest_, "%"); !extra.empty()) {
      in_.fail(extra.data(), "the file has more entries than its header promises");
    }
  }

  bool is_symmetric() const { return symmetry_ == symmetry::symmetric; }

 private:
  /// Returns whether the entries have coordinates.
  bool read_banner() {
    const std::string banner = lower_case(take_line(rest_));
    auto words =
        words_of(std::string_view(banner).substr(std::min(banner.size(), banner.find_first_not_of('%'))));
    words.resize(5);
    if (words[0] != "matrixmarket" || words[1] != "matrix" || !is_one_of(words[2], {"coordinate", "array"}) ||
        !is_one_of(words[3], {"pattern", "real", "double", "integer", "unsigned-integer", "complex"}) ||
        !is_one_of(words[4], {"general", "symmetric", "skew-symmetric", "hermitian"})) {
      in_.fail(in_.text.data(), "expected a banner such as %%MatrixMarket matrix coordinate real symmetric");
    }
    field_ = words[3] == "pattern" ? field::pattern : words[3] == "complex" ? field::complex : field::real;
    symmetry_ = words[4] == "general"          ? symmetry::general
                : words[4] == "skew-symmetric" ? symmetry::skew
                                               : symmetry::symmetric;
    return words[2] == "coordinate";
  }

  void read_coordinates(std::uint64_t count) {
    for (std::uint64_t i = 0; i < count; ++i) {
      std::string_view line = take_content_line(rest_, "%");
      if (line.empty()) {
        in_.fail(in_.end(),
                 fmt::format("the header promises {} entries, but the file ends after {}", count, i));
      }
      const vertex_id row = out_.numbered(take_word(line), 1, rows_, line.data());
      const vertex_id column = out_.numbered(take_word(line), 1, columns_, line.data());
      add(row, column, line);
    }
  }

  /// By columns; of a symmetric matrix, the lower triangle.
  void read_array() {
    for (std::size_t column = 0; column < columns_; ++column) {
      const std::size_t first = symmetry_ == symmetry::general ? 0
                                : symmetry_ == symmetry::skew  ? column + 1
                                                               : column;
      out_.checkpoint();
      for (std::size_t row = first; row < rows_; ++row) {
        const std::string_view line = take_content_line(rest_, "%");
        if (line.empty())
          in_.fail(in_.end(), fmt::format("the file ends in column {} of {}", column + 1, columns_));
        add(row, column, line);
      }
    }
  }

  void add(vertex_id row, vertex_id column, std::string_view values) {
    const char* const place = values.data();
    const auto take_value = [&] {
      const std::string_view word = take_word(values);
      if (const auto value = parse_number(word)) return *value;
      if (!is_left_blank(word) && is_missing(word)) return std::numeric_limits<double>::quiet_NaN();
      in_.fail(place,
               fmt::format("expected the entry's value, found {}", word.empty() ? "nothing" : cited(word)));
    };
    const double weight = field_ == field::pattern ? 1 : take_value();
    if (field_ == field::complex && take_value() != 0) in_.fail(place, "a weight must be a real number");
    out_.add_cell(row, first_column_ + column, weight, place);
    if (symmetry_ != symmetry::general && row != column) {
      out_.add_cell(column, first_column_ + row, symmetry_ == symmetry::skew ? -weight : weight, place);
    }
  }

  Builder& out_;
  const source& in_;
  std::string_view rest_;
  field field_ = field::pattern;
  symmetry symmetry_ = symmetry::general;
  vertex_id first_column_ = 0;
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
};

}  // namespace

void read_mtx(document_builder& out) {
  out.may_be_triangle = true;
  mtx_reader reader(out);
  reader.read();
  out.is_mirrored = reader.is_symmetric() && !out.options.bipartite;
}

void read_mtx_features(feature_matrix& out) { mtx_reader(out).read(); }

void write_mtx(output_file& out, const annotated& what) {
  const std::vector<entry>& entries = what.doc.entries;
  const pair_domain& domain = what.net.graph.domain();
  const bool symmetric = domain.shape() == network_shape::undirected;
  out.write(fmt::format("%%MatrixMarket matrix coordinate {} {}\n{} {} {}\n",
                        domain.unobserved_count() > 0 ? "real" : "pattern",
                        symmetric ? "symmetric" : "general", domain.rows(), domain.columns(),
                        entries.size()));
  write_each(out, entries.size(), what.options, [&](std::string& text, std::size_t i) {
    const entry& each = entries[i];
    fmt::format_to(std::back_inserter(text), "{} {}{}\n", (symmetric ? each.v : each.u) + 1,
                   (symmetric ? each.u : each.v) + 1 - domain.first_column(), what.weight_word(i));
  });
}

}  // namespace edgeprob::detail
