#include "report/page.hpp"

namespace edgeprob {
namespace {

/// In JSON a '<' can only stand in a string. Without any, no text can end the script element that holds it.
void append_data(std::string& page, std::string_view json) {
  for (const char c : json) {
    if (c == '<')
      page += "\\u003c";
    else
      page += c;
  }
}

void append_file(std::string& page, std::string_view name, std::string_view json) {
  std::string_view rest = detail::embedded_file(name);
  for (std::size_t open = 0; name.ends_with(".html") && (open = rest.find("{{")) != std::string_view::npos;) {
    const std::size_t close = rest.find("}}", open);
    const std::string_view part = rest.substr(open + 2, close - open - 2);
    page += rest.substr(0, open);
    if (part == "data")
      append_data(page, json);
    else
      append_file(page, part, json);
    rest.remove_prefix(close + 2);
  }
  page += rest;
}

}  // namespace

std::string detail::filled_page(std::string_view name, json data) {
  data["version"] = EDGEPROB_VERSION;
  std::string page;
  append_file(page, name, dumped(data, -1));
  return page;
}

}  // namespace edgeprob
