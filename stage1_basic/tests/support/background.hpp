#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <list>
#include <string>
#include <thread>
#include <utility>

#include "gate.hpp"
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

// Calls racer(0) to racer(count - 1) on threads that start together, and waits for them all.
inline void race(const std::string& name, std::size_t count,
                 const std::function<void(std::size_t)>& racer) {
  Gate start("the starting line");
  std::list<Background> racers;
  for (std::size_t index = 0; index < count; ++index) {
    racers.emplace_back(name, [&, index] {
      start.pass();
      racer(index);
    });
  }
  start.wait_for_arrivals(count);
  start.open();
}

}  // namespace support
