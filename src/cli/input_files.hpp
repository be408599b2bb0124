#pragma once

#include <edgeprob/io/output.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace edgeprob::cli {

/// The files that a call reads. Every output is opened here, so that none replaces one of them.
class input_files {
 public:
  void add(std::string argument, std::filesystem::path path);

  std::vector<std::filesystem::path> paths() const;

  /// Throws std::invalid_argument if `path` is an input under any name, but for the argument `exempt`.
  void protect_from(const std::filesystem::path& path, std::string_view exempt = {}) const;

  /// The output, once protect_from() has passed it.
  output_file open_output(const std::filesystem::path& path, std::string_view exempt = {}) const;

 private:
  std::vector<std::pair<std::string, std::filesystem::path>> named_;
};

}  // namespace edgeprob::cli
