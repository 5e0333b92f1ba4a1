#pragma once

#include <algorithm>
#include <chrono>
#include <mutex>
#include <thread>

#include <workerpool/deadline.hpp>
#include <workerpool/detail/tuning.hpp>

// Ways to wait for less time than it takes to fall asleep and be woken.
namespace workerpool::detail {

// Tells the processor that this thread is only waiting. Unlike a yield it keeps the core, which
// any busy process would otherwise take for a whole time slice.
inline void pause() {
#if defined(__x86_64__) || defined(__i386__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  asm volatile("isb");
#endif
}

// Lets time go by without touching memory that other threads are using.
inline void stand_back(std::chrono::nanoseconds time) {
  for (const Deadline until = Clock::now() + time; Clock::now() < until;) pause();
}

// For a mutex that is only ever held for a moment, which is less than it takes to fall asleep.
inline std::unique_lock<std::mutex> lock_soon(std::mutex& mutex) {
  for (int tries = 0; tries < tuning::lock_tries; ++tries, pause()) {
    if (mutex.try_lock()) return {mutex, std::adopt_lock};
  }
  return std::unique_lock(mutex);
}

// Polls for something that is expected soon.
//
// A spin that misses was pure waste: the tasks are long or far apart, or the thread being waited
// for has no core. So after a miss the next spin is skipped, after another the next three, and so
// on until one hits.
class Spinner {
 public:
  // Returns false if `ready()` did not hold within `limit`, or by the deadline.
  template <class Predicate>
  bool spin(std::chrono::nanoseconds limit, Deadline deadline, Predicate ready) {
    if (skips_left_ > 0) {
      --skips_left_;
      return false;
    }
    const Deadline give_up_at = (std::min)(deadline, Clock::now() + limit);
    do {
      pause();
      if (ready()) {
        penalty_ = 0;
        return true;
      }
    } while (Clock::now() < give_up_at);
    skips_left_ = penalty_ = (std::min)(2 * penalty_ + 1, tuning::most_skipped_spins);
    return false;
  }

 private:
  int penalty_ = 0;
  int skips_left_ = 0;
};

// Each thread learns separately for each thing that it waits for.
struct Spinners {
  Spinner for_task;
  Spinner for_room;
  Spinner for_result;
};

inline thread_local Spinners this_threads_spinners;

// Waits for another thread to finish the few instructions that it is in the middle of. If that
// takes long the thread has lost its core, so the wait goes on to offer it this one.
class Backoff {
 public:
  void wait() {
    if (rounds_ < tuning::backoff_rounds) {
      stand_back(tuning::backoff_pause);
    } else if (rounds_ < 2 * tuning::backoff_rounds) {
      std::this_thread::yield();
    } else {
      std::this_thread::sleep_for(tuning::backoff_sleep);
      return;
    }
    ++rounds_;
  }

 private:
  int rounds_ = 0;
};

}  // namespace workerpool::detail
