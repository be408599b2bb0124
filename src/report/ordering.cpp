// A vertex's profile holds the square root of its number of neighbours in each class. The root gives every
// count about the same noise, so that the distance between two profiles (Hellinger's) is not all about hubs.
// In a directed graph it has one such number for the arcs that leave, and one for those that arrive.

#include <edgeprob/ordering.hpp>

#include "graph/graph_side.hpp"
#include "graph/large_graphs.hpp"
#include "support/bits.hpp"

#include <fmt/format.h>
#include <Eigen/Core>

#include <algorithm>
#include <bit>
#include <tuple>

namespace edgeprob {
namespace {

using profiles = Eigen::MatrixXd;  // a column for each vertex

/// Up to this size a picture shows a class's single cells, and so the class is ordered by them.
constexpr std::size_t small_class = 48;

struct vertex_class {
  int label;
  std::vector<vertex_id> members = {};
  Eigen::VectorXd centre = {};
};

std::vector<const neighbour_lists*> directions_of(const simple_graph& graph) {
  if (graph.domain().is_directed()) return {&graph.lists(), &graph.lists_into()};
  return {&graph.lists()};
}

profiles profiles_of(const simple_graph& graph, std::span<const int> labels,
                     std::span<const vertex_id> members, int classes) {
  const auto directions = directions_of(graph);
  profiles counts = profiles::Zero(classes * std::ssize(directions), std::ssize(members));
  for (int first = 0; const neighbour_lists* const lists : directions) {
    for (Eigen::Index i = 0; i < counts.cols(); ++i) {
      for (const vertex_id v : (*lists)[members[i]])
        if (labels[v] != no_class) ++counts(first + labels[v], i);
    }
    first += classes;
  }
  return counts.cwiseSqrt();
}

/// Makes a short path through the centres by 2-opt: reverses any stretch where that shortens it. The path
/// ends at the origin, so that the core of a graph comes before its periphery.
void chain(std::vector<vertex_class>& path) {
  std::ranges::stable_sort(path, {}, [](const vertex_class& group) { return -group.centre.norm(); });
  const auto count = std::ssize(path);
  const auto step = [&](std::ptrdiff_t a, std::ptrdiff_t b) {
    if (a < 0) return 0.0;
    return b == count ? path[a].centre.norm() : (path[a].centre - path[b].centre).norm();
  };
  for (bool shortened = true; shortened;) {
    shortened = false;
    for (std::ptrdiff_t first = 0; first < count; ++first) {
      for (std::ptrdiff_t last = first + 1; last < count; ++last) {
        const double now = step(first - 1, first) + step(last, last + 1);
        if (step(first - 1, last) + step(first, last + 1) >= now - 1e-9) continue;
        std::reverse(path.begin() + first, path.begin() + last + 1);
        shortened = true;
      }
    }
  }
}

/// The first principal axis, by power iteration from the farthest point; zero if all points agree.
Eigen::VectorXd principal_axis(const profiles& centred) {
  Eigen::Index farthest = 0;
  centred.colwise().squaredNorm().maxCoeff(&farthest);
  Eigen::VectorXd axis = centred.col(farthest);
  for (int round = 0; round < 50; ++round) {
    const Eigen::VectorXd scores = centred.transpose().lazyProduct(axis);
    axis = centred.lazyProduct(scores).normalized();
  }
  return axis;
}

/// The members' scores on the first principal axis of their rows of A + I, without directions, from the rows'
/// inner products. They show groups inside a class, which profiles cannot.
Eigen::VectorXd row_scores(const simple_graph& graph, std::span<const vertex_id> members) {
  Eigen::MatrixXd products(members.size(), members.size());
  std::vector<std::vector<std::uint64_t>> rows;
  for (const vertex_id v : members) {
    rows.emplace_back(graph.vertex_count() / 64 + 1);
    for (const neighbour_lists* const lists : directions_of(graph))
      detail::set_bits((*lists)[v], rows.back().data());
  }
  for (Eigen::Index i = 0; i < products.rows(); ++i) {
    for (Eigen::Index j = 0; j <= i; ++j) {
      const auto &first = rows[i], &second = rows[j];
      int shared = i == j ? 1 : detail::test_bit(first.data(), members[j]) ? 2 : 0;
      for (std::size_t word = 0; word < first.size(); ++word)
        shared += std::popcount(first[word] & second[word]);
      products(i, j) = products(j, i) = shared;
    }
  }
  const Eigen::VectorXd means = products.rowwise().mean();
  products.colwise() -= means;
  products.rowwise() -= means.transpose();
  return principal_axis(products.array() + means.mean());
}

/// Where the members differ mostly in degree, the hubs come first. Otherwise they run `onward`, from the
/// class before towards the class after.
void seriate(const simple_graph& graph, const profiles& points, const Eigen::VectorXd& onward,
             vertex_class& group, std::vector<double>& score) {
  Eigen::VectorXd axis = principal_axis(points.colwise() - group.centre);
  const double with_degree = axis.dot(group.centre.normalized());
  const bool by_degree = with_degree * with_degree > 0.5 || onward.isZero();
  if (by_degree ? with_degree > 0 : axis.dot(onward) < 0) axis = -axis;
  Eigen::VectorXd scores = (points.colwise() - group.centre).transpose().lazyProduct(axis);
  if (group.members.size() <= small_class) {
    const Eigen::VectorXd finer = row_scores(graph, group.members);
    scores = finer.dot(scores) < 0 ? -finer : finer;
  }
  // Rounding lets vertices that are alike tie, whatever the order of the sums.
  for (Eigen::Index i = 0; i < scores.size(); ++i) score[group.members[i]] = std::round(1e9 * scores[i]);
  std::ranges::sort(group.members, {}, [&](vertex_id v) {
    return std::tuple(score[v], 2 * graph.vertex_count() - detail::total_degree(graph, v), v);
  });
}

void require_labels(const simple_graph& graph, std::span<const int> labels) {
  if (labels.size() != graph.vertex_count()) {
    throw std::invalid_argument(
        fmt::format("there are {} labels for {} vertices", labels.size(), graph.vertex_count()));
  }
  for (const int label : labels) {
    if (label < no_class || label >= block_class_limit)
      throw std::invalid_argument(fmt::format("label {} is not in 0..{}", label, block_class_limit - 1));
  }
}

void append_side(const simple_graph& graph, std::span<const int> labels, detail::index_range side,
                 vertex_order<>& order) {
  const int classes = labels.empty() ? 0 : std::ranges::max(labels) + 1;
  std::vector<vertex_class> path;
  path.reserve(classes);
  for (int label = 0; label < classes; ++label) path.push_back({label});
  vertex_class unlabelled{no_class};
  for (auto v = static_cast<vertex_id>(side.first); v < side.last; ++v)
    (labels[v] == no_class ? unlabelled : path[labels[v]]).members.push_back(v);
  std::erase_if(path, [](const vertex_class& group) { return group.members.empty(); });

  for (vertex_class& group : path)
    group.centre = profiles_of(graph, labels, group.members, classes).rowwise().mean();
  chain(path);

  std::vector<double> score(labels.size());
  for (std::size_t i = 0; i < path.size(); ++i) {
    const Eigen::VectorXd onward =
        path[std::min(i + 1, path.size() - 1)].centre - path[i == 0 ? 0 : i - 1].centre;
    seriate(graph, profiles_of(graph, labels, path[i].members, classes), onward, path[i], score);
  }
  if (!unlabelled.members.empty()) path.push_back(std::move(unlabelled));

  for (const vertex_class& group : path) {
    order.classes.push_back({group.label, order.vertices.size(), group.members.size()});
    order.vertices.insert(order.vertices.end(), group.members.begin(), group.members.end());
  }
}

}  // namespace

vertex_order<> order_vertices(const simple_graph& graph, std::span<const int> labels) {
  require_labels(graph, labels);
  vertex_order<> order;
  const detail::graph_side rows = detail::row_side(graph);
  append_side(graph, labels, rows.vertices, order);
  if (graph.domain().is_bipartite()) append_side(graph, labels, rows.partners, order);
  return order;
}

vertex_order<> order_vertices(const simple_graph& graph, const block_model_options& settings) {
  const block_structure blocks = fit_block_model(graph, settings);
  return order_vertices(graph, blocks.labels());
}

}  // namespace edgeprob
