#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <list>
#include <mutex>
#include <string>
#include <thread>
#include <utility>

namespace support {

// Turns a hang into a failure: when nothing has progressed for too long, it prints every wait
// that is still open and ends the process. Slow tests are safe as long as they keep moving.
//
// mutex_ guards waits_ and stopping_.
class Watchdog {
 public:
  using Wait = std::list<std::string>::iterator;

  static Watchdog& instance() {
    static Watchdog watchdog;
    return watchdog;
  }

  Wait begin_wait(std::string what) {
    const std::lock_guard lock(mutex_);
    return waits_.insert(waits_.end(), std::move(what));
  }

  void end_wait(Wait wait) {
    const std::lock_guard lock(mutex_);
    waits_.erase(wait);
    note_progress();
  }

  // Relaxed, and paired with nothing, so that it cannot hide a race from ThreadSanitizer.
  void note_progress() { progress_.fetch_add(1, std::memory_order_relaxed); }

 private:
  Watchdog() = default;

  ~Watchdog() {
    {
      const std::lock_guard lock(mutex_);
      stopping_ = true;
    }
    stop_.notify_one();
    thread_.join();
  }

  // WORKERPOOL_PATIENCE sets the seconds, for instance to a great many under a debugger.
  static long patience_from_environment() {
    const char* seconds = std::getenv("WORKERPOOL_PATIENCE");  // NOLINT(concurrency-mt-unsafe)
    return seconds ? std::stol(seconds) : 10;
  }

  void watch() {
    std::unique_lock lock(mutex_);
    std::uint64_t seen = 0;
    long quiet_seconds = 0;
    while (!stop_.wait_for(lock, std::chrono::seconds(1), [this] { return stopping_; })) {
      const std::uint64_t progress = progress_;
      const bool moved = std::exchange(seen, progress) != progress;
      quiet_seconds = moved || waits_.empty() ? 0 : quiet_seconds + 1;
      if (quiet_seconds >= patience_) report_hang();
    }
  }

  [[noreturn]] void report_hang() const {
    std::fprintf(stderr, "HANG: nothing has happened for %ld s. Still waiting for:\n", patience_);
    for (const std::string& what : waits_) std::fprintf(stderr, "  - %s\n", what.c_str());
    std::fflush(nullptr);
    std::_Exit(EXIT_FAILURE);
  }

  const long patience_ = patience_from_environment();
  std::mutex mutex_;
  std::condition_variable stop_;
  std::list<std::string> waits_;
  bool stopping_ = false;
  std::atomic<std::uint64_t> progress_ = 0;
  std::thread thread_{[this] { watch(); }};
};

// Names what this thread is waiting for, until the end of the scope.
class WaitingFor {
 public:
  explicit WaitingFor(std::string what) : wait_(Watchdog::instance().begin_wait(std::move(what))) {}
  WaitingFor(const WaitingFor&) = delete;
  WaitingFor& operator=(const WaitingFor&) = delete;
  ~WaitingFor() { Watchdog::instance().end_wait(wait_); }

 private:
  Watchdog::Wait wait_;
};

// For a long loop that waits for nothing by name.
inline void note_progress() {
  Watchdog::instance().note_progress();
}

// Polls for a state that nothing signals.
template <class Predicate>
void eventually(std::string what, Predicate holds) {
  const WaitingFor waiting(std::move(what));
  while (!holds()) std::this_thread::sleep_for(std::chrono::microseconds(50));
}

}  // namespace support
