#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "watchdog.hpp"

namespace support {

// Threads that are kept from one race to the next, since under a sanitizer each is slow to start.
//
// mutex_ guards racer_, races_ and running_.
class Racers {
 public:
  using Racer = std::function<void(std::size_t)>;

  Racers(std::string name, std::size_t count) : name_(std::move(name)) {
    for (std::size_t index = 0; index < count; ++index) {
      threads_.emplace_back([this, index] { run_races(index); });
    }
    race([](std::size_t /*index*/) {});  // Brings every thread to the starting line.
  }

  ~Racers() {
    start(nullptr);
    for (std::thread& thread : threads_) thread.join();
  }

  // Calls racer(0) to racer(count - 1) at the same moment, and waits for them all.
  void race(const Racer& racer) {
    const WaitingFor waiting(name_ + " to return");
    start(&racer);
    std::unique_lock lock(mutex_);
    finished_.wait(lock, [this] { return running_ == 0; });
  }

 private:
  // With no racer, the threads end.
  void start(const Racer* racer) {
    const std::lock_guard lock(mutex_);
    racer_ = racer;
    ++races_;
    running_ = threads_.size();
    started_.notify_all();
  }

  void run_races(std::size_t index) {
    std::unique_lock lock(mutex_);
    for (std::size_t next = 1;; ++next) {
      started_.wait(lock, [&] { return races_ == next; });
      const Racer* racer = racer_;
      if (!racer) return;
      lock.unlock();
      (*racer)(index);
      lock.lock();
      if (--running_ == 0) finished_.notify_one();
    }
  }

  const std::string name_;
  std::mutex mutex_;
  std::condition_variable started_;
  std::condition_variable finished_;
  const Racer* racer_ = nullptr;
  std::size_t races_ = 0;
  std::size_t running_ = 0;
  std::vector<std::thread> threads_;
};

inline void race(const std::string& name, std::size_t count, const Racers::Racer& racer) {
  Racers(name, count).race(racer);
}

}  // namespace support
