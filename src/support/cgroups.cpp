#include "support/cgroups.hpp"

#include "support/memory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <string>

namespace edgeprob::detail {

namespace fs = std::filesystem;

std::optional<std::size_t> kernel_figure(const fs::path& file, std::string_view key) {
  std::ifstream in(file);
  for (std::string word; !key.empty() && in >> word && word != key;) {
  }
  std::int64_t figure = 0;
  return in >> figure && figure >= 0 ? std::optional<std::size_t>(figure) : std::nullopt;
}

std::vector<cgroup> cgroups_of(std::string_view controller, const fs::path& root) {
  std::vector<cgroup> groups;
  std::ifstream lines(root / "proc/self/cgroup");  // such as 3:cpu,cpuacct:/job, or 0::/job
  for (std::string number, controllers, path; std::getline(lines, number, ':') &&
                                              std::getline(lines, controllers, ':') &&
                                              std::getline(lines, path);) {
    const bool unified = controllers.empty();
    if (!unified &&
        fmt::format(",{},", controllers).find(fmt::format(",{},", controller)) == std::string::npos)
      continue;
    for (fs::path group = fs::path(path).relative_path();; group = group.parent_path()) {
      groups.push_back({root / "sys/fs/cgroup" / (unified ? "" : controller) / group, unified});
      if (group.empty()) break;
    }
  }
  return groups;
}

std::optional<std::size_t> cpu_quota(const fs::path& root) {
  std::optional<std::size_t> least;
  for (const auto& [folder, unified] : cgroups_of("cpu", root)) {
    const auto quota = kernel_figure(folder / (unified ? "cpu.max" : "cpu.cfs_quota_us"));
    if (!quota) continue;  // "max" or -1
    const auto period = unified ? kernel_figure(folder / "cpu.max", std::to_string(*quota))
                                : kernel_figure(folder / "cpu.cfs_period_us");
    if (period) least = std::min(least.value_or(SIZE_MAX), divide_up(*quota, *period));
  }
  return least;
}

}  // namespace edgeprob::detail
