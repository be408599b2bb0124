#include "fit/method_choice.hpp"

#include "fit/estimator_table.hpp"
#include "fit/option_list.hpp"

#include <edgeprob/estimates.hpp>

#include <algorithm>

namespace edgeprob {
namespace detail {
namespace {

bool asks_for_smoothing(const options& settings, std::span<const std::string_view> given) {
  const std::vector<option_mention> changed = changed_options(settings);
  return std::ranges::any_of(estimator_of(method::blended).reads, [&](std::string_view name) {
    return std::ranges::count(given, name) > 0 ||
           std::ranges::count(changed, name, &option_mention::name) > 0;
  });
}

}  // namespace

method method_choice::on(const pair_domain& domain, const options& settings) const {
  if (named) return *named;
  if (settings.one_sided || settings.interval == interval_kind::bousquet ||
      settings.interval == interval_kind::normal) {
    return method::loo;
  }
  if (domain.unobserved_count() > 0 || !asks_for_smoothing(settings, given)) return method::stacked;
  return domain.is_plain() ? method::blended : method::loo;
}

}  // namespace detail

method implied_method(const options& settings) { return detail::method_choice().on(settings); }

method implied_method(const pair_domain& domain, const options& settings) {
  return detail::method_choice().on(domain, settings);
}

}  // namespace edgeprob
