// NumPy's array files, versions 1 to 3.

#include "graph/checks.hpp"
#include "io/features/feature_matrix.hpp"
#include "io/readers.hpp"
#include "io/text.hpp"
#include "io/writers.hpp"
#include "support/memory.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <boost/endian/conversion.hpp>

#include <bit>
#include <cstring>
#include <numeric>

namespace edgeprob {
namespace detail {
namespace {

constexpr char native_order = std::endian::native == std::endian::little ? '<' : '>';

struct npy_array {
  char kind = 0;
  std::size_t width = 0;  // of an element, in bytes
  bool swapped = false;
  bool by_columns = false;
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::string_view data;
};

/// What follows `'key':` in the header, which is a Python dictionary.
std::string_view header_field(const source& in, std::string_view header, std::string_view key) {
  const std::size_t colon = header.find(':', header.find(key));
  if (colon == std::string_view::npos) in.fail(fmt::format("the .npy header lacks '{}'", key));
  return trimmed(header.substr(colon + 1));
}

npy_array parse_header(const source& in, bool vector_is_column = false) {
  if (!in.text.starts_with(npy_signature) || in.text.size() < 12)
    in.fail("expected the header of a .npy file");
  const auto* const bytes = reinterpret_cast<const unsigned char*>(in.text.data());
  if (bytes[6] < 1 || bytes[6] > 3) in.fail(fmt::format("version {} of .npy is unknown", bytes[6]));
  const std::size_t start = bytes[6] == 1 ? 10 : 12;
  const std::size_t length =
      bytes[6] == 1 ? boost::endian::load_little_u16(bytes + 8) : boost::endian::load_little_u32(bytes + 8);
  if (length > in.text.size() - start) in.fail("the file ends inside the .npy header");
  const std::string_view header = in.text.substr(start, length);

  npy_array array;
  array.data = in.text.substr(start + length);
  array.by_columns = header_field(in, header, "fortran_order").starts_with("True");
  if (const std::string_view type = header_field(in, header, "descr"); type.size() > 4 && type[0] != '[') {
    array.swapped = (type[1] == '<' || type[1] == '>') && type[1] != native_order;
    array.kind = type[2];
    array.width = parse_count(type.substr(3, type.find(type[0], 3) - 3)).value_or(0);
  }

  const std::string_view field = header_field(in, header, "shape");
  std::string shape(field.substr(0, field.find(')')));
  std::replace_if(
      shape.begin(), shape.end(), [](char c) { return c == '(' || c == ',' || c == 'L'; }, ' ');
  std::vector<std::string_view> extents = words_of(shape);
  if (vector_is_column && extents.size() == 1) extents.emplace_back("1");
  if (extents.size() != 2) {
    in.fail(fmt::format("a matrix has 2 dimensions, but this array has {}", extents.size()));
  }
  const auto rows = parse_count(extents[0]);
  const auto columns = parse_count(extents[1]);
  if (!rows || !columns) in.fail("the shape in the .npy header is not a pair of counts");
  array.rows = *rows;
  array.columns = *columns;
  return array;
}

struct half {
  std::uint16_t bits;

  explicit operator double() const {
    const int exponent = bits >> 10U & 31U;
    const int fraction = bits & 1023U;
    double size = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
    if (exponent == 31) size = fraction == 0 ? HUGE_VAL : NAN;
    return bits >> 15U != 0 ? -size : size;
  }
};

template <class T>
struct complex_number {
  T real;
  T imaginary;

  explicit operator double() const {
    if (imaginary != 0 && !std::isnan(imaginary)) throw std::domain_error("a weight must be a real number");
    return imaginary == 0 ? static_cast<double>(real) : NAN;
  }
};

/// Converts one stored row, or column, to doubles.
using converter = void (*)(const char* stored, std::span<double> values);

template <class T>
void convert(const char* stored, std::span<double> values) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    T value;
    std::memcpy(&value, stored + i * sizeof(T), sizeof(T));
    values[i] = static_cast<double>(value);
  }
}

converter converter_for(const source& in, const npy_array& array) {
  struct element_type {
    char kind;
    std::size_t width;
    converter function;
  };
  static constexpr auto types = std::to_array<element_type>({
      {'b', 1, convert<std::uint8_t>},
      {'u', 1, convert<std::uint8_t>},
      {'u', 2, convert<std::uint16_t>},
      {'u', 4, convert<std::uint32_t>},
      {'u', 8, convert<std::uint64_t>},
      {'i', 1, convert<std::int8_t>},
      {'i', 2, convert<std::int16_t>},
      {'i', 4, convert<std::int32_t>},
      {'i', 8, convert<std::int64_t>},
      {'f', 2, convert<half>},
      {'f', 4, convert<float>},
      {'f', 8, convert<double>},
      {'f', sizeof(long double), convert<long double>},
      {'c', 8, convert<complex_number<float>>},
      {'c', 16, convert<complex_number<double>>},
  });
  for (const element_type& type : types) {
    if (type.kind == array.kind && type.width == array.width) return type.function;
  }
  in.fail("the array must hold numbers or booleans");
}

/// Hands out the stored rows of an array, or its columns if it is in Fortran's order.
class line_reader {
 public:
  line_reader(const source& in, const npy_array& array)
      : in_(in),
        array_(array),
        convert_(converter_for(in, array)),
        values_(array.by_columns ? array.rows : array.columns) {
    if (const std::size_t needed = array.rows * array.columns * array.width; array.data.size() != needed) {
      in.fail(fmt::format("the array needs {} bytes, but the file has {}", needed, array.data.size()));
    }
  }

  std::span<const std::uint8_t> bytes(std::size_t line) const {
    const std::size_t size = values_.size() * array_.width;
    return {reinterpret_cast<const std::uint8_t*>(array_.data.data()) + line * size, size};
  }

  /// Nothing unless the elements are single bytes, of 0 or 1.
  std::span<const std::uint8_t> binary(std::size_t line) const {
    if (array_.width != 1) return {};
    std::uint8_t all = 0;
    for (const std::uint8_t byte : bytes(line)) all |= byte;
    return all <= 1 ? bytes(line) : std::span<const std::uint8_t>();
  }

  std::span<const double> values(std::size_t line) {
    std::span<const std::uint8_t> stored = bytes(line);
    if (array_.swapped) {
      const std::size_t width = array_.kind == 'c' ? array_.width / 2 : array_.width;
      turned_.assign(stored.begin(), stored.end());
      for (auto at = turned_.begin(); at != turned_.end(); at += width) std::reverse(at, at + width);
      stored = turned_;
    }
    try {
      convert_(reinterpret_cast<const char*>(stored.data()), values_);
    } catch (const std::domain_error& error) {
      in_.fail(error.what());
    }
    return values_;
  }

 private:
  const source& in_;
  npy_array array_;
  converter convert_;
  std::vector<double> values_;
  std::vector<std::uint8_t> turned_;
};

void write_header(output_file& out, std::string_view type, const std::vector<std::size_t>& shape) {
  std::string header = fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': ({}{}), }}",
                                   native_order, type, fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
  constexpr std::size_t preamble = 10;
  header.resize(round_up(preamble + header.size() + 1, 64) - preamble - 1, ' ');
  header += '\n';
  out.write(std::string(npy_signature) + '\1' + '\0' + static_cast<char>(header.size() % 256) +
            static_cast<char>(header.size() / 256) + header);
}

template <class T>
void write_array(output_file& out, std::span<const T> values, const std::vector<std::size_t>& shape) {
  if (values.size() != std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies())) {
    throw std::invalid_argument("the values do not fill the array's shape");
  }
  write_header(out, fmt::format("f{}", sizeof(T)), shape);
  out.write({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
}

}  // namespace

void read_npy(document_builder& out) {
  const npy_array array = parse_header(out.in);
  out.declare_matrix(array.rows, array.columns, 0, nullptr);
  out.may_be_triangle = true;
  const auto lines = std::make_shared<line_reader>(out.in, array);
  out.add_matrix({array.rows, array.columns, array.by_columns,
                  [lines](std::size_t line) { return lines->binary(line); },
                  [lines](std::size_t line) { return lines->values(line); }});
}

void read_npy_features(feature_matrix& out) {
  const npy_array array = parse_header(out.in, true);
  out.declare_matrix(array.rows, array.columns, 0, nullptr);
  line_reader lines(out.in, array);
  for (vertex_id line = 0; line < (array.by_columns ? array.columns : array.rows); ++line) {
    const std::span<const double> values = lines.values(line);
    for (vertex_id i = 0; i < values.size(); ++i)
      out.add_cell(array.by_columns ? i : line, array.by_columns ? line : i, values[i], nullptr);
  }
}

/// Of bytes, or of floats if some must be NaN.
void write_adjacency_npy(output_file& out, const simple_graph& graph) {
  const pair_domain& domain = graph.domain();
  require_matrix_limit(domain, "a .npy file", ".mtx, which holds only the edges");
  const auto write_as = [&]<class T>(std::string_view type, T unobserved) {
    write_header(out, type, {domain.rows(), domain.columns()});
    for (std::size_t u = 0; u < domain.rows(); ++u) {
      std::vector<T> row(domain.columns());
      for (const vertex_id v : graph.neighbours(u)) row[v - domain.first_column()] = 1;
      for (const vertex_id v : domain.unobserved()[u]) row[v - domain.first_column()] = unobserved;
      out.write({reinterpret_cast<const char*>(row.data()), row.size() * sizeof(T)});
    }
  };
  if (domain.unobserved_count() > 0) return write_as("f4", std::numeric_limits<float>::quiet_NaN());
  write_as("u1", std::uint8_t{0});
}

}  // namespace detail

void write_npy(output_file& out, std::span<const float> values, const std::vector<std::size_t>& shape) {
  detail::write_array(out, values, shape);
}

void write_npy(output_file& out, std::span<const double> values, const std::vector<std::size_t>& shape) {
  detail::write_array(out, values, shape);
}

}  // namespace edgeprob
