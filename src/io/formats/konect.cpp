// KONECT's out.* files: "% sym|asym|bip WEIGHTS", perhaps "% EDGES LEFT RIGHT",
// then "FROM TO [WEIGHT [TIME]]".

#include "io/readers.hpp"
#include "io/text.hpp"

#include <fmt/format.h>

#include <map>

namespace edgeprob::detail {
namespace {

struct konect_header {
  bool directed = false;
  bool bipartite = false;
  std::string weights;  // their kind, such as "signed"
  std::optional<std::uint64_t> entries;
  std::array<std::uint64_t, 2> vertices = {};  // on each side
  const char* counts_place = nullptr;
};

konect_header header_of(std::string_view text) {
  konect_header header;
  text = trimmed(text);
  for (int i = 0; i < 2 && text.starts_with('%'); ++i) {
    const std::string_view line = take_line(text);
    const auto words = words_of(line.substr(std::min(line.size(), line.find_first_not_of('%'))));
    if (words.empty()) continue;
    header.directed = header.directed || lower_case(words[0]) == "asym";
    header.bipartite = header.bipartite || lower_case(words[0]) == "bip";
    if (i == 0 && words.size() > 1) header.weights = lower_case(words[1]);
    if (words.size() <= 3 && std::all_of(words.begin(), words.end(), parse_count)) {
      header.entries = parse_count(words[0]);
      if (words.size() > 1) header.vertices = {*parse_count(words[1]), *parse_count(words.back())};
      header.counts_place = line.data();
    }
  }
  return header;
}

/// Copies of these files in other collections have commas for spaces.
std::string_view take_field(std::string_view& line) {
  const auto between = [](char c) { return is_blank(c) || c == ','; };
  const auto* const start = std::find_if_not(line.begin(), line.end(), between);
  const auto* const end = std::find_if(start, line.end(), between);
  line = {end, line.end()};
  return {start, end};
}

struct konect_row {
  std::array<vertex_id, 2> ends = {};
  std::string_view weight = {};
  std::string_view time = {};
  const char* place = nullptr;
};

/// In the dynamic kind +1 adds an edge and -1 removes it. Gives the additions that last, in the file's order.
std::vector<konect_row> lasting(std::vector<konect_row> events, bool ordered, const source& in) {
  const auto pair_of = [&](const konect_row& event) {
    const auto [u, v] = event.ends;
    return ordered || u < v ? std::pair(u, v) : std::pair(v, u);
  };
  std::map<std::pair<vertex_id, vertex_id>, std::pair<double, const char*>> latest;
  for (const konect_row& event : events) {
    const auto time = event.time.empty() ? 0 : parse_number(event.time);
    if (!is_one_of(event.weight, {"+1", "1", "-1"}) || !time || std::isnan(*time))
      in.fail(event.place, "expected +1 or -1, and then any time as a number, in a dynamic network");
    const std::pair moment(*time, event.place);
    auto& last = latest.try_emplace(pair_of(event), moment).first->second;
    last = std::max(last, moment);
  }
  std::erase_if(events, [&](const konect_row& event) {
    return event.weight == "-1" || latest[pair_of(event)].second != event.place;
  });
  return events;
}

void add_row(document_builder& out, const konect_header& header, const konect_row& row) {
  // A rating is on a scale where 0 means nothing special, so each is an edge.
  const bool idle = is_one_of(header.weights, {"weighted", "multiweighted"}) && !out.options.min_weight &&
                    !out.options.weight && parse_number(row.weight);
  if (idle) out.keep_idle_weight(row.weight);
  if (!idle && !row.weight.empty()) out.attribute("weight", row.weight);
  if (!row.time.empty()) out.attribute("time", row.time);
  out.add_attributed(row.ends[0], row.ends[1], header.directed, row.place);
}

}  // namespace

void read_konect(document_builder& out) {
  const source& in = out.in;
  const konect_header header = header_of(in.text);
  const bool bipartite = header.bipartite || out.options.bipartite;
  const auto vertex = [&](std::size_t column, std::string_view id, const char* place) {
    return bipartite ? out.vertex_on(column == 0 ? side::first : side::second, id, place)
                     : out.vertex(id, place);
  };

  bool within_counts = true;
  std::size_t rows = 0;
  double multiplicity = 0;
  std::vector<konect_row> events;
  std::string_view text = in.text;
  for (std::string_view line; !(line = take_content_line(text, "%#")).empty(); ++rows) {
    const char* const place = line.data();
    std::array<vertex_id, 2> ends = {};
    for (std::size_t column = 0; column < 2; ++column) {
      const std::string_view id = take_field(line);
      const auto number = parse_count(id);
      if (!number) in.fail(place, "expected the numbers of two vertices");
      within_counts = within_counts && id[0] != '0' && *number <= header.vertices[column];
      ends[column] = vertex(column, id, place);
    }
    const konect_row row = {ends, take_field(line), take_field(line), place};
    multiplicity += parse_number(row.weight).value_or(0);
    if (header.weights == "dynamic" && out.options.weight != "none") {
      events.push_back(row);
    } else {
      add_row(out, header, row);
    }
  }
  for (const konect_row& row : lasting(std::move(events), header.directed || out.options.directed, in))
    add_row(out, header, row);

  // Where a weight is the number of parallel edges, the header may count those.
  if (header.entries > rows && multiplicity != static_cast<double>(*header.entries)) {
    in.fail(in.end(),
            fmt::format("the header promises {} edges, but the file ends after {}", *header.entries, rows));
  }
  if (const auto [sources, targets] = header.vertices; within_counts) {
    const std::uint64_t promised = std::max({sources, targets, bipartite ? sources + targets : 0});
    out.expect_vertices(promised - out.vertex_count(), header.counts_place);
  }
  for (std::size_t column = 0; column < 2 && within_counts; ++column) {
    for (std::uint64_t id = 1; id <= header.vertices[column]; ++id)
      vertex(column, std::to_string(id), header.counts_place);
  }
  out.order_numerically();
}

}  // namespace edgeprob::detail
