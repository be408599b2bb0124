#include "support/message.hpp"

#include <algorithm>

namespace edgeprob {

std::string as_member(const option_mention& option) {
  if (option.name == "pairs" && option.value == "edges") return "edges_only";
  if (option.name == "ranking") return "ranked_pairs";
  const std::string member = option.name == "neighbors" ? "neighbours" : option.name;
  return option.value.empty() ? member : member + " = " + option.value;
}

std::string detail::as_flag(const option_mention& option) {
  if (option.name == "ranking") return "the command links";
  std::string flag = option.name == "symmetrize" ? "--undirected" : "--" + option.name;
  std::ranges::replace(flag, '_', '-');
  return option.value.empty() ? flag : flag + ' ' + option.value;
}

message& message::operator+=(const message& more) {
  parts_.insert(parts_.end(), more.parts_.begin(), more.parts_.end());
  return *this;
}

std::string message::spelled(option_speller spell) const {
  std::string text;
  for (const auto& part : parts_) {
    const auto* const option = std::get_if<option_mention>(&part);
    text += option != nullptr ? spell(*option) : std::get<std::string>(part);
  }
  return text;
}

message message_of(const std::exception& error) {
  const auto* const own = dynamic_cast<const explained*>(&error);
  return own != nullptr ? own->why() : error.what();
}

message detail::fill_in(std::string_view pattern, std::initializer_list<message> parts) {
  message result;
  for (const message& part : parts) {
    const std::size_t gap = pattern.find("{}");
    result += std::string(pattern.substr(0, gap)) + part;
    pattern = pattern.substr(gap).substr(2);
  }
  return result + std::string(pattern);
}

}  // namespace edgeprob
