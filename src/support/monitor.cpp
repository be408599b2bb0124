#include "support/monitor.hpp"

#include "support/memory.hpp"

#include <edgeprob/errors.hpp>

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <mutex>

namespace edgeprob::detail {

void monitor::check() const {
  if (stop_.stop_requested()) throw cancelled();
}

void monitor::for_each(std::string_view stage, std::size_t count,
                       const std::function<void(std::size_t)>& task) const {
  std::atomic<std::size_t> next = 0;
  std::mutex reporting;
  std::size_t done = 0;
  const auto work = [&](std::size_t /*worker*/) {
    try {
      for (std::size_t i = next++; i < count; i = next++) {
        check();
        task(i);
        if (!on_progress_) continue;
        const std::scoped_lock lock(reporting);
        on_progress_({stage, static_cast<double>(++done) / static_cast<double>(count)});
      }
    } catch (...) {
      next = count;
      throw;
    }
  };

  const std::size_t workers = count < 2 ? 1 : std::min(count, thread_count());
  if (workers == 1) return work(0);
  // Isolated, so that a thread that waits here takes up no other task of an outer loop, with its memory.
  // The context is isolated too: cancelling an outer loop must not leave this one half done in silence.
  tbb::this_task_arena::isolate([&] {
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::parallel_for(std::size_t{0}, workers, work, tbb::simple_partitioner(), context);
  });
}

void monitor::for_ranges(std::string_view stage, std::size_t count, std::size_t size,
                         const std::function<void(index_range)>& task) const {
  for_each(stage, divide_up(count, size), [&](std::size_t i) {
    task({i * size, std::min(count, (i + 1) * size)});
  });
}

std::size_t thread_count() { return static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()); }

}  // namespace edgeprob::detail
