#include "blocks/block_search.hpp"

#include "blocks/block_embedding.hpp"
#include "blocks/block_state.hpp"
#include "blocks/block_sweeps.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace edgeprob::detail {
namespace {

constexpr double lowest = -std::numeric_limits<double>::infinity();
constexpr std::size_t patience = 3;  ///< How many classes a side past the best number the search goes.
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

/// The labels with the classes numbered by side, then by decreasing size, and then by first vertex.
std::vector<int> numbered_by_size(const block_state& state) {
  std::vector<int> labels = state.labels();
  std::vector<int> used;
  std::vector<int> numbers(state.classes(), -1);
  for (const vertex_id v : state.terms().members())
    if (std::exchange(numbers[labels[v]], 0) < 0) used.push_back(labels[v]);
  std::ranges::stable_sort(
      used, {}, [&](int a) { return std::pair(state.side_of(a), -state.counts().of_class[a].size); });
  for (std::size_t i = 0; i < used.size(); ++i) numbers[used[i]] = static_cast<int>(i);
  for (const vertex_id v : state.terms().members()) labels[v] = numbers[labels[v]];
  return labels;
}

/// How many of that many classes each side gets: those that it has, and the new ones where there are fewest.
std::array<std::size_t, 2> shared_out(const block_state& state, std::size_t classes) {
  std::array counts{state.counts().classes_on(0), state.counts().classes_on(1)};
  const auto has_room = [&](int side) { return counts[side] < state.terms().members(side).size(); };
  while (counts[0] + counts[1] < classes)
    ++counts[!has_room(0) || (has_room(1) && counts[1] < counts[0]) ? 1 : 0];
  return counts;
}

/// How many components can tell that many classes on each side apart.
std::size_t dimensions_for(std::array<std::size_t, 2> classes) {
  return classes[1] == 0 ? classes[0] : std::max<std::size_t>(2, (classes[0] + classes[1]) / 2);
}

/// The steps of a search, on one state and one random stream.
class searcher {
 public:
  searcher(block_state start, random_stream random, const monitor& run)
      : state(std::move(start)), random_(random), run_(run.quiet()) {}

  block_sweeper sweeper() { return {state, members(), random_, run_}; }

  void start_from_clusters(const block_embedding& embedding, std::size_t classes) {
    run_.check();
    const std::array counts = shared_out(state, classes);
    std::vector<int> labels = state.labels();
    for (int side = 0; side < static_cast<int>(state.terms().sides()); ++side) {
      const std::span<const vertex_id> vertices = state.terms().members(side);
      const std::vector<int> clusters =
          embedding.cluster(vertices, dimensions_for(counts), counts[side], clustering_runs, random_);
      for (std::size_t i = 0; i < clusters.size(); ++i)
        labels[vertices[i]] = clusters[i] + side * static_cast<int>(counts[0]);
    }
    restore(labels, classes);
    climb();
  }

  void restore(std::span<const int> labels, std::size_t classes) {
    state.relabel(labels, classes);
    state.reweigh(run_);
  }

  void climb() {
    sweeper().climb();
    state.reweigh(run_);
  }

  /// Splits a class of two or more vertices by 2-means, and lets only them move.
  void split(const block_embedding& embedding, int which) {
    std::vector<int> labels = state.labels();
    std::vector<vertex_id> inside;
    std::copy_if(members().begin(), members().end(), std::back_inserter(inside),
                 [&](vertex_id v) { return labels[v] == which; });
    const std::size_t k = state.classes();
    const std::vector<int> halves =
        embedding.cluster(inside, dimensions_for(shared_out(state, k + 1)), 2, 2, random_);
    for (std::size_t i = 0; i < inside.size(); ++i)
      if (halves[i] == 1) labels[inside[i]] = static_cast<int>(k);
    state.relabel(labels, k + 1);
    block_sweeper(state, std::move(inside), random_, run_).climb(split_passes);
  }

  void merge_best_pair() {
    const int last = static_cast<int>(state.classes()) - 1;
    std::pair<int, int> best;
    double best_gain = lowest;
    for (int a = 0; a < last; ++a) {
      for (int b = a + 1; b <= last; ++b) {
        const double gain = state.side_of(a) == state.side_of(b) ? state.merge_gain(a, b) : lowest;
        if (gain <= best_gain) continue;
        best = {a, b};
        best_gain = gain;
      }
    }
    std::vector<int> labels = state.labels();
    std::replace(labels.begin(), labels.end(), best.second, best.first);
    std::replace(labels.begin(), labels.end(), last, best.second);
    restore(labels, last);
    if (!state.terms().many_members()) climb();
  }

  /// Climbs, then tries whether Gibbs passes lead to a higher optimum.
  void polish() {
    block_sweeper passes = sweeper();
    passes.climb();
    state.reweigh(run_);
    const candidate before = snapshot(state);
    passes.shake(shaking_passes);
    passes.climb();
    state.reweigh(run_);
    if (state.score() < before.score) restore(before.labels, state.classes());
  }

  block_partition result() {
    restore(numbered_by_size(state), state.classes());
    return {state.labels(), state.counts(), state.score(), {}};
  }

  block_state state;

 private:
  const std::vector<vertex_id>& members() const { return state.terms().members(); }

  random_stream random_;
  monitor run_;
};

std::size_t class_limit(const block_terms& terms, const block_search_options& options) {
  if (terms.featureless() && !options.exactly) return terms.sides();
  return std::clamp<std::size_t>(options.classes, terms.sides(), terms.members().size());
}

/// Among many classes a new clustering costs more than all the splits, and seldom beats them.
bool worth_clustering(std::size_t classes) { return classes <= 16 || classes % 4 == 0; }

/// The best start with one class more: a new clustering, or a split of one class.
candidate best_growth(const block_state& state, const block_embedding& embedding, std::uint64_t seed,
                      const monitor& run) {
  const std::size_t k = state.classes();
  random_stream random(seed, k);
  std::vector<int> splittable;
  for (std::size_t a = 0; a < k; ++a)
    if (state.counts().of_class[a].size > 1) splittable.push_back(static_cast<int>(a));
  if (splittable.size() > most_splits) {
    random.shuffle(splittable);
    splittable.resize(most_splits);
  }
  auto starts = run.quiet().map("classes", splittable.size() + 1, [&](std::size_t i) -> candidate {
    if (i == 0 && !worth_clustering(k + 1)) return {};
    searcher trial(state, random_stream(seed, (k << 32U) + i), run);
    if (i == 0)
      trial.start_from_clusters(embedding, k + 1);
    else
      trial.split(embedding, splittable[i - 1]);
    return snapshot(trial.state);
  });
  return std::move(starts[best_of(starts)]);
}

}  // namespace

block_partition search_blocks(const simple_graph& graph, const block_search_options& options,
                              const monitor& run) {
  const block_terms terms(graph, options.model);
  const std::size_t limit = class_limit(terms, options);
  searcher search(block_state(terms), random_stream(options.seed), run);
  search.state.reweigh(run);
  std::vector<candidate> found(terms.sides());  // Entry i has i + 1 classes.
  found.back() = snapshot(search.state);
  if (limit > found.size()) {
    const block_embedding embedding(terms, std::max<std::size_t>(2, limit / terms.sides()), run);
    while (found.size() < limit &&
           (options.exactly || found.size() <= best_of(found) + patience * terms.sides())) {
      if (terms.many_members()) {
        search.start_from_clusters(embedding, options.exactly ? limit : std::min(limit, 2 * found.size()));
      } else {
        search.state.relabel(best_growth(search.state, embedding, options.seed, run).labels,
                             found.size() + 1);
        search.polish();
      }
      found.resize(search.state.classes());
      found.back() = snapshot(search.state);
      if (options.on_progress)
        options.on_progress({"classes", static_cast<double>(found.size()) / static_cast<double>(limit)});
    }
  }
  for (std::size_t k = found.size() - 1; k > terms.sides() && (!options.exactly || terms.many_members());
       --k) {
    search.restore(found[k].labels, k + 1);
    search.merge_best_pair();
    if (search.state.score() > found[k - 1].score) found[k - 1] = snapshot(search.state);
  }

  const std::size_t chosen = options.exactly ? limit - 1 : best_of(found);
  search.restore(found[chosen].labels, chosen + 1);
  search.sweeper().settle();
  block_partition result = search.result();
  for (const candidate& each : found) result.scores.push_back(each.score);
  result.scores[chosen] = result.score;
  return result;
}

std::size_t search_memory_needed(const simple_graph& graph, std::size_t classes) {
  const std::size_t n = graph.vertex_count(), ends = graph.domain().is_directed() ? 2 : 1;
  // For each vertex and class: labels kept and tried, the embedding, and the neighbour counts of each state.
  const std::size_t states = n > block_terms::most_of_small ? 2 : 1 + 2 * thread_count();
  const std::size_t counts = (graph.domain().unobserved_count() > 0 ? 20 : 4) * ends;
  return std::max(n * classes * (24 + counts * states), block_embedding::bytes(graph, classes));
}

block_partition quick_blocks(const simple_graph& graph, block_kind model, std::size_t classes,
                             std::uint64_t seed, const monitor& run) {
  const block_terms terms(graph, model);
  const std::size_t limit = class_limit(terms, {.classes = classes, .exactly = true});
  searcher search(block_state(terms), random_stream(seed), run);
  if (limit > terms.sides()) search.start_from_clusters(block_embedding(terms, limit, run), limit);
  return search.result();
}

}  // namespace edgeprob::detail
