#include "io/vertex_names.hpp"

#include "io/tables/headings.hpp"
#include "io/text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <cstdlib>
#include <memory>

namespace edgeprob::detail {
namespace {

using name_span = std::span<const std::string>;

/// What is left of a name without its case, its spacing, its Unicode form and a final stop.
std::string skeleton(const std::string& name) {
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> folded(
      utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(name.c_str())), std::free);
  std::string plain = folded ? reinterpret_cast<const char*>(folded.get()) : name;
  std::erase_if(plain, is_space);
  if (plain.ends_with('.')) plain.pop_back();
  return plain;
}

/// Whole numbers on one side of a bipartite network may have that side's prefix.
void refuse_respelt_numbers(name_span names, side which, const source& in) {
  name_table wholes;
  std::vector<std::string_view> spellings;
  for (const std::string& name : names) {
    if (name.find_first_of(".eE") == std::string::npos || !is_plain_number(name)) continue;
    const double value = *parse_number(name);
    if (value == std::floor(value) && wholes.insert(fmt::format("{:.0f}", value)) == spellings.size())
      spellings.emplace_back(name);
  }
  const std::string prefix = id_on(which, "");
  for (std::string_view name : names) {
    if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
    if (const auto twin = wholes.find(name)) {
      in.fail(
          fmt::format("the names {} and {} are one number in two spellings; write every id in the same way",
                      cited(spellings[*twin]), cited(name)));
    }
  }
}

std::optional<std::string> note_of_lookalikes(name_span names) {
  name_table skeletons;
  std::vector<std::string_view> firsts;
  std::string example;
  for (const std::string& name : names) {
    const std::uint32_t number = skeletons.insert(parse_count(name) ? name : skeleton(name));
    if (number == firsts.size()) {
      firsts.emplace_back(name);
    } else if (example.empty()) {
      example = fmt::format("{} and {}", cited(firsts[number]), cited(name));
    }
  }
  if (example.empty()) return std::nullopt;
  const std::size_t more = names.size() - firsts.size() - 1;
  return fmt::format("{} differ only in case, spacing, Unicode form or a final stop, but are two vertices{}",
                     example, more == 0 ? "" : fmt::format(" (and {} more like them)", more));
}

/// The numbers in one column of a list.
struct numbering {
  std::uint64_t count = 0;
  std::uint64_t largest = 0;

  void add(std::uint64_t number) {
    ++count;
    largest = std::max(largest, number);
  }
  bool is_unbroken() const { return 10 * count >= 9 * largest; }
};

/// Whether the columns count separately: one runs from 0 or 1 with few gaps, and stops well short of the
/// other. A list that always puts the smaller end first, or last, may do that too.
bool count_separately(const std::array<numbering, 2>& columns, std::span<const entry> entries) {
  const auto [shorter, longer] = std::ranges::minmax(columns, {}, &numbering::largest);
  return shorter.count > 2 && shorter.is_unbroken() && 5 * shorter.largest <= 4 * longer.largest &&
         std::ranges::any_of(entries, [](const entry& each) { return each.u < each.v; }) &&
         std::ranges::any_of(entries, [](const entry& each) { return each.u > each.v; });
}

}  // namespace

void check_names(network& net, const source& in) {
  const std::size_t first_column = net.graph.domain().first_column();
  const auto check = [&](name_span names, side which) {
    refuse_respelt_numbers(names, which, in);
    if (auto note = note_of_lookalikes(names)) net.folded.notes.push_back(std::move(*note));
  };
  check(name_span(net.names).first(first_column), side::first);
  check(name_span(net.names).subspan(first_column), first_column > 0 ? side::second : side::unknown);
}

bool seem_two_sets(const table_columns& columns, const document& doc) {
  constexpr std::size_t fewest_telling_rows = 10;
  const bool names_two_kinds = !parse_count(columns.source) &&
                               !named_ends({columns.source, columns.target}) &&
                               !are_twins(columns.source, columns.target);
  if (names_two_kinds && is_id_heading(columns.source) && is_id_heading(columns.target)) return true;

  std::vector<std::array<bool, 2>> is_in(doc.ids.size());
  for (const entry& each : doc.entries) is_in[each.u][0] = is_in[each.v][1] = true;
  const bool disjoint = std::ranges::none_of(is_in, [](auto in) { return in[0] && in[1]; });
  if (names_two_kinds && disjoint) return true;

  std::array<numbering, 2> numbers;
  for (std::size_t v = 0; v < is_in.size(); ++v) {
    const auto number = parse_count(doc.name(v));
    if (!number) return false;
    for (const std::size_t column : {0, 1})
      if (is_in[v][column]) numbers[column].add(*number);
  }
  return doc.entries.size() >= fewest_telling_rows && (disjoint || count_separately(numbers, doc.entries));
}

}  // namespace edgeprob::detail
