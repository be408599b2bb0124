#pragma once

// Subcommands and their arguments. CLI11 does the parsing, behind this header because it is slow to compile.

#include "cli/terminal.hpp"

#include <edgeprob/names.hpp>

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace CLI {
class App;
}

namespace edgeprob::cli {

/// Binds a subcommand's arguments to variables. A name without dashes is positional. T is std::string, int,
/// std::uint64_t, double, or a std::optional or std::vector of one; numbers in a list go between commas.
class arguments {
 public:
  explicit arguments(CLI::App& app) : app_(&app) {}

  template <class T>
  void option(const std::string& name, T& target, const std::string& help);

  template <class T>
  void required(const std::string& name, T& target, const std::string& help);

  void flag(const std::string& name, bool& target, const std::string& help);

  /// An option whose text is handed to `take`, which may throw std::invalid_argument.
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
};

enum exit_status { success = 0, unusable_input = 1, wrong_call = 2 };

class command {
 public:
  virtual ~command() = default;
  virtual void declare(arguments& args) = 0;

  /// May throw: a std::invalid_argument other than graph_error is a wrong call, and the rest unusable input.
  virtual exit_status run(terminal& term) = 0;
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
