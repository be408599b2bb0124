#include "support/prose.hpp"

#include <string_view>

namespace edgeprob::detail {

std::string paragraphs(std::span<const std::string> notes) {
  constexpr std::size_t width = 80;
  std::string text;
  for (std::string_view rest : notes) {
    text += '\n';
    while (rest.size() > width) {
      const std::size_t space = rest.rfind(' ', width);
      if (space == std::string_view::npos) break;
      (text += rest.substr(0, space)) += '\n';
      rest.remove_prefix(space + 1);
    }
    (text += rest) += '\n';
  }
  return text;
}

}  // namespace edgeprob::detail
