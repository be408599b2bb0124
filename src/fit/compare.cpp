#include <edgeprob/compare.hpp>

#include "evaluation/scoring.hpp"
#include "fit/estimate.hpp"
#include "fit/estimator_table.hpp"
#include "graph/checks.hpp"
#include "support/message.hpp"

#include <edgeprob/errors.hpp>

#include <algorithm>
#include <chrono>
#include <utility>

namespace edgeprob {
namespace {

using namespace detail;

/// A function on pairs, which is asked only about those of one fold.
class fold_surface : public surface {
 public:
  fold_surface(const pair_function& predict, const pair_folds& folds, std::size_t fold)
      : predict_(predict), folds_(folds), fold_(fold) {}

  buffer<float> evaluate(const pair_block& block) const override {
    buffer<float> values(block.size());
    block.for_each([&](std::size_t at, std::size_t i, std::size_t j) {
      if (i != j && folds_.fold_of(i, j) == fold_)
        values[at] = static_cast<float>(predict_(static_cast<vertex_id>(i), static_cast<vertex_id>(j)));
    });
    return values;
  }

 private:
  const pair_function& predict_;
  const pair_folds& folds_;
  std::size_t fold_;
};

/// What all the contenders of one comparison meet.
struct contest {
  const simple_graph& graph;
  pair_folds folds;
  std::size_t count;
  options each;
  monitor run{each.stop, each.on_progress};

  bool needs_folding(method how) const { return !estimator_of(how).has_form_for(graph.domain()); }

  simple_graph read_by(method how) const {
    return estimator_of(how).reads_features ? graph : graph.with_features({});
  }

  prediction_scores scores(method how) const {
    const simple_graph read = read_by(how);
    if (!needs_folding(how)) return held_out_scores(read, folds, count, refit_of(how, each, folds), run);
    const auto folded = [&](const simple_graph& rest) {
      return estimate(rest.with_features_of(read), how, each);
    };
    return scores({"", fit_of(folded)});
  }

  prediction_scores scores(const own_method& own) const {
    score_sheet sheet;
    for (std::size_t fold = 0; fold < count; ++fold) {
      own.fit(folds.without(graph, fold), [&](const pair_function& predict) {
        sheet.add_fold(graph, fold_surface(predict, folds, fold), folds, fold, run);
      });
    }
    return sheet.scores();
  }

  /// The scores, and the seconds that one fold took.
  template <class Contender>
  std::pair<prediction_scores, double> timed(const Contender& contender) const {
    const auto start = std::chrono::steady_clock::now();
    prediction_scores found = scores(contender);
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
    return {std::move(found), spent.count() / static_cast<double>(count)};
  }
};

}  // namespace

void validate(const comparison_options& settings) {
  if (!(settings.share >= 0.001 && settings.share <= 0.5))
    throw option_error(say("the hidden share must be from 0.001 to 0.5, but is {}", settings.share));
  const pair_folds folds(settings.seed, hiding_purpose::scoring, settings.share);
  if (settings.folds && (*settings.folds < 1 || std::cmp_greater(*settings.folds, folds.count()))) {
    throw option_error(say("a share of {} allows 1 to {} folds, but {} were asked for", settings.share,
                           folds.count(), *settings.folds));
  }
  if (settings.estimator.one_sided) throw option_error("a comparison is of symmetric estimates");
  for (const method how : settings.methods) {
    if (std::ranges::count(settings.methods, how) > 1)
      throw option_error(say("the method {} is listed twice", name_of(how)));
  }
  validate(method::loo, bare(settings.estimator));
}

comparison detail::compare_with(const simple_graph& graph, const comparison_options& settings,
                                const std::vector<own_method>& own) {
  validate(settings);
  for (const own_method& estimator : own) {
    if (std::ranges::count(own, estimator.name, &own_method::name) > 1)
      throw option_error(
          say("each estimator needs a name of its own, but two are called '{}'", estimator.name));
  }
  require_fittable(graph);
  std::vector<method> methods = settings.methods;
  for (const estimator& entry : estimator_table()) {
    if (settings.methods.empty() && entry.has_form_for(graph.domain()) && entry.takes_size_of(graph.domain()))
      methods.push_back(entry.id);
  }

  options each = bare(settings.estimator);
  each.seed = settings.seed;
  each.stop = settings.stop;
  each.on_progress = settings.on_progress;
  const pair_folds folds(settings.seed, hiding_purpose::scoring, settings.share);
  const contest trial{graph, folds, settings.folds ? *settings.folds : folds_to_score(graph, folds), each};
  for (const method how : methods) {
    const pair_selection held = trial.needs_folding(how) ? pair_selection(all_pairs) : ranked_pairs{};
    require_memory(memory_needed(estimator_of(how).fitted_form(trial.read_by(how)), how, each, held),
                   fmt::format("the method {} on {} vertices", name_of(how), graph.vertex_count()));
  }

  comparison result{settings.share, trial.count, {}};
  for (const method how : methods) {
    const auto [scores, seconds] = trial.timed(how);
    result.methods.push_back({how, scores, seconds, trial.needs_folding(how)});
  }
  for (const own_method& estimator : own) {
    const auto [scores, seconds] = trial.timed(estimator);
    result.estimators.push_back({estimator.name, scores, seconds});
  }
  return result;
}

}  // namespace edgeprob
