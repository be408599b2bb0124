#pragma once

// Subcommands and their arguments. CLI11 does the parsing, behind this header because it is slow to compile.

#include "cli/input_files.hpp"
#include "cli/terminal.hpp"

#include <edgeprob/names.hpp>

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace CLI {
class App;
}

namespace edgeprob::cli {

/// Binds a subcommand's arguments to variables. A name without dashes is positional. T is std::string, int,
/// std::uint64_t, double, or a std::optional or std::vector of one; numbers in a list go between commas.
/// Numbers are decimal and finite, and no value is empty.
class arguments {
 public:
  arguments(CLI::App& app, input_files& inputs) : app_(&app), inputs_(&inputs) {}

  template <class T>
  void option(const std::string& name, T& target, const std::string& help);

  template <class T>
  void required(const std::string& name, T& target, const std::string& help);

  /// A file that the call reads, unless it is one of `keywords`. No output will replace it, and a batch
  /// starts afresh when it changes. The target is a string or a path, or an optional one.
  template <class Target>
  void input(const std::string& name, Target& target, const std::string& help,
             const std::vector<std::string_view>& keywords = {}) {
    parsed(name, "FILE", help, [&target, &inputs = *inputs_, name, keywords](const std::string& text) {
      target = text;
      if (std::ranges::count(keywords, text) == 0) inputs.add(name, text);
    });
  }

  void flag(const std::string& name, bool& target, const std::string& help);

  /// An option whose text is handed to `take`, which may throw std::invalid_argument. A positional one is
  /// required.
  void parsed(const std::string& name, const std::string& shown_values, const std::string& help,
              const std::function<void(const std::string&)>& take);

  /// An option that takes one of names_of<Enum>. The target is an Enum or an optional one.
  template <class Enum, class Target>
  void choice(const std::string& name, Target& target, const std::string& help) {
    parsed(name, alternatives(names_of<Enum>), help,
           [&target, name](const std::string& text) { target = named<Enum>(text, name); });
  }

  /// Whether the call, once parsed, has that option.
  bool has(const std::string& name) const;

  static std::string alternatives(std::span<const std::string_view> names);

 private:
  CLI::App* app_;
  input_files* inputs_;
};

enum exit_status { success = 0, unusable_input = 1, wrong_call = 2 };

class command {
 public:
  virtual ~command() = default;
  virtual void declare(arguments& args) = 0;

  /// May throw: a std::invalid_argument other than graph_error is a wrong call, and the rest unusable input.
  virtual exit_status run(terminal& term) = 0;

  input_files inputs;  ///< Those that arguments::input() was given.
};

void add_command(std::string name, std::string purpose, std::unique_ptr<command> action);

/// A constant of this type at namespace scope makes Command a subcommand of the program that links it.
template <class Command>
struct subcommand {
  subcommand(std::string name, std::string purpose) {
    add_command(std::move(name), std::move(purpose), std::make_unique<Command>());
  }
};

/// Parses the arguments, runs the subcommand on --threads threads, and turns any error into one line.
int run_program(const std::string& name, int argc, char** argv);

}  // namespace edgeprob::cli
