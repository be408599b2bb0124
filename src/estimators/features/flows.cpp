// A unit flows along each edge of a cell's row. The vertices that it reaches pass it on, nearest first and
// each once, until a fixed amount of work is done. The feature is what arrives at the cell's column. One flow
// serves all the absent pairs of a row, and each edge has its own, in the graph without it.

#include "estimators/features/flows.hpp"

#include "graph/large_graphs.hpp"
#include "graph/sparse_sums.hpp"
#include "support/pool.hpp"

#include <memory>

namespace edgeprob::detail {
namespace {

constexpr std::size_t most_work = 1024;

class flow {
 public:
  explicit flow(const simple_graph& graph) : graph_(graph), arrived_(graph.vertex_count()) {}

  /// `cut` is the neighbour whose edge is left out, or else the source itself.
  void run(vertex_id source, vertex_id cut) {
    if (std::exchange(ends_, {source, cut}) == ends_) return;
    arrived_.clear();
    arrived_.add({&source, 1}, 1);
    for (const vertex_id& v : graph_.neighbours(source))
      if (v != cut) arrived_.add({&v, 1}, 1);
    for (std::size_t next = 1, work = 0; next < arrived_.reached().size() && work < most_work; ++next) {
      const vertex_id v = arrived_.reached()[next];
      const std::size_t degree = graph_.degree(v) - static_cast<std::size_t>(v == cut);
      if (degree > most_work / 4) continue;
      arrived_.add(graph_.neighbours(v), arrived_[v] / static_cast<float>(degree));
      work += degree;
    }
  }

  /// With one step more.
  float into(vertex_id end) const {
    float sum = 0;
    for (const vertex_id v : graph_.neighbours(end))
      if (v != ends_.u) sum += arrived_[v] / static_cast<float>(graph_.degree(v));
    return sum;
  }

 private:
  simple_graph graph_;
  sparse_sums<float> arrived_;
  vertex_pair ends_{~0U, ~0U};
};

}  // namespace

bool flows_reach_far(const simple_graph& graph) {
  double onward = 0;
  for (std::size_t v = 0; v < graph.vertex_count(); ++v)
    onward += static_cast<double>(graph.degree(v) * std::min(graph.degree(v), light_degree));
  return onward < 8 * static_cast<double>(graph.lists().size());
}

feature_group flow_features(const simple_graph& graph) {
  feature_group group;
  const auto arriving = group.add({"flow", 1e-6F});
  group.fill = [=, flows = std::make_shared<pool<flow>>([graph] { return flow(graph); })](
                   const pair_block& block, Eigen::Ref<float_matrix> out) {
    const auto of_row = flows->borrow(), of_edge = flows->borrow();
    const float_row joined = indicator(block, graph.lists());
    block.for_each([&](Index at, vertex_id i, vertex_id j) {
      const bool edge = joined[at] > 0;
      if (i == j ||
          std::max(graph.degree(i), graph.degree(j)) > light_degree + static_cast<std::size_t>(edge))
        return;
      flow& own = edge ? *of_edge : *of_row;
      own.run(i, edge ? j : i);
      out(arriving, at) = own.into(j);
    });
  };
  return group;
}

}  // namespace edgeprob::detail
