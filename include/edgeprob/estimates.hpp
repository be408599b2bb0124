#pragma once

// The compiled core of every estimator, on vertices numbered from 0. The BGL interface, the command and
// the plugins are all adapters over estimate().

#include <edgeprob/names.hpp>
#include <edgeprob/options.hpp>
#include <edgeprob/simple_graph.hpp>
#include <edgeprob/summary.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <variant>
#include <vector>

namespace edgeprob {

/// What a fit can hold for each pair.
enum class quantity {
  probability,
  lower,           ///< This and the next two come with any interval.
  upper,           ///<
  standard_error,  ///<
  neighbours,      ///< The size h, averaged over the two sides. This and the next two are diagnostics.
  bias_allowance,  ///< The part of the interval's half-width that is there for bias.
  berry_esseen,    ///< A bound on how far the noise is from normal.
};

template <>
inline constexpr auto names_of<quantity> = std::to_array<std::string_view>(
    {"probability", "lower", "upper", "standard_error", "neighbors", "bias_allowance", "berry_esseen"});

struct all_pairs_t {};
struct edges_only_t {};
inline constexpr all_pairs_t all_pairs;
inline constexpr edges_only_t edges_only;

/// Which links to rank. A fit of these holds no other pairs, and finds them without holding a value for each.
struct ranked_pairs {
  std::size_t missing = 0;
  std::size_t spurious = 0;
  std::optional<vertex_id> vertex = {};  ///< Only its pairs. A BGL graph's are numbered as in vertices(g).

  /// In place of `missing`, so many for every vertex: of the first side, or as the tail of an arc.
  std::size_t each = 0;

  /// The network holds this share of the true edges, at random. That gives every absent pair a chance of
  /// being a real link, so they are ranked together with any unobserved ones.
  std::optional<double> recall = {};

  /// The missing links end before their expected share of false ones exceeds this, and `missing` = 0 sets no
  /// other limit. It needs `recall` or unobserved pairs.
  std::optional<double> fdr = {};

  friend bool operator==(const ranked_pairs&, const ranked_pairs&) = default;
};

/// The pairs that a fit is to hold.
using pair_selection = std::variant<all_pairs_t, edges_only_t, std::vector<vertex_pair>, ranked_pairs>;

/// A probability and its interval, which is [0, 1] under interval_kind::none.
struct pair_estimate {
  double probability;
  double lower;
  double upper;
};

template <class Vertex = vertex_id>
struct ranked_link {
  /// The tail of an arc, or the vertex of the first side. In an undirected graph it is the vertex that was
  /// asked about, or else the earlier one.
  Vertex source;
  Vertex target;
  double probability;
  double lower;
  double upper;
};

/// How many links of a list are real, with a range at options::level.
struct real_count {
  double expected;
  std::size_t lower;
  std::size_t upper;
  double at_random;  ///< The number expected of a list as long that was drawn at random.
};

/// The answer to ranked_pairs.
template <class Vertex = vertex_id>
struct link_ranking {
  std::vector<ranked_link<Vertex>> missing;  ///< The likeliest first; with `each`, source by source.
  std::vector<ranked_link<Vertex>> spurious;

  /// Given `recall` or unobserved pairs, each missing link's chance of being real, and their sum.
  std::vector<double> chances;
  std::optional<real_count> real;

  /// Whether missing links drawn at random might do as well.
  bool no_better_than_chance = false;
};

/// The result of an estimator. It is immutable, and copies share their storage.
class estimates {
 public:
  struct storage;
  explicit estimates(std::shared_ptr<const storage> data) : data_(std::move(data)) {}

  /// As fitted: see fit_summary::ignored_directions.
  const simple_graph& graph() const noexcept;
  const fit_summary& summary() const noexcept;

  bool covers_all_pairs() const noexcept;

  /// The pairs held, unless all are: a list as it was given, the missing and then the spurious links, or
  /// graph().edges(). A one-sided fit of an undirected graph holds each edge in both directions.
  std::span<const vertex_pair> pairs() const noexcept;

  bool has(quantity which) const noexcept;

  /// The matrix of the graph's pair_domain by rows, or one value for each of pairs(). A pair that is not
  /// possible has 0. The quantities held lie end to end in the order of their enumeration. Throws
  /// std::out_of_range unless has(which).
  std::span<const float> values(quantity which) const;

  /// Throws std::out_of_range for a pair or a quantity that is not held.
  double at(quantity which, std::size_t u, std::size_t v) const;
  pair_estimate operator()(std::size_t u, std::size_t v) const;

  /// The likeliest of the absent pairs that are held, overall or `of` one vertex; or of the unobserved pairs,
  /// if the graph has any. Ties go to the earlier vertices. Throws std::out_of_range for a fit of edges_only,
  /// or of other ranked_pairs than these.
  std::vector<ranked_link<>> missing_links(std::size_t count, std::optional<vertex_id> of = {}) const;

  /// Likewise the least likely edges, each with a probability that was estimated without it. Unless the
  /// method is stacked, loo or blended, the first call makes ten more fits, which `stop` can cancel.
  std::vector<ranked_link<>> spurious_links(std::size_t count, std::optional<vertex_id> of = {},
                                            const std::stop_token& stop = {}) const;

  /// Both lists, with all that ranked_pairs can ask. `recall` needs a fit of all pairs or of this request,
  /// and makes the further fits of spurious_links(). Throws option_error for a request that makes no sense.
  link_ranking<> links(const ranked_pairs& request, const std::stop_token& stop = {}) const;

 private:
  std::shared_ptr<const storage> data_;
};

/// The method of a caller who names none: `stacked`, unless the options ask for another. The paper's
/// intervals and `one_sided` ask for `loo`. Any other option of smoothing asks for `blended`, or for `loo` on
/// a directed or bipartite network, unless some pairs are unobserved.
method implied_method(const pair_domain& domain, const options& settings);

/// The same for a plain network.
method implied_method(const options& settings);

/// Throws std::invalid_argument for options that no graph could satisfy.
void validate(method how, const options& settings);

/// The peak memory of estimate(), in bytes, result included.
std::size_t memory_needed(const simple_graph& graph, method how, const options& settings,
                          const pair_selection& pairs);

/// Runs an estimator in the caller's tbb::task_arena. A method with no form for a directed graph symmetrizes
/// it, and one with none for a bipartite graph or unobserved pairs refuses them. Throws
/// std::invalid_argument, graph_error, limit_error or cancelled.
estimates estimate(const simple_graph& graph, method how, const options& settings = {},
                   const pair_selection& pairs = all_pairs);

/// Cross-validates the neighbourhood size, and estimates nothing.
tuning tune(const simple_graph& graph, const options& settings = {});

}  // namespace edgeprob
