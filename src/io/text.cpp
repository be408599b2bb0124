#include "io/text.hpp"

#include <boost/locale/utf.hpp>

#include <charconv>

namespace edgeprob::detail {

std::string_view take_content_line(std::string_view& text, std::string_view comment_marks) {
  while (!text.empty()) {
    const std::string_view line = trimmed(take_line(text));
    if (!line.empty() && comment_marks.find(line.front()) == std::string_view::npos) return line;
  }
  return text;
}

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  for (auto word = take_word(text); !word.empty(); word = take_word(text)) words.push_back(word);
  return words;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return lower;
}

std::string simplified(std::string_view text) {
  std::string simple = lower_case(text);
  std::erase_if(simple,
                [](char c) { return !is_letter(c) && !is_digit(c) && static_cast<unsigned char>(c) < 0x80; });
  return simple;
}

std::string cited(std::string_view text) {
  constexpr std::size_t longest = 100;
  const std::string_view head = text.substr(0, longest);
  std::string shown(head.substr(0, invalid_utf8(head)));
  std::replace(shown.begin(), shown.end(), '\0', ' ');
  return '"' + shown + (shown.size() < text.size() ? "...\"" : "\"");
}

std::optional<double> parse_number(std::string_view text) {
  if (const auto count = parse_count(text)) return static_cast<double>(*count);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

bool is_plain_number(std::string_view text) {
  return !text.empty() && (is_digit(text.back()) || text.back() == '.') && parse_number(text);
}

std::size_t invalid_utf8(std::string_view text) {
  namespace utf = boost::locale::utf;
  for (auto next = text.begin(); next != text.end();) {
    const auto start = next;
    const utf::code_point code = utf::utf_traits<char>::decode(next, text.end());
    if (code == utf::illegal || code == utf::incomplete) return start - text.begin();
  }
  return std::string_view::npos;
}

}  // namespace edgeprob::detail
