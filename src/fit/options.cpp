// The rules that options must keep.

#include "support/checks.hpp"

#include <edgeprob/estimates.hpp>

#include <fmt/format.h>

namespace edgeprob {
namespace {

using namespace detail;

/// Each fold costs a fit.
constexpr int most_folds = 100;

}  // namespace

void validate(method how, const options& settings) {
  require_proportion(settings.level, "level");
  require_proportion(settings.trim, "trim");
  require_at_least(settings.c_bias, 0.0, "c_bias");
  require_within(settings.folds, 2, most_folds, "folds");
  require_at_least(settings.threshold.value_or(0), 0.0, "threshold");
  require_at_least(settings.classes.value_or(1), 1, "classes");
  if (const int* size = std::get_if<int>(&settings.neighbours)) require_at_least(*size, 1, "neighbors");
  for (const int size : settings.grid) require_at_least(size, 1, "each size of the grid");

  if (how != method::loo && implied_method(settings) == method::loo) {
    const std::string asked = settings.one_sided ? "a one-sided estimate"
                                                 : fmt::format("the {} interval", name_of(settings.interval));
    throw std::invalid_argument(fmt::format("{} belongs to the method loo, not {}", asked, name_of(how)));
  }
}

}  // namespace edgeprob
