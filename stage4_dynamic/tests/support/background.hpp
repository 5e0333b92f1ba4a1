#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <thread>
#include <utility>

#include "thread_states.hpp"
#include "watchdog.hpp"

namespace support {

// A call that may block, made on a thread of its own.
class Background {
 public:
  Background(std::string name, std::function<void()> call)
      : name_(std::move(name)), thread_([this, call = std::move(call)] {
          call();
          returned_ = true;
        }) {}

  Background(const Background&) = delete;
  Background& operator=(const Background&) = delete;
  ~Background() { join(); }

  // True if the call has not returned by the time that no thread can go any further.
  [[nodiscard]] bool blocks() const {
    settle();
    return !returned_;
  }

  void join() {
    const WaitingFor waiting(name_ + " to return");
    if (thread_.joinable()) thread_.join();
  }

  std::thread::native_handle_type native_handle() { return thread_.native_handle(); }

 private:
  const std::string name_;
  std::atomic<bool> returned_ = false;
  std::thread thread_;
};

}  // namespace support
