#pragma once

// A worker that never gets a task is invisible from inside the tasks, and the pools have no hooks.
// So each strategy is compiled with this class in place of std::thread. That takes no macro: code
// in the namespace `workerpool` finds a `workerpool::std`, if there is one, before the real `std`.
#include <concepts>
#include <thread>
#include <utility>

#include "probe.hpp"

namespace comparison {

// A thread that reports to the current probe.
class WatchedThread : public std::thread {
 public:
  WatchedThread() = default;

  template <std::invocable Body>
  explicit WatchedThread(Body body)
      : std::thread([body = std::move(body)]() mutable { Probe::current().run_thread(body); }) {
    Probe::current().count_new_thread();
  }
};

}  // namespace comparison
