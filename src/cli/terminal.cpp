#include "cli/terminal.hpp"

#include "support/message.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <system_error>
#include <thread>
#include <utility>

namespace edgeprob::cli {
namespace {

using namespace std::chrono_literals;

constexpr auto quiet_start = 300ms;
constexpr auto redraw_interval = 100ms;
constexpr auto grace_period = 900ms;

std::atomic<int> received_signal = SIGINT;

[[noreturn]] void die_of(int signal) {
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, signal);
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  std::raise(signal);
  std::_Exit(128 + signal);
}

/// A file would take the number of a closed standard stream, and get what is meant for that. The stand-ins
/// are open the wrong way, so that using one still fails.
void reserve_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) == -1) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

/// A stop_source may not be used in a signal handler, so a thread waits for the signals.
void stop_on_signals(const std::stop_source& source) {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&signals, signal);  // as under nohup
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread([signals, source] {
    int signal = 0;
    sigwait(&signals, &signal);
    received_signal = signal;
    source.request_stop();
    std::this_thread::sleep_for(grace_period);
    die_of(signal);
  }).detach();
}

}  // namespace

terminal::terminal(std::string program)
    : program_(std::move(program)), next_drawing_(std::chrono::steady_clock::now() + quiet_start) {
  reserve_standard_streams();
  std::signal(SIGXFSZ, SIG_IGN);  // so that a limit on file size is an error like a full disk
  stop_on_signals(stop_);
}

terminal::~terminal() { erase_bar(); }

progress_callback terminal::progress_bar() {
  if (isatty(STDERR_FILENO) == 0) return {};
  return [this](const progress& now) {
    const std::scoped_lock lock(output_);
    if (now.fraction >= 1) return erase_bar();
    const auto time = std::chrono::steady_clock::now();
    if (time < next_drawing_) return;
    next_drawing_ = time + redraw_interval;
    constexpr int width = 30;
    const std::string filled(static_cast<std::size_t>(now.fraction * width), '#');
    fmt::print(stderr, "\r\033[K{:>16} [{:{}}] {:3.0f}%", now.stage, filled, width, 100 * now.fraction);
    bar_shown_ = true;
  };
}

void terminal::note(const message& text) {
  std::string line = text.spelled(detail::as_flag);
  std::replace_if(
      line.begin(), line.end(), [](unsigned char c) { return c < ' '; }, ' ');
  const std::scoped_lock lock(output_);
  erase_bar();
  std::fputs(fmt::format("{}: {}\n", program_, line).c_str(), stderr);
}

void terminal::print(std::string_view text) {
  const std::scoped_lock lock(output_);
  erase_bar();
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "standard output");
  }
}

void terminal::end_by_signal() {
  erase_bar();
  die_of(received_signal);
}

void terminal::erase_bar() {
  if (std::exchange(bar_shown_, false)) std::fputs("\r\033[K", stderr);
}

}  // namespace edgeprob::cli
