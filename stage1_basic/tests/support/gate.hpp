#pragma once

#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <string>
#include <utility>

#include "watchdog.hpp"

namespace support {

// Holds threads until it is opened, and counts them as they arrive. Tests use gates to put threads
// exactly where they want them. Declare a gate before the pool whose tasks use it.
//
// mutex_ guards arrivals_ and open_.
class Gate {
 public:
  explicit Gate(std::string name = "the gate") : name_(std::move(name)) {}

  // Blocks until the gate is open.
  void pass() {
    const WaitingFor waiting(name_ + " to open");
    std::unique_lock lock(mutex_);
    ++arrivals_;
    changed_.notify_all();
    changed_.wait(lock, [this] { return open_; });
  }

  void open() {
    const std::lock_guard lock(mutex_);
    open_ = true;
    changed_.notify_all();
  }

  // Blocks until `pass` has been called this many times in all.
  void wait_for_arrivals(std::size_t count) {
    const WaitingFor waiting(std::to_string(count) + " to arrive at " + name_);
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return arrivals_ >= count; });
  }

  std::size_t arrivals() const {
    const std::lock_guard lock(mutex_);
    return arrivals_;
  }

 private:
  const std::string name_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::size_t arrivals_ = 0;
  bool open_ = false;
};

}  // namespace support
