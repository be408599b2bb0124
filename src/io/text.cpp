#include "io/text.hpp"

#include <boost/locale/utf.hpp>

#include <charconv>
#include <iterator>

namespace edgeprob::detail {
namespace {

namespace utf = boost::locale::utf;

std::optional<utf::code_point> entity_code(std::string_view name) {
  if (name.starts_with('#')) {
    const bool hex = name.starts_with("#x") || name.starts_with("#X");
    utf::code_point code = 0;
    const char* const end = name.data() + name.size();
    const auto parsed = std::from_chars(name.data() + (hex ? 2 : 1), end, code, hex ? 16 : 10);
    return parsed.ptr == end && code != 0 && utf::is_valid_codepoint(code) ? std::optional(code)
                                                                           : std::nullopt;
  }
  // XML's five, then the names of ISO 8859-1 from 160 on, which GML uses.
  static const std::vector<std::string_view> names = words_of(
      "amp quot lt gt apos nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr "
      "deg plusmn sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave "
      "Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH "
      "Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig "
      "agrave "
      "aacute acirc atilde auml aring aelig ccedil egrave eacute ecirc euml igrave iacute icirc iuml eth "
      "ntilde ograve oacute ocirc otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml");
  constexpr std::string_view of_xml = "&\"<>'";
  const auto position = static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin());
  if (position == names.size()) return std::nullopt;
  return position < of_xml.size() ? of_xml[position] : 160 + position - of_xml.size();
}

}  // namespace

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

std::string without_entities(std::string_view text) {
  std::string plain;
  for (std::size_t start = text.find('&'); start != std::string_view::npos; start = text.find('&')) {
    plain += text.substr(0, start);
    text.remove_prefix(start + 1);
    const std::size_t end = text.substr(0, 10).find(';');
    const auto code = end == std::string_view::npos ? std::nullopt : entity_code(text.substr(0, end));
    utf::utf_traits<char>::encode(code.value_or('&'), std::back_inserter(plain));
    if (code) text.remove_prefix(end + 1);
  }
  return plain += text;
}

std::optional<std::string> take_quotable(std::string_view& text) {
  text = trimmed(text);
  if (!text.starts_with('"')) return std::string(take_word(text));
  std::string word;
  for (std::size_t i = 1; i < text.size(); ++i) {
    if (is_one_of(text.substr(i, 2), {"\"\"", "\\\"", "\\\\"})) {
      ++i;
    } else if (text[i] == '"') {
      text.remove_prefix(i + 1);
      return word;
    }
    word += text[i];
  }
  return std::nullopt;
}

std::string in_quotes(std::string_view word) {
  std::string quoted = "\"";
  for (const char c : word) {
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += c;
  }
  return quoted += '"';
}

std::size_t invalid_utf8(std::string_view text) {
  for (auto next = text.begin(); next != text.end();) {
    const auto start = next;
    const utf::code_point code = utf::utf_traits<char>::decode(next, text.end());
    if (code == utf::illegal || code == utf::incomplete) return start - text.begin();
  }
  return std::string_view::npos;
}

}  // namespace edgeprob::detail
