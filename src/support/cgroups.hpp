#pragma once

// The limits that Linux puts on a container or a scheduler's job. /proc and /sys are looked for under `root`.

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

namespace edgeprob::detail {

/// The number that follows `key` in a file of the kernel's, or its first word if there is no key.
std::optional<std::size_t> kernel_figure(const std::filesystem::path& file, std::string_view key = {});

struct cgroup {
  std::filesystem::path folder;
  bool unified;  ///< Of version 2.
};

/// This process's cgroups that may have the controller, and all above them.
std::vector<cgroup> cgroups_of(std::string_view controller, const std::filesystem::path& root = "/");

/// The tightest quota, in cores and rounded up, if there is any.
std::optional<std::size_t> cpu_quota(const std::filesystem::path& root = "/");

}  // namespace edgeprob::detail
