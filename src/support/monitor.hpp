#pragma once

#include <edgeprob/progress.hpp>

#include <cstddef>
#include <functional>
#include <stop_token>
#include <string_view>
#include <utility>
#include <vector>

namespace edgeprob::detail {

/// The indices first..last-1.
struct index_range {
  std::size_t first = 0;
  std::size_t last = 0;

  std::size_t size() const noexcept { return last - first; }
  bool contains(std::size_t i) const noexcept { return first <= i && i < last; }
};

/// Runs a call's parallel loops in the caller's arena, reports their progress, and stops them on request.
class monitor {
 public:
  monitor() = default;
  monitor(std::stop_token stop, progress_callback on_progress)
      : stop_(std::move(stop)), on_progress_(std::move(on_progress)) {}

  /// For loops inside a task of another loop: it stops alike, and reports nothing.
  monitor quiet() const { return {stop_, {}}; }

  /// Throws `cancelled` if a stop was requested. Tasks that can run for over 0.1 s call it as they go.
  void check() const;

  /// Calls task(0), ..., task(count - 1) in parallel, starting them in that order.
  void for_each(std::string_view stage, std::size_t count,
                const std::function<void(std::size_t)>& task) const;

  /// The same over consecutive ranges of `size` indices, which do not depend on the number of threads.
  void for_ranges(std::string_view stage, std::size_t count, std::size_t size,
                  const std::function<void(index_range)>& task) const;

  /// The results of task(0), ..., task(count - 1). Folding them in order gives the same bits on any
  /// number of threads.
  template <class Task>
  auto map(std::string_view stage, std::size_t count, const Task& task) const {
    std::vector<decltype(task(count))> results(count);
    for_each(stage, count, [&](std::size_t i) { results[i] = task(i); });
    return results;
  }

 private:
  std::stop_token stop_;
  progress_callback on_progress_;
};

/// How many tasks the caller's arena runs at once.
std::size_t thread_count();

}  // namespace edgeprob::detail
