#include "estimators/collector.hpp"

#include "graph/checks.hpp"
#include "graph/pair_batches.hpp"

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace edgeprob::detail {

collector::collector(simple_graph graph, std::vector<quantity> held,
                     std::optional<std::vector<vertex_pair>> list, bool ordered)
    : graph_(std::move(graph)),
      held_(std::move(held)),
      ordered_(graph_.domain().is_directed() || (ordered && is_triangular(graph_.domain()))),
      listed_(list ? std::make_unique<pair_index>(graph_.vertex_count(), std::move(*list)) : nullptr),
      layer_size_(listed_ ? listed_->pairs().size() : graph_.domain().rows() * graph_.domain().columns()),
      values_(held_.size() * layer_size_) {}

std::size_t collector::bytes(const simple_graph& graph, std::size_t quantities,
                             std::optional<std::size_t> listed) {
  const std::size_t layer = listed.value_or(graph.domain().rows() * graph.domain().columns());
  return pair_index::bytes(listed.value_or(0)) + quantities * layer * sizeof(float);
}

std::size_t collector::layer_start(quantity which) const {
  const auto found = std::ranges::find(held_, which);
  if (found != held_.end()) return static_cast<std::size_t>(found - held_.begin()) * layer_size_;
  throw std::out_of_range(
      fmt::format("this fit holds no {}: its options did not ask for it", name_of(which)));
}

float collector::at(quantity which, std::size_t u, std::size_t v) const {
  const std::span<const float> layer = values(which);
  const pair_domain& domain = graph_.domain();
  require_pair(u, v, domain.vertex_count());
  if (!domain.is_possible(u, v)) return 0;

  const vertex_pair given{static_cast<vertex_id>(u), static_cast<vertex_id>(v)};
  const vertex_pair pair = ordered_ ? given : domain.canonical(given);
  if (!listed_) return layer[pair.u * domain.columns() + pair.v - domain.first_column()];
  auto position = listed_->find(pair);
  if (!position && !ordered_) position = listed_->find({pair.v, pair.u});
  if (position) return layer[*position];
  throw std::out_of_range(
      fmt::format("this fit holds only the pairs that were asked for, and not ({}, {})", u, v));
}

void collector::store_panel(quantity which, const pair_block& panel, const buffer<float>& computed) {
  const pair_domain& domain = graph_.domain();
  float* const out = values(which).data();
  const index_range rows = panel.rows();
  const std::size_t width = domain.columns();
  for (std::size_t i = rows.first; i < rows.last; ++i) {
    std::ranges::copy(panel.row(computed.data(), i), out + i * width);
    if (domain.is_directed()) out[i * width + i] = 0;
  }
  for (std::size_t j = 0; is_triangular(domain) && j + 1 < rows.last; ++j) {
    for (std::size_t i = std::max(rows.first, j + 1); i < rows.last; ++i)
      out[j * width + i] = computed[panel.position(i, j)];
  }
}

void collector::collect(const monitor& run,
                        const std::function<void(const pair_block&, const store_function&)>& compute) {
  if (!listed_) {
    return for_each_panel(graph_.domain(), run, "collecting", [&](const pair_block& panel) {
      compute(panel,
              [&](quantity which, const buffer<float>& computed) { store_panel(which, panel, computed); });
    });
  }
  for_each_batch(graph_, listed_->pairs(), run, "collecting", [&](const pair_batch& batch) {
    compute(batch.block, [&](quantity which, const buffer<float>& computed) {
      batch.for_each(
          [&, out = values(which)](std::size_t place, std::size_t at) { out[place] = computed[at]; });
    });
  });
}

}  // namespace edgeprob::detail
