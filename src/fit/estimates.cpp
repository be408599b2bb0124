// Reading a result.

#include "evaluation/link_ranking.hpp"
#include "fit/estimate.hpp"
#include "fit/estimates_storage.hpp"
#include "support/message.hpp"

#include <edgeprob/errors.hpp>

#include <fmt/format.h>

namespace edgeprob {
namespace {

using detail::scored_link;

link_ranking<> ranking_of(const estimates::storage& fit, const detail::found_links& found) {
  const auto from = [&](std::size_t first) { return fit.ranked ? std::optional(first) : std::nullopt; };
  link_ranking<> ranking{.missing = bounded(fit.held, found.missing, from(0)),
                         .spurious = bounded(fit.held, found.spurious, from(found.missing.size())),
                         .chances = {},
                         .real = found.real,
                         .no_better_than_chance = found.no_better_than_chance};
  if (found.real)
    for (const scored_link& link : found.missing) ranking.chances.push_back(link.chance);
  return ranking;
}

[[noreturn]] void refuse_other_pairs() {
  throw std::out_of_range("this fit holds only the ranked pairs that were asked for");
}

/// The first of the links that a fit of ranked_pairs holds from the position `first` on.
std::vector<ranked_link<>> first_held(const estimates::storage& fit, std::span<const scored_link> links,
                                      std::size_t first, std::size_t count, std::size_t asked,
                                      std::optional<vertex_id> of) {
  if (count > asked || of != fit.ranked->vertex) refuse_other_pairs();
  return bounded(fit.held, links.first(std::min(count, links.size())), first);
}

std::span<const float> held_out_edges(const estimates::storage& fit, const std::stop_token& stop) {
  const std::scoped_lock lock(*fit.fitting);
  if (!fit.held_out_edges) {
    options settings = fit.settings;
    settings.stop = stop;
    fit.held_out_edges = detail::held_out_edges(fit.held.graph(), fit.summary.method, settings);
  }
  return *fit.held_out_edges;
}

}  // namespace

void detail::require_rankable(const simple_graph& graph, const options& settings,
                              const ranked_pairs& request) {
  require_sensible(request);
  if (settings.one_sided) throw option_error("links are ranked by symmetric estimates, not one-sided ones");
  if (request.vertex && *request.vertex >= graph.vertex_count()) {
    throw std::out_of_range(fmt::format("the vertex {} is outside a graph of {} vertices", *request.vertex,
                                        graph.vertex_count()));
  }
  if (request.fdr && !request.recall && graph.domain().unobserved_count() == 0) {
    throw option_error(
        say("{} needs unobserved pairs or {}, the share of the true edges that the network holds (0.9 if a "
            "tenth are missing), since no network shows how many edges it lacks",
            option("fdr"), option("recall")));
  }
}

const simple_graph& estimates::graph() const noexcept { return data_->held.graph(); }

const fit_summary& estimates::summary() const noexcept { return data_->summary; }

bool estimates::covers_all_pairs() const noexcept { return data_->held.listed() == nullptr; }

std::span<const vertex_pair> estimates::pairs() const noexcept {
  return covers_all_pairs() ? std::span<const vertex_pair>() : data_->held.listed()->pairs();
}

bool estimates::has(quantity which) const noexcept { return data_->held.holds(which); }

std::span<const float> estimates::values(quantity which) const { return data_->held.values(which); }

double estimates::at(quantity which, std::size_t u, std::size_t v) const {
  return data_->held.at(which, u, v);
}

pair_estimate estimates::operator()(std::size_t u, std::size_t v) const {
  const double probability = at(quantity::probability, u, v);
  if (!has(quantity::lower)) return {probability, 0, 1};
  return {probability, at(quantity::lower, u, v), at(quantity::upper, u, v)};
}

std::vector<ranked_link<>> estimates::missing_links(std::size_t count, std::optional<vertex_id> of) const {
  if (!data_->ranked) return links({.missing = count, .vertex = of}).missing;
  return first_held(*data_, data_->found.missing, 0, count, data_->ranked->missing, of);
}

std::vector<ranked_link<>> estimates::spurious_links(std::size_t count, std::optional<vertex_id> of,
                                                     const std::stop_token& stop) const {
  if (!data_->ranked) return links({.spurious = count, .vertex = of}, stop).spurious;
  const detail::found_links& found = data_->found;
  return first_held(*data_, found.spurious, found.missing.size(), count, data_->ranked->spurious, of);
}

link_ranking<> estimates::links(const ranked_pairs& request, const std::stop_token& stop) const {
  const storage& fit = *data_;
  detail::require_rankable(graph(), fit.settings, request);
  if (fit.ranked) {
    if (request != *fit.ranked) refuse_other_pairs();
    return ranking_of(fit, fit.found);
  }
  if (fit.edges_only && detail::wants_missing(request))
    throw std::out_of_range("this fit holds only the edges, and so no missing links");
  if (request.recall && detail::wants_missing(request) && !covers_all_pairs())
    throw std::out_of_range("this fit holds only a list of pairs, which is too little to tell their chances");
  const detail::link_values values{
      graph(), &fit.held,
      detail::reads_edges(request) ? held_out_edges(fit, stop) : std::span<const float>()};
  return ranking_of(fit, detail::find_links(values, request, fit.settings.level, {stop, {}}));
}

}  // namespace edgeprob
