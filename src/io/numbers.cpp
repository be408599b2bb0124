// Floats as text that reads back as the same float.

#include "io/writers.hpp"

#include <fmt/compile.h>

#include <array>
#include <bit>
#include <cmath>
#include <cstring>

namespace edgeprob::detail {
namespace {

constexpr auto four_digits = [] {
  std::array<std::array<char, 4>, 10'000> table{};
  for (std::size_t number = 0; number < table.size(); ++number) {
    for (std::size_t place = 4, rest = number; place-- > 0; rest /= 10)
      table[number][place] = static_cast<char>('0' + rest % 10);
  }
  return table;
}();

}  // namespace

char* write_number(char* out, float value) {
  if (!(value >= 1e-4F && value < 1)) return fmt::format_to(out, FMT_COMPILE("{}"), value);

  // Nearly every estimate lies here, where rounding to 7, 8 or 9 significant digits takes a fraction of the
  // time of a search for the shortest text. Nine always read back as the same float, and fewer do if they
  // miss by less than half the gap to the float below. Which it will be cannot be predicted, so nothing
  // branches on it.
  static constexpr std::array powers = {1e7, 1e8, 1e9, 1e10, 1e11, 1e12};
  const double half_gap = (value - std::bit_cast<float>(std::bit_cast<std::uint32_t>(value) - 1)) / 2.0;
  const auto rounded = [&](std::size_t power) {
    return static_cast<std::int64_t>(2 * powers[power] * value + 1) / 2;
  };
  const auto misses = [&](std::size_t power) {
    return static_cast<std::size_t>(std::abs(static_cast<double>(rounded(power)) - powers[power] * value) >=
                                    powers[power] * half_gap);
  };
  const std::size_t zeros = static_cast<std::size_t>(value < 0.1F) + static_cast<std::size_t>(value < 0.01F) +
                            static_cast<std::size_t>(value < 0.001F);
  const std::size_t power = zeros + misses(zeros) * (1 + misses(zeros + 1));

  static constexpr std::array paddings = {100'000, 10'000, 1000, 100, 10, 1};
  const auto twelve_decimals = static_cast<std::uint64_t>(rounded(power) * paddings[power]);
  out[0] = '0';
  out[1] = '.';
  std::memcpy(out + 2, &four_digits[twelve_decimals / 100'000'000], 4);
  std::memcpy(out + 6, &four_digits[twelve_decimals / 10'000 % 10'000], 4);
  std::memcpy(out + 10, &four_digits[twelve_decimals % 10'000], 4);
  char* end = out + 2 + 7 + power;
  while (end[-1] == '0') --end;
  return end;
}

void append_number(std::string& text, float value) {
  std::array<char, longest_number> digits;
  text.append(digits.data(), write_number(digits.data(), value) - digits.data());
}

std::string number_text(float value) {
  std::string text;
  append_number(text, value);
  return text;
}

}  // namespace edgeprob::detail
