#include "cli/estimator_arguments.hpp"

#include "fit/estimator_table.hpp"
#include "fit/option_list.hpp"
#include "support/message.hpp"

#include <edgeprob/estimates.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

namespace edgeprob::cli {
namespace {

detail::size_or_rule size_or_rule_named(const std::string& text) {
  int size = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), size);
  if (error == std::errc() && end == text.data() + text.size()) return size;
  return named<size_rule>(text, "--neighbors, unless a whole number,");
}

void declare_listed(arguments& args, const detail::listed_option& listed, options& settings) {
  const std::string flag = detail::as_flag({std::string(listed.name)});
  std::string help(listed.help);
  if (!listed.choices().empty()) help += fmt::format(" (default: {})", listed.text(settings));
  listed.with(settings, [&]<class T>(T& target) {
    if constexpr (std::is_same_v<T, bool>) {
      args.flag(flag, target, help);
    } else if constexpr (std::is_enum_v<T>) {
      args.choice<T>(flag, target, help);
    } else if constexpr (std::is_same_v<T, detail::size_or_rule>) {
      args.parsed(flag, arguments::alternatives(listed.choices()) + "|N", help,
                  [&target](const std::string& text) { target = size_or_rule_named(text); });
    } else {
      args.option(flag, target, help);
    }
  });
}

template <class Test>
std::vector<std::string_view> methods_that(const Test& test) {
  std::vector<std::string_view> names;
  for (const detail::estimator& entry : detail::estimator_table())
    if (test(entry)) names.push_back(name_of(entry.id));
  return names;
}

std::string method_help() {
  const auto with_form = [](detail::forms least) {
    return fmt::to_string(
        fmt::join(methods_that([&](const detail::estimator& entry) { return entry.forms >= least; }), ", "));
  };
  return fmt::format(
      "The estimator (default: {}, unless an option of smoothing is given). For directed and bipartite "
      "networks: {}. For unobserved pairs: {}",
      name_of(implied_method({})), with_form(detail::forms::every_shape),
      with_form(detail::forms::unobserved_too));
}

/// The options that were given, and that a call which may run these methods does not read.
std::vector<std::string> idle_options(const std::vector<method>& methods, const options& settings) {
  std::vector<std::string> idle;
  for (const option_mention& changed : detail::changed_options(settings)) {
    const auto readers = methods_that(
        [&](const detail::estimator& entry) { return std::ranges::count(entry.reads, changed.name) > 0; });
    const auto reads = [&](method how) { return std::ranges::count(readers, name_of(how)) > 0; };
    if (!readers.empty() && std::ranges::none_of(methods, reads))
      idle.push_back(fmt::format("{} without --method {}", detail::as_flag({changed.name}),
                                 arguments::alternatives(readers)));
  }
  const options usual;
  if (!settings.grid.empty() && std::holds_alternative<int>(settings.neighbours))
    idle.emplace_back("--grid with a fixed --neighbors");
  if (settings.folds != usual.folds &&
      settings.neighbours != decltype(options::neighbours)(size_rule::cv_rows))
    idle.emplace_back("--folds without --neighbors cv-rows");
  if (settings.c_bias != usual.c_bias && settings.interval != interval_kind::normal)
    idle.emplace_back("--c-bias without --interval normal");
  return idle;
}

}  // namespace

void estimator_arguments::declare_tuning(arguments& args) {
  for (const detail::listed_option& listed : detail::tuning_option_list())
    declare_listed(args, listed, settings_);
}

void estimator_arguments::declare(arguments& args) {
  args.choice<edgeprob::method>("--method", named_, method_help());
  declared_ = args;
  for (const detail::listed_option& listed : detail::option_list()) declare_listed(args, listed, settings_);
}

detail::method_choice estimator_arguments::choice() const {
  detail::method_choice said{named_};
  for (const detail::listed_option& listed : detail::option_list()) {
    if (declared_ && declared_->has(detail::as_flag({std::string(listed.name)})))
      said.given.push_back(listed.name);
  }
  return said;
}

options estimator_arguments::settings(terminal& term, bool draws_classes) const {
  options wired = settings_;
  wired.stop = term.stop();
  wired.on_progress = term.progress_bar();
  const detail::method_choice said = choice();
  validate(said.on(wired), wired);

  // The network's shape is not known yet.
  std::vector may_run = {said.on(wired), said.on(pair_domain::directed(0), wired)};
  if (draws_classes) may_run.push_back(edgeprob::method::blocks);
  for (const std::string& idle : idle_options(may_run, wired))
    term.note(fmt::format("{} has no effect", idle));
  return wired;
}

}  // namespace edgeprob::cli
