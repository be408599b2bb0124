#include "report/page_vertices.hpp"

#include "graph/large_graphs.hpp"
#include "report/packing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <utility>
#include <vector>

namespace edgeprob::detail {
namespace {

/// The most that a vertex takes in the page, beside its name and its links.
constexpr std::size_t vertex_bytes = 14;

std::size_t bytes_of(const std::string& name) {
  return dumped(name, -1).size() + 5 * static_cast<std::size_t>(std::ranges::count(name, '<'));
}

/// A small probability stays above 0.
std::size_t micros(double probability) {
  return static_cast<std::size_t>(std::max(std::lround(1e6 * probability), probability > 0 ? 1L : 0L));
}

/// Which vertices a page names, and which of those it has the lists of.
class page_vertices {
 public:
  page_vertices(const report_fit& fit, std::span<const std::string> names, std::size_t room)
      : fit_(fit), names_(names), numbers_(names.size(), unnamed), has_lists_(names.size()) {
    for (const auto* const links : {&fit.found.missing, &fit.found.spurious})
      for (const scored_link& link : *links) numbers_[link.pair.u] = numbers_[link.pair.v] = 0;
    std::vector<vertex_id> by_degree = fit.order.vertices;
    std::ranges::stable_sort(by_degree, std::greater(),
                             [&](vertex_id v) { return total_degree(fit.graph, v); });
    for (const vertex_id v : by_degree)
      if (!take_lists(v, room)) break;
    for (const vertex_id v : fit.order.vertices) {
      if (numbers_[v] != unnamed) numbers_[v] = count_++;
    }
  }

  /// For each vertex: the positions skipped, its edges out and in, its certainty in hundredths, one more than
  /// its missing links or else 0, and its doubtful edges. For each of those links: the other end with two
  /// flags, the three values, and any chance.
  void write(json& out) const {
    packed_numbers vertices, links;
    json& names = out["names"] = json::array();
    for (std::size_t skipped = 0; const vertex_id v : fit_.order.vertices) {
      if (numbers_[v] == unnamed) {
        ++skipped;
        continue;
      }
      names.push_back(names_[v]);
      const auto [missing, spurious] = has_lists_[v] ? lists_of(v) : lists();
      vertices.add({std::exchange(skipped, 0), fit_.graph.degree(v),
                    total_degree(fit_.graph, v) - fit_.graph.degree(v),
                    static_cast<std::size_t>(std::lround(100 * fit_.blocks.certainty(v))),
                    has_lists_[v] ? missing.size() + 1 : 0, spurious.size()});
      if (has_lists_[v])
        pack_links(
            v, [&](vertex_id other) { return numbers_[other]; }, links);
    }
    out["vertices"] = vertices.text();
    out["links"] = links.text();
  }

  json rows_of(std::span<const scored_link> links, std::size_t most) const {
    json rows = json::array();
    for (const auto& [source, target, probability, lower, upper] :
         bounded(fit_.held, links.first(std::min(most, links.size())), {})) {
      rows.push_back({numbers_[source], numbers_[target], is_unobserved(source, target), micros(probability),
                      micros(lower), micros(upper), micros(links[rows.size()].chance)});
    }
    return rows;
  }

  /// For each vertex, how many edges start there, and the steps from 0 through their targets. Null unless all
  /// fit in the room.
  json edges(std::size_t room) const {
    const simple_graph& graph = fit_.graph;
    if (count_ < graph.vertex_count() || graph.edge_count() > room) return nullptr;
    packed_numbers steps;
    std::vector<vertex_id> targets;
    for (const vertex_id u : fit_.order.vertices) {
      targets.clear();
      for (const vertex_id v : graph.neighbours(u))
        if (graph.domain().is_directed() || numbers_[v] > numbers_[u]) targets.push_back(numbers_[v]);
      std::ranges::sort(targets);
      steps.add({targets.size()});
      for (vertex_id last = 0; const vertex_id target : targets)
        steps.add({target - std::exchange(last, target)});
    }
    std::string text = steps.text();
    return text.size() <= room ? json(std::move(text)) : json();
  }

 private:
  static constexpr vertex_id unnamed = std::numeric_limits<vertex_id>::max();

  using lists = std::array<std::span<const scored_link>, 2>;

  lists lists_of(vertex_id v) const { return {fit_.found.missing_at.of(v), fit_.found.spurious_at.of(v)}; }

  bool is_unobserved(vertex_id u, vertex_id v) const {
    return fit_.graph.domain().unobserved().contains(u, v);
  }

  void pack_links(vertex_id v, const auto& number_of, packed_numbers& out) const {
    for (const auto list : lists_of(v)) {
      for (std::size_t k = 0;
           const auto& [source, target, probability, lower, upper] : bounded(fit_.held, list, {})) {
        const std::size_t other = number_of(source == v ? target : source);
        out.add({4 * other + (source == v ? 0 : 2) + (is_unobserved(source, target) ? 1 : 0),
                 micros(probability), micros(lower), micros(upper)});
        if (fit_.has_chances) out.add({micros(list[k++].chance)});
      }
    }
  }

  /// With the names in them, if those fit. No vertex has its number yet, so each counts as the highest.
  bool take_lists(vertex_id v, std::size_t room) {
    std::vector<vertex_id> ends = {v};
    const auto note_end = [&](vertex_id other) {
      ends.push_back(other);
      return names_.size();
    };
    packed_numbers links;
    pack_links(v, note_end, links);
    std::size_t bytes = links.text().size();
    for (const vertex_id end : ends)
      if (numbers_[end] == unnamed) bytes += vertex_bytes + bytes_of(names_[end]);
    if (bytes_ + bytes > room) return false;
    bytes_ += bytes;
    for (const vertex_id end : ends) numbers_[end] = 0;
    has_lists_[v] = true;
    return true;
  }

  const report_fit& fit_;
  std::span<const std::string> names_;
  std::vector<vertex_id> numbers_;  ///< Of the named vertices, in the order of their positions.
  std::vector<bool> has_lists_;
  vertex_id count_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace

json vertices_json(const report_fit& fit, std::span<const std::string> names, std::size_t links,
                   std::size_t room) {
  const page_vertices page(fit, names, room);
  json out = {{"links_of_each", fit.links_of_each},
              {"missing", page.rows_of(fit.found.missing, links)},
              {"spurious", page.rows_of(fit.found.spurious, links)}};
  page.write(out);
  out["edges"] = page.edges(room - std::min(room, dumped(out, -1).size()));
  return out;
}

}  // namespace edgeprob::detail
