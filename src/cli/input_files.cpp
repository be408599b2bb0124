#include "cli/input_files.hpp"

#include <fmt/format.h>

namespace edgeprob::cli {

namespace fs = std::filesystem;

void input_files::add(std::string argument, fs::path path) {
  named_.emplace_back(std::move(argument), std::move(path));
}

std::vector<fs::path> input_files::paths() const {
  std::vector<fs::path> all(named_.size());
  std::ranges::transform(named_, all.begin(), [](const auto& input) { return input.second; });
  return all;
}

void input_files::protect_from(const fs::path& path, std::string_view exempt) const {
  // The shell may have opened a file as standard input or output.
  const fs::path written = path == "-" ? "/dev/stdout" : path;
  std::error_code absent;
  for (const auto& [argument, input] : named_) {
    if (argument == exempt || !fs::is_regular_file(written, absent)) continue;
    if (fs::equivalent(input == "-" ? "/dev/stdin" : input, written, absent)) {
      throw std::invalid_argument(
          fmt::format("{}: this output would replace the file of {}, and lose some of it; name another",
                      written.string(), argument));
    }
  }
}

output_file input_files::open_output(const fs::path& path, std::string_view exempt) const {
  protect_from(path, exempt);
  return output_file(path);
}

}  // namespace edgeprob::cli
