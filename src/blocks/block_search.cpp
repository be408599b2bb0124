#include "blocks/block_search.hpp"

#include "blocks/block_embedding.hpp"
#include "blocks/block_state.hpp"
#include "blocks/block_sweeps.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace edgeprob::detail {
namespace {

constexpr double lowest = -std::numeric_limits<double>::infinity();
constexpr std::size_t patience = 3;  ///< How many classes past the best number the search goes.
// The embedding only starts the sweeps, and its last vectors usually lie in the noise, where they converge
// slowly.
constexpr double eigen_tolerance = 0.02;
constexpr double quick_eigen_tolerance = 0.08;
constexpr int clustering_runs = 5;
constexpr std::size_t most_splits = 32;  ///< How many classes a step tries to split.
constexpr int split_passes = 3;
constexpr int shaking_passes = 10;

struct candidate {
  std::vector<int> labels;
  double score = lowest;
};

candidate snapshot(const block_state& state) { return {state.labels(), state.score()}; }

/// The first of the highest score.
std::size_t best_of(const std::vector<candidate>& candidates) {
  const auto lower = [](const candidate& a, const candidate& b) { return a.score < b.score; };
  return std::max_element(candidates.begin(), candidates.end(), lower) - candidates.begin();
}

/// Every member's label, with the classes in use numbered by decreasing size and then by first vertex. A
/// member without a label joins the largest. Returns the number of classes.
std::size_t number_by_size(std::vector<int>& labels, std::span<const vertex_id> members) {
  std::vector<std::size_t> sizes(std::max(0, *std::max_element(labels.begin(), labels.end())) + 1);
  std::vector<int> used;
  for (const vertex_id v : members)
    if (labels[v] >= 0 && sizes[labels[v]]++ == 0) used.push_back(labels[v]);
  std::stable_sort(used.begin(), used.end(), [&](int a, int b) { return sizes[a] > sizes[b]; });
  std::vector<int> numbers(sizes.size());
  for (std::size_t i = 0; i < used.size(); ++i) numbers[used[i]] = static_cast<int>(i);
  for (const vertex_id v : members) labels[v] = labels[v] < 0 ? 0 : numbers[labels[v]];
  return std::max<std::size_t>(used.size(), 1);
}

/// The steps of a search, on one state and one random stream.
class searcher {
 public:
  searcher(block_state start, random_stream random, const monitor& watch)
      : state(std::move(start)), random_(random), watch_(watch.quiet()) {}

  block_sweeper sweeper() { return {state, members(), random_, watch_}; }

  void start_from_clusters(const block_embedding& embedding, std::size_t classes, int runs) {
    const std::vector<int> clusters = embedding.cluster(members(), classes, classes, runs, random_, watch_);
    std::vector<int> labels = state.labels();
    for (std::size_t i = 0; i < clusters.size(); ++i) labels[members()[i]] = clusters[i];
    state.relabel(labels, classes);
    sweeper().climb();
  }

  /// Splits a class of two or more vertices by 2-means, and lets only them move.
  void split(const block_embedding& embedding, int which) {
    std::vector<int> labels = state.labels();
    std::vector<vertex_id> inside;
    std::copy_if(members().begin(), members().end(), std::back_inserter(inside),
                 [&](vertex_id v) { return labels[v] == which; });
    const std::size_t k = state.classes();
    const std::vector<int> halves = embedding.cluster(inside, k + 1, 2, 2, random_, watch_);
    for (std::size_t i = 0; i < inside.size(); ++i)
      if (halves[i] == 1) labels[inside[i]] = static_cast<int>(k);
    state.relabel(labels, k + 1);
    block_sweeper(state, std::move(inside), random_, watch_).climb(split_passes);
  }

  void merge_best_pair() {
    const int last = static_cast<int>(state.classes()) - 1;
    std::pair<int, int> best;
    double best_gain = lowest;
    for (int a = 0; a < last; ++a) {
      for (int b = a + 1; b <= last; ++b) {
        const double gain = state.merge_gain(a, b);
        if (gain <= best_gain) continue;
        best = {a, b};
        best_gain = gain;
      }
    }
    std::vector<int> labels = state.labels();
    std::replace(labels.begin(), labels.end(), best.second, best.first);
    std::replace(labels.begin(), labels.end(), last, best.second);
    state.relabel(labels, last);
    sweeper().climb();
  }

  /// Climbs, then tries whether Gibbs passes lead to a higher optimum.
  void polish() {
    block_sweeper passes = sweeper();
    passes.climb();
    const candidate before = snapshot(state);
    passes.shake(shaking_passes);
    passes.climb();
    if (state.score() < before.score) state.relabel(before.labels, state.classes());
  }

  block_partition result() {
    std::vector<int> labels = state.labels();
    state.relabel(labels, number_by_size(labels, members()));
    return {state.labels(), state.counts(), state.score(), {}};
  }

  block_state state;

 private:
  const std::vector<vertex_id>& members() const { return state.terms().members(); }

  random_stream random_;
  monitor watch_;
};

std::size_t class_limit(const block_terms& terms, const block_search_options& options) {
  if (terms.featureless() && !options.exactly) return 1;
  return std::clamp<std::size_t>(options.classes, 1, terms.members().size());
}

/// Among many classes a new clustering costs more than all the splits, and seldom beats them.
bool worth_clustering(std::size_t classes) { return classes <= 16 || classes % 4 == 0; }

/// The best start with one class more: a new clustering, or a split of one class.
candidate best_growth(const block_state& state, const block_embedding& embedding, std::uint64_t seed,
                      const monitor& watch) {
  const std::size_t k = state.classes();
  random_stream random(seed, k);
  std::vector<int> splittable;
  for (std::size_t a = 0; a < k; ++a)
    if (state.counts().sizes[a] > 1) splittable.push_back(static_cast<int>(a));
  if (splittable.size() > most_splits) {
    random.shuffle(splittable);
    splittable.resize(most_splits);
  }
  auto starts = watch.quiet().map("classes", splittable.size() + 1, [&](std::size_t i) -> candidate {
    if (i == 0 && !worth_clustering(k + 1)) return {};
    searcher trial(state, random_stream(seed, (k << 32U) + i), watch);
    if (i == 0)
      trial.start_from_clusters(embedding, k + 1, clustering_runs);
    else
      trial.split(embedding, splittable[i - 1]);
    return snapshot(trial.state);
  });
  return std::move(starts[best_of(starts)]);
}

}  // namespace

block_partition search_blocks(const simple_graph& graph, const block_search_options& options,
                              const monitor& watch) {
  const block_terms terms(graph, options.model);
  const std::size_t limit = class_limit(terms, options);
  searcher search(block_state(terms), random_stream(options.seed), watch);
  std::vector<candidate> found{snapshot(search.state)};  // Entry i has i + 1 classes.
  if (limit > 1) {
    const block_embedding embedding(terms, limit, eigen_tolerance, watch);
    while (found.size() < limit && (options.exactly || found.size() <= best_of(found) + patience)) {
      search.state.relabel(best_growth(search.state, embedding, options.seed, watch).labels,
                           found.size() + 1);
      search.polish();
      found.push_back(snapshot(search.state));
      if (options.on_progress)
        options.on_progress({"classes", static_cast<double>(found.size()) / static_cast<double>(limit)});
    }
  }
  for (std::size_t k = found.size() - 1; k > 1 && !options.exactly; --k) {
    search.state.relabel(found[k].labels, k + 1);
    search.merge_best_pair();
    if (search.state.score() > found[k - 1].score) found[k - 1] = snapshot(search.state);
  }

  const std::size_t chosen = options.exactly ? limit - 1 : best_of(found);
  search.state.relabel(found[chosen].labels, chosen + 1);
  search.sweeper().settle();
  block_partition result = search.result();
  for (const candidate& each : found) result.scores.push_back(each.score);
  result.scores[chosen] = result.score;
  return result;
}

block_partition quick_blocks(const simple_graph& graph, const block_search_options& options,
                             std::span<const int> start, const monitor& watch) {
  const block_terms terms(graph, options.model);
  const std::size_t limit = class_limit(terms, options);
  searcher search(block_state(terms), random_stream(options.seed), watch);
  if (limit == 1) return search.result();

  if (!start.empty()) {
    std::vector<int> labels(start.begin(), start.end());
    search.state.relabel(labels, number_by_size(labels, terms.members()));
    while (search.state.classes() > limit) search.merge_best_pair();
    search.sweeper().climb();
  } else if (options.exactly) {
    search.start_from_clusters(block_embedding(terms, limit, eigen_tolerance, watch), limit, clustering_runs);
  } else {
    // Doubling until the score falls overshoots the best number of classes, and the merges come back to it.
    const block_embedding embedding(terms, limit, quick_eigen_tolerance, watch);
    for (double before = lowest; search.state.classes() < limit && search.state.score() > before;) {
      before = search.state.score();
      search.start_from_clusters(embedding,
                                 std::min(limit, std::max<std::size_t>(4, 2 * search.state.classes())), 2);
    }
  }
  if (options.exactly) return search.result();

  candidate best = snapshot(search.state);
  std::size_t classes = search.state.classes();
  while (search.state.classes() > 1) {
    search.merge_best_pair();
    if (search.state.score() < best.score) break;
    best = snapshot(search.state);
    classes = search.state.classes();
  }
  search.state.relabel(best.labels, classes);
  return search.result();
}

}  // namespace edgeprob::detail
