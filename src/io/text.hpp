#pragma once

// Lines, words and numbers.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace edgeprob::detail {

constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }
constexpr bool is_space(char c) { return is_blank(c) || is_line_end(c); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

/// Takes the first line off `text`. A line ends in LF, CRLF or CR.
inline std::string_view take_line(std::string_view& text) {
  std::size_t end = 0;
  while (end < text.size() && !is_line_end(text[end])) ++end;
  const std::string_view line = text.substr(0, end);
  if (end < text.size() && text[end] == '\r') ++end;
  if (end < text.size() && text[end] == '\n') ++end;
  text.remove_prefix(end);
  return line;
}

/// Takes the first word off `text`; empty if there is none.
inline std::string_view take_word(std::string_view& text) {
  std::size_t start = 0;
  while (start < text.size() && is_space(text[start])) ++start;
  std::size_t end = start;
  while (end < text.size() && !is_space(text[end])) ++end;
  const std::string_view word = text.substr(start, end - start);
  text.remove_prefix(end);
  return word;
}

/// Takes lines off `text` up to and including the first that is neither blank nor begins with one of the
/// `comment_marks`, which it returns trimmed; empty at the end.
std::string_view take_content_line(std::string_view& text, std::string_view comment_marks);

std::vector<std::string_view> words_of(std::string_view text);

std::string lower_case(std::string_view text);

/// Letters and digits alone, in lower case: "Node_1" and "node 1" give the same.
std::string simplified(std::string_view text);

/// In quotes for a message, and cut short if long.
std::string cited(std::string_view text);

/// Digits alone, and at most 18 of them.
inline std::optional<std::uint64_t> parse_count(std::string_view text) {
  if (text.empty() || text.size() > 18) return std::nullopt;
  std::uint64_t value = 0;
  for (const char c : text) {
    if (!is_digit(c)) return std::nullopt;
    value = value * 10 + static_cast<std::uint64_t>(c - '0');
  }
  return value;
}

/// A decimal number, infinity or NaN.
std::optional<double> parse_number(std::string_view text);

/// The same in digits only, so not "inf" or "nan".
bool is_plain_number(std::string_view text);

/// Text with its character references, such as &amp; and &#252;, decoded. A bare & stays.
std::string without_entities(std::string_view text);

/// Takes a word off `text`, or what lies between the quotes that it starts with, in which \" and "" stand for
/// a quote. Absent if the quote is not closed.
std::optional<std::string> take_quotable(std::string_view& text);

/// The word as take_quotable() reads it back.
std::string in_quotes(std::string_view word);

/// The position of the first byte that is not part of valid UTF-8, or npos.
std::size_t invalid_utf8(std::string_view text);

}  // namespace edgeprob::detail
