// Python handles signals on its main thread, and R may not be called from any other. So that thread waits
// here and looks up now and then, while the work goes on elsewhere.

#include <edgeprob/host.hpp>

#include "support/affordable_threads.hpp"
#include "support/checks.hpp"

#include <tbb/info.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <chrono>
#include <future>
#include <memory>
#include <mutex>
#include <utility>

namespace edgeprob::host {
namespace {

constexpr std::chrono::milliseconds look_interval{50};

/// The latest report that the host has not seen.
class mailbox {
 public:
  std::optional<progress> exchange(std::optional<progress> next) {
    const std::scoped_lock lock(mutex_);
    return std::exchange(latest_, next);
  }

 private:
  std::mutex mutex_;
  std::optional<progress> latest_;
};

}  // namespace

void supervise(const supervisor& host, const std::function<void(const control&)>& job) {
  if (host.threads) detail::require_at_least(*host.threads, 1, "threads");
  std::stop_source stop;
  const auto reports = std::make_shared<mailbox>();  // a fit may keep its options, callback and all
  control wires{.stop = stop.get_token()};
  if (host.on_progress) wires.on_progress = [reports](const progress& now) { reports->exchange(now); };

  // The future's destructor waits for the job.
  std::future<void> done = std::async(std::launch::async, [&] {
    const int cores = tbb::info::default_concurrency();
    const int threads = std::min(host.threads.value_or(detail::usable_cores()), cores);
    tbb::task_arena(static_cast<int>(std::min<std::size_t>(threads, detail::affordable_threads())))
        .execute([&] { job(wires); });
  });
  try {
    for (bool ready = false; !ready;) {
      ready = done.wait_for(look_interval) == std::future_status::ready;
      if (!ready && host.check_interrupt) host.check_interrupt();
      if (const auto now = reports->exchange({})) host.on_progress(*now);
    }
  } catch (...) {
    stop.request_stop();
    throw;
  }
  done.get();
}

}  // namespace edgeprob::host
