#include "support/memory.hpp"

#include "support/affordable_threads.hpp"
#include "support/cgroups.hpp"

#include <edgeprob/errors.hpp>

#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <tbb/info.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <limits>
#include <new>
#include <optional>
#include <string>

namespace edgeprob::detail {
namespace {

constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();
constexpr std::size_t huge_page = std::size_t{2} << 20U;
constexpr std::align_val_t vector_alignment{64};

/// Asking the kernel takes longer than a job of this size.
constexpr std::size_t always_available = std::size_t{8} << 20U;

#ifdef __SANITIZE_ADDRESS__
constexpr std::size_t least_mapping = unlimited;  // the sanitizer guards the heap only
#else
constexpr std::size_t least_mapping = huge_page / 2;
#endif

std::size_t room(std::size_t limit, std::size_t used) { return limit - std::min(limit, used); }

std::size_t machine_room() {
  if (const auto kilobytes = kernel_figure("/proc/meminfo", "MemAvailable:")) return *kilobytes * 1024;
  return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

/// The least room in any cgroup above this process. Cached files count as room.
std::size_t cgroup_room() {
  std::size_t least = unlimited;
  for (const auto& [folder, unified] : cgroups_of("memory")) {
    if (const auto limit = kernel_figure(folder / (unified ? "memory.max" : "memory.limit_in_bytes"))) {
      const auto used = kernel_figure(folder / "memory.stat", unified ? "anon" : "total_rss");
      least = std::min(least, room(*limit, used.value_or(0)));
    }
  }
  return least;
}

std::size_t resource_room(int resource, std::string_view usage_key) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return unlimited;
  return room(limit.rlim_cur, kernel_figure("/proc/self/status", usage_key).value_or(0) * 1024);
}

std::string readable(std::size_t bytes) {
  const double megabytes = static_cast<double>(bytes) / 1e6;
  return megabytes < 1000 ? fmt::format("{:.0f} MB", megabytes) : fmt::format("{:.1f} GB", megabytes / 1000);
}

}  // namespace

std::size_t available_memory(std::size_t processes) {
  return std::min({std::min(machine_room(), cgroup_room()) / processes, resource_room(RLIMIT_AS, "VmSize:"),
                   resource_room(RLIMIT_DATA, "VmData:")});
}

std::size_t usable_cores() {
  return std::min<std::size_t>(tbb::info::default_concurrency(), cpu_quota().value_or(unlimited));
}

std::size_t affordable_threads() {
  constexpr std::size_t stack = std::size_t{8} << 20U;
  constexpr std::size_t heap = std::size_t{64} << 20U;  // the addresses that malloc reserves for each thread
  return 1 + std::min(resource_room(RLIMIT_AS, "VmSize:") / (stack + heap),
                      resource_room(RLIMIT_DATA, "VmData:") / stack) /
                 4;
}

void require_memory(std::size_t bytes, std::string_view job) {
  if (bytes <= always_available) return;
  if (const std::size_t available = available_memory(); bytes > available) {
    throw limit_error(
        fmt::format("{} needs {} of memory, but {} is available", job, readable(bytes), readable(available)));
  }
}

std::unique_ptr<void, page_releaser> zeroed_pages(std::size_t bytes) {
  if (bytes < least_mapping) return {std::memset(operator new(bytes, vector_alignment), 0, bytes), {bytes}};

  // Map one huge page too many, then trim both ends so that what is left is aligned to one.
  const std::size_t length = round_up(bytes, huge_page);
  std::size_t mapped = length + huge_page;
  void* const start = mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();  // NOLINT(performance-no-int-to-ptr)
  void* pages = start;
  std::align(huge_page, length, pages, mapped);
  munmap(start, length + huge_page - mapped);
  munmap(static_cast<char*>(pages) + length, mapped - length);
#ifdef MADV_HUGEPAGE
  madvise(pages, length, MADV_HUGEPAGE);
#endif
  return {pages, {bytes}};
}

void page_releaser::operator()(void* pages) const noexcept {
  if (bytes < least_mapping) {
    operator delete(pages, vector_alignment);
  } else {
    munmap(pages, round_up(bytes, huge_page));
  }
}

}  // namespace edgeprob::detail
