#include "cli/command_line.hpp"

#include "io/text.hpp"
#include "support/affordable_threads.hpp"
#include "support/checks.hpp"

#include <edgeprob/errors.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <CLI/CLI.hpp>
#include <boost/algorithm/string/split.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <exception>
#include <map>
#include <optional>
#include <sstream>

namespace edgeprob::cli {
namespace {

struct listed_command {
  std::string purpose;
  std::unique_ptr<command> action;
};

std::map<std::string, listed_command>& commands() {
  static std::map<std::string, listed_command> all;
  return all;
}

// CLI11 would read 010 as octal, wrap -1 around, and take "" for 0, so it hands over text alone.

void assign(std::string& target, std::string_view text, const std::string& /*name*/) { target = text; }

template <class Number>
requires std::is_arithmetic_v<Number>
void assign(Number& target, std::string_view text, const std::string& name) {
  using limits = std::numeric_limits<Number>;
  const char* const last = text.data() + text.size();
  const bool has_plus = text.starts_with('+') && !text.starts_with("+-");
  const auto [end, error] = std::from_chars(text.data() + has_plus, last, target);
  if (error == std::errc() && end == last && std::isfinite(target)) return;
  const bool out_of_range = error == std::errc::result_out_of_range || !limits::is_signed;
  throw std::invalid_argument(fmt::format(
      "{} must be a {} number{}, but is '{}'", name, limits::is_integer ? "whole" : "finite decimal",
      limits::is_integer && out_of_range ? fmt::format(" from {} to {}", limits::min(), limits::max()) : "",
      text));
}

template <class T>
void assign(std::optional<T>& target, std::string_view text, const std::string& name) {
  assign(target.emplace(), text, name);
}

template <class T>
constexpr const char* type_name = std::is_integral_v<T>         ? "INT"
                                  : std::is_floating_point_v<T> ? "FLOAT"
                                                                : "TEXT";

template <class T>
constexpr const char* type_name<std::optional<T>> = type_name<T>;

std::string refuse_empty(const std::string& text) { return text.empty() ? "the value is empty" : ""; }

/// Of "-o,--output", the second.
std::string long_name(const std::string& names) { return names.substr(names.rfind(',') + 1); }

template <class T>
CLI::Option* bind(CLI::App& app, const std::string& name, T& target, const std::string& help) {
  const auto take = [&target, name](const std::string& text) { assign(target, text, long_name(name)); };
  return app.add_option_function<std::string>(name, take, help)->type_name(type_name<T>)->check(refuse_empty);
}

template <class T>
CLI::Option* bind(CLI::App& app, const std::string& name, std::vector<T>& target, const std::string& help) {
  constexpr bool numbers = std::is_arithmetic_v<T>;
  const auto take = [&target, name](const std::vector<std::string>& texts) {
    target.clear();
    for (const std::string& text : texts) {
      std::vector<std::string> items;
      for (const std::string& item : boost::split(items, text, [](char c) { return numbers && c == ','; }))
        assign(target.emplace_back(), numbers ? detail::trimmed(item) : item, long_name(name));
    }
  };
  return app.add_option_function<std::vector<std::string>>(name, take, help)
      ->type_name(type_name<T>)
      ->allow_extra_args(!numbers)
      ->check(refuse_empty);
}

exit_status run_on(std::optional<int> asked, command& action, terminal& term) {
  if (asked) detail::require_within(*asked, 1, 4096, "threads");
  const std::size_t threads = std::min(asked ? *asked : detail::usable_cores(), detail::affordable_threads());
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  return tbb::task_arena(static_cast<int>(threads)).execute([&] { return action.run(term); });
}

/// A thread that cannot be started throws where nothing can catch it: in a worker of TBB's, or before the
/// terminal exists.
void exit_cleanly_without_threads(const std::string& name) {
  static const std::string program = name;
  static const std::terminate_handler usual = std::set_terminate([] {
    const auto leave = [](const std::exception& error) {
      flockfile(stderr);  // for good: other workers may fail too
      std::fprintf(stderr, "%s: out of memory or threads: %s\n", program.c_str(), error.what());
      std::_Exit(unusable_input);
    };
    try {
      if (std::current_exception()) throw;
    } catch (const std::runtime_error& error) {
      leave(error);
    } catch (const std::bad_alloc& error) {
      leave(error);
    } catch (...) {
      usual();
    }
    usual();
  });
}

int parse_and_run(const std::string& name, int argc, char** argv, terminal& term) {
  CLI::App app("Edge probabilities with confidence intervals, from one observed network.", name);
  app.set_version_flag("--version", name + " " EDGEPROB_VERSION);
  app.require_subcommand(0, 1);
  std::optional<int> threads;
  for (auto& [word, listed] : commands()) {
    arguments args(*app.add_subcommand(word, listed.purpose), listed.action->inputs);
    listed.action->declare(args);
    args.option("--threads", threads, "Threads to use (default: one for each core, within any CPU quota)");
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text);
    term.print(text.str());
    return success;
  } catch (const CLI::ParseError& error) {
    if (!app.get_subcommands().empty()) {
      throw std::invalid_argument(
          fmt::format("{}; see {} {} --help", error.what(), name, app.get_subcommands().front()->get_name()));
    }
  }
  if (app.get_subcommands().empty()) {
    std::vector<std::string_view> words;
    for (const auto& entry : commands()) words.push_back(entry.first);
    throw std::invalid_argument(fmt::format("expected a subcommand{}: one of {}; see {} --help",
                                            argc > 1 ? fmt::format(", not '{}'", argv[1]) : "",
                                            fmt::join(words, ", "), name));
  }
  return run_on(threads, *commands().at(app.get_subcommands().front()->get_name()).action, term);
}

}  // namespace

template <class T>
void arguments::option(const std::string& name, T& target, const std::string& help) {
  CLI::Option* const option = bind(*app_, name, target, help);
  if constexpr (std::is_arithmetic_v<T>) option->default_str(fmt::to_string(target));
}

template <class T>
void arguments::required(const std::string& name, T& target, const std::string& help) {
  bind(*app_, name, target, help)->required();
}

#define EDGEPROB_ARGUMENT_TYPE(...)                                                      \
  template void arguments::option(const std::string&, __VA_ARGS__&, const std::string&); \
  template void arguments::required(const std::string&, __VA_ARGS__&, const std::string&)
EDGEPROB_ARGUMENT_TYPE(std::string);
EDGEPROB_ARGUMENT_TYPE(int);
EDGEPROB_ARGUMENT_TYPE(std::uint64_t);
EDGEPROB_ARGUMENT_TYPE(double);
EDGEPROB_ARGUMENT_TYPE(std::optional<std::string>);
EDGEPROB_ARGUMENT_TYPE(std::optional<int>);
EDGEPROB_ARGUMENT_TYPE(std::optional<std::uint64_t>);
EDGEPROB_ARGUMENT_TYPE(std::optional<double>);
EDGEPROB_ARGUMENT_TYPE(std::vector<std::string>);
EDGEPROB_ARGUMENT_TYPE(std::vector<int>);
EDGEPROB_ARGUMENT_TYPE(std::vector<double>);

void arguments::flag(const std::string& name, bool& target, const std::string& help) {
  app_->add_flag(name, target, help);
}

void arguments::parsed(const std::string& name, const std::string& shown_values, const std::string& help,
                       const std::function<void(const std::string&)>& take) {
  app_->add_option_function<std::string>(name, take, help)
      ->type_name(shown_values)
      ->check(refuse_empty)
      ->required(name[0] != '-');
}

bool arguments::has(const std::string& name) const {
  const CLI::Option* const option = app_->get_option_no_throw(name);
  return option != nullptr && option->count() > 0;
}

std::string arguments::alternatives(std::span<const std::string_view> names) {
  return fmt::format("{}", fmt::join(names, "|"));
}

void add_command(std::string name, std::string purpose, std::unique_ptr<command> action) {
  commands().emplace(std::move(name), listed_command{std::move(purpose), std::move(action)});
}

int run_program(const std::string& name, int argc, char** argv) {
  exit_cleanly_without_threads(name);
  terminal term(name);
  try {
    return parse_and_run(name, argc, argv, term);
  } catch (const cancelled&) {
    term.end_by_signal();
  } catch (const graph_error& error) {
    term.note(message_of(error));
  } catch (const std::invalid_argument& error) {
    term.note(message_of(error));
    return wrong_call;
  } catch (const std::bad_alloc&) {
    term.note("out of memory");
  } catch (const std::exception& error) {
    term.note(message_of(error));
  }
  return unusable_input;
}

}  // namespace edgeprob::cli
