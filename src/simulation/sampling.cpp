#include <edgeprob/sampling.hpp>

#include "functionals/base_matrix.hpp"
#include "graph/checks.hpp"
#include "support/memory.hpp"
#include "support/message.hpp"
#include "support/monitor.hpp"
#include "support/random.hpp"

#include <edgeprob/errors.hpp>

#include <fmt/format.h>

#include <cmath>
#include <mutex>

namespace edgeprob {
namespace {

using detail::option;
using detail::say;

constexpr std::size_t rows_per_task = 64;

std::vector<double> positions_for(std::size_t vertices, const sampling_options& settings) {
  std::vector<double> positions = settings.positions;
  if (positions.empty()) {
    detail::random_stream random(settings.seed);
    while (positions.size() < vertices) positions.push_back(random.uniform());
  }
  if (positions.size() != vertices) {
    throw std::invalid_argument(
        fmt::format("there are {} positions for {} vertices", positions.size(), vertices));
  }
  for (const double position : positions) {
    if (position >= 0 && position <= 1) continue;
    throw std::invalid_argument(fmt::format("positions must lie within [0, 1], but one is {}", position));
  }
  return positions;
}

double probability_at(const graphon& model, double u, double v) {
  const double p = model(u, v);
  if (p >= 0 && p <= 1) return p;
  throw std::invalid_argument(
      fmt::format("a graphon must lie within [0, 1], but is {} at ({:g}, {:g})", p, u, v));
}

/// Trying every pair both ways would double the cost, so this tries two pairs a vertex.
void require_symmetry(const graphon& model, std::span<const double> positions) {
  for (std::size_t i = 1; i < positions.size(); ++i) {
    for (const double u : {positions[i - 1], positions[i / 2]}) {
      const double v = positions[i];
      const double forth = probability_at(model, u, v);
      const double back = probability_at(model, v, u);
      if (std::abs(forth - back) <= 1e-6) continue;
      throw std::invalid_argument(
          fmt::format("the graphon of an undirected graph must be symmetric, but is {0:g} at ({2:g}, {3:g}) "
                      "and {1:g} at ({3:g}, {2:g})",
                      forth, back, u, v));
    }
  }
}

void require_model_for(const pair_domain& domain, const graphon& model, std::span<const double> positions) {
  if (!model) throw std::invalid_argument("the graphon is empty");
  const auto* const blocks = model.target<block_graphon>();
  if (blocks != nullptr && !blocks->is_square() && !domain.is_bipartite())
    throw std::invalid_argument(
        "the matrix must be square, with the same classes as rows and as columns, unless the graph is "
        "bipartite");
  if (domain.shape() != network_shape::undirected) return;
  if (blocks != nullptr) detail::require_symmetric(blocks->matrix(), "the matrix of an undirected graph");
  require_symmetry(model, positions);
}

pair_domain domain_for(std::size_t vertices, const sampling_options& settings) {
  if (!(settings.unobserved_share >= 0 && settings.unobserved_share < 1))
    throw option_error(
        say("{} must lie in [0, 1), but is {}", option("unobserved_share"), settings.unobserved_share));
  detail::require_dense_limit(vertices, "drawing a graph", "fewer vertices");
  if (settings.shape != network_shape::bipartite) {
    if (settings.first_side) throw option_error(say("{} belongs to a bipartite graph", option("first_side")));
    return settings.shape == network_shape::directed ? pair_domain::directed(vertices)
                                                     : pair_domain::undirected(vertices);
  }
  const std::size_t first_side = settings.first_side.value_or(vertices / 2);
  if (first_side == 0 || first_side >= vertices) {
    throw option_error(say("{} must leave a vertex on each side, but is {} of {}", option("first_side"),
                           first_side, vertices));
  }
  return pair_domain::bipartite(first_side, vertices - first_side);
}

/// Calls draw(v, random, joined) to fill joined[u] for the pairs whose canonical form is (u, v), and returns
/// the graph of these. Each v has its own stream, from `first_stream` on.
template <class Draw>
simple_graph draw_columns(const pair_domain& domain, const sampling_options& settings,
                          std::uint64_t first_stream, const Draw& draw) {
  simple_graph::builder builder(domain);
  std::mutex adding;
  const detail::monitor run(settings.stop, settings.on_progress);
  run.for_ranges("drawing", domain.columns(), rows_per_task, [&](detail::index_range columns) {
    std::vector<std::uint8_t> joined;
    for (std::size_t column = columns.first; column < columns.last; ++column) {
      run.check();
      const std::size_t v = domain.first_column() + column;
      joined.resize(domain.shape() == network_shape::undirected ? v : domain.rows());
      draw(v, detail::random_stream(settings.seed, first_stream + v), joined);
      if (v < joined.size()) joined[v] = 0;
      const std::scoped_lock lock(adding);
      builder.add_row(v, joined);
    }
  });
  return std::move(builder).build().reversed();
}

template <class Probability>
void flip_coins(detail::random_stream random, std::span<std::uint8_t> heads, const Probability& probability) {
  for (std::size_t u = 0; u < heads.size(); ++u) heads[u] = random.uniform() < probability(u) ? 1 : 0;
}

}  // namespace

graphon_sample sample_graph(graphon model, std::size_t vertices, const sampling_options& settings) {
  const pair_domain domain = domain_for(vertices, settings);
  std::vector<double> positions = positions_for(vertices, settings);
  require_model_for(domain, model, positions);

  // A block model needs one search for each vertex's class, where calling it would make two for each pair.
  const auto* const blocks = model.target<block_graphon>();
  std::vector<const double*> matrix_rows(blocks != nullptr ? vertices : 0);
  for (std::size_t u = 0; u < matrix_rows.size(); ++u)
    matrix_rows[u] = blocks->matrix()[blocks->class_at(positions[u])].data();

  simple_graph graph = draw_columns(
      domain, settings, 1, [&](std::size_t v, detail::random_stream random, std::span<std::uint8_t> joined) {
        if (blocks != nullptr) {
          flip_coins(random, joined,
                     [rows = matrix_rows.data(), column = blocks->column_class_at(positions[v])](
                         std::size_t u) { return rows[u][column]; });
        } else {
          flip_coins(random, joined, [&](std::size_t u) {
            return u == v ? 0 : probability_at(model, positions[u], positions[v]);
          });
        }
      });
  if (settings.unobserved_share > 0) {
    const auto skip = [&](std::size_t /*v*/, detail::random_stream random, std::span<std::uint8_t> skipped) {
      flip_coins(random, skipped, [&](std::size_t /*u*/) { return settings.unobserved_share; });
    };
    const simple_graph skipped = draw_columns(domain, settings, 1 + vertices, skip);
    detail::require_memory(skipped.edge_count() * sizeof(vertex_pair), "the unobserved pairs");
    graph = graph.with_unobserved(skipped.edges());
  }
  return {std::move(graph), std::move(positions), std::move(model)};
}

std::vector<float> graphon_sample::truth_matrix(const std::stop_token& stop) const {
  const pair_domain& domain = graph.domain();
  const std::size_t columns = domain.columns();
  detail::require_memory(domain.rows() * columns * sizeof(float), "the true probabilities");
  std::vector<float> matrix(domain.rows() * columns);
  detail::monitor(stop, {}).for_ranges("truth", domain.rows(), rows_per_task, [&](detail::index_range rows) {
    for (std::size_t u = rows.first; u < rows.last; ++u) {
      domain.for_each_pair_from(u, [&](std::size_t v) {
        const auto value = static_cast<float>(truth(u, v));
        matrix[u * columns + v - domain.first_column()] = value;
        if (domain.shape() == network_shape::undirected) matrix[v * columns + u] = value;
      });
    }
  });
  return matrix;
}

}  // namespace edgeprob
