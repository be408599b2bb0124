#include "io/tables/headings.hpp"

#include "io/document.hpp"
#include "io/text.hpp"

namespace edgeprob::detail {

std::optional<column_pair> named_ends(const std::vector<std::string>& headings) {
  static const std::vector<std::string_view> usual = words_of(
      "source target  from to  src dst  src dest  src tgt  src trg  source destination  source dest  "
      "origin destination  origin dest  sender receiver  sender recipient  ego alter  tail head  pre post  "
      "parent child  bait prey  predator prey  regulator target  tf target  citing cited  follower followee");
  const auto position = [&](std::string_view end) -> std::optional<std::size_t> {
    for (const std::string_view suffix : {"", "id", "node", "nodeid", "name", "vertex", "label"}) {
      const std::string wanted = std::string(end) += suffix;
      const auto found = std::ranges::find_if(headings, [&](const std::string& cell) {
        return cell.size() >= wanted.size() && !is_digit(cell.back()) && simplified(cell) == wanted;
      });
      if (found != headings.end()) return found - headings.begin();
    }
    return std::nullopt;
  };
  for (std::size_t i = 0; i < usual.size(); i += 2) {
    const auto first = position(usual[i]);
    if (const auto second = first ? position(usual[i + 1]) : std::nullopt) return std::pair(*first, *second);
  }
  return std::nullopt;
}

bool are_twins(std::string_view first, std::string_view second) {
  const std::string a = simplified(first);
  const std::string b = simplified(second);
  const auto [in_a, in_b] = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
  if (a.size() != b.size() || in_a == a.end() || !std::equal(in_a + 1, a.end(), in_b + 1)) return false;
  const std::string marks = {*in_a, *in_b};
  const bool at_end = in_a + 1 == a.end() || is_digit(*in_a);
  return at_end && std::any_of(a.begin(), a.end(), is_letter) &&
         is_one_of(marks, {"12", "ab", "uv", "ij", "xy"});
}

std::vector<column_pair> headed_ends(const std::vector<std::string>& headings) {
  if (const auto named = named_ends(headings)) return {*named};
  std::vector<column_pair> twins;
  for (std::size_t i = 0; i + 1 < headings.size(); ++i) {
    const bool series =
        i + 2 < headings.size() && headings[i].size() > 1 && are_siblings(headings[i], headings[i + 2]);
    if (!series && are_twins(headings[i], headings[i + 1])) twins.emplace_back(i, i + 1);
  }
  return twins;
}

std::optional<std::size_t> column_headed(const std::vector<std::string>& headings, std::string_view name) {
  const auto plain = [](std::string_view text) {
    return lower_case(trimmed(text.substr(text.starts_with('#'))));
  };
  auto found = std::ranges::find(headings, name);
  if (found == headings.end()) found = std::ranges::find(headings, plain(name), plain);
  return found == headings.end() ? std::nullopt : std::optional<std::size_t>(found - headings.begin());
}

bool are_siblings(std::string_view first, std::string_view second) {
  return first.size() == second.size() && second.starts_with(first.substr(0, first.size() - 1));
}

bool names_a_weight(const std::vector<std::string>& headings, std::size_t first) {
  return first < headings.size() && std::any_of(headings.begin() + first, headings.end(), weight_rank);
}

bool is_summary_heading(std::string_view heading) {
  const std::string word = simplified(heading);
  return word.starts_with("total") || word.ends_with("total") ||
         is_one_of(word, {"sum", "sums", "rowsum", "rowsums", "colsum", "colsums", "all", "mean", "average"});
}

bool is_id_heading(std::string_view heading) {
  const std::string_view stem = heading.substr(0, heading.size() - 2);
  return heading.ends_with("Id") || heading.ends_with("ID") ||
         (heading.ends_with("id") &&
          (is_one_of(stem, {"", "user", "item", "movie"}) || !is_letter(stem.back())));
}

bool is_row_heading(std::string_view heading) {
  return is_one_of(simplified(heading), {"", "unnamed0", "index", "row", "edge", "edgeid"});
}

}  // namespace edgeprob::detail
