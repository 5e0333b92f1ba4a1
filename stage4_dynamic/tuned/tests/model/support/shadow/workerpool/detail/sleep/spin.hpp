#pragma once

#include <chrono>
#include <mutex>

#include <workerpool/deadline.hpp>

#include "checker.hpp"

// Stands in for the one header that the model replaces. The real one polls the clock, and its
// Spinners are thread_local, which here would mean shared by every fiber of every run.
namespace workerpool::detail {

inline void stand_back(std::chrono::nanoseconds time) {
  model::pass_time(time.count());
}

inline std::unique_lock<std::mutex> lock_soon(std::mutex& mutex) {
  return std::unique_lock(mutex);
}

// Polls twice, once or not at all.
class Spinner {
 public:
  template <class Predicate>
  bool spin(std::chrono::nanoseconds /*limit*/, Deadline /*deadline*/, Predicate ready) {
    for (unsigned polls = model::choose(3); polls > 0; --polls) {
      if (ready()) return true;
    }
    return false;
  }
};

struct Spinners {
  Spinner for_task;
  Spinner for_room;
  Spinner for_result;
};

inline Spinners this_threads_spinners;

class Backoff {
 public:
  void wait(model::Where where = model::Where::current()) { model::yield(where); }
};

}  // namespace workerpool::detail
