#include "estimators/features/reverse_arc.hpp"

#include "support/random.hpp"

namespace edgeprob::detail {
namespace {

/// A screen that skips a pair often skips both of its arcs, so that no observed arc shows what an unobserved
/// reverse means. For a third of the observed arcs, the reverse therefore passes for unobserved.
bool hides_its_reverse(std::size_t i, std::size_t j) { return random_stream(i, j)() % 3 == 0; }

}  // namespace

feature_group reverse_arc_features(const simple_graph& graph) {
  feature_group group;
  const auto reverse = group.add({"reverse arc"});
  const auto against = group.add_ends("contrary arcs"), surplus = group.add_ends("surplus of arcs"),
             mutual = group.add_ends("mutual arcs");
  const bool screened = graph.domain().unobserved_count() > 0;
  const auto unknown = screened ? group.add({"reverse arc unobserved"}) : 0;

  const auto draw = [=](random_stream& random) -> std::optional<vertex_pair> {
    const vertex_pair cell = random_entry(graph.lists_into(), random);
    const bool hidden = screened && hides_its_reverse(cell.u, cell.v);
    return hidden ? std::nullopt : std::optional(cell);
  };
  group.lotteries.push_back({draw, [=](const Eigen::Ref<const float_matrix>& values) -> float_row {
                               return values.row(reverse) / static_cast<float>(graph.edge_count());
                             }});

  const float_column leaving = list_sizes(graph.lists()), reaching = list_sizes(graph.lists_into());
  const float_column both = leaving - list_sizes(graph.lists().without(graph.lists_into()));
  group.fill = [=](const pair_block& block, Eigen::Ref<float_matrix> out) {
    const float_row joined = indicator(block, graph.lists());
    out.row(reverse) = indicator(block, graph.lists_into());
    block.for_each([&](Index at, Index i, Index j) {
      const float a = joined[at], back = out(reverse, at);
      out(against.first, at) = reaching[i] - back;
      out(against.second, at) = leaving[j] - back;
      out(surplus.first, at) = leaving[i] - a - out(against.first, at);
      out(surplus.second, at) = reaching[j] - a - out(against.second, at);
      out(mutual.first, at) = both[i] - a * back;
      out(mutual.second, at) = both[j] - a * back;
    });
    if (!screened) return;

    out.row(unknown) = indicator(block, graph.domain().unobserved_into());
    const float_row skipped = indicator(block, graph.domain().unobserved());
    block.for_each([&](Index at, std::size_t i, std::size_t j) {
      if (skipped[at] != 0 || !hides_its_reverse(i, j)) return;
      out(reverse, at) = 0;
      out(unknown, at) = 1;
    });
  };
  return group;
}

}  // namespace edgeprob::detail
