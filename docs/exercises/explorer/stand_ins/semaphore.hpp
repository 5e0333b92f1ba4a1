#pragma once

#include <cstddef>
#include <cstdint>

#include "../primitives.hpp"
#include "clocks.hpp"
#include "names.hpp"

namespace explore::stand_ins {

template <std::ptrdiff_t Most = PTRDIFF_MAX>
class counting_semaphore {
 public:
  constexpr explicit counting_semaphore(std::ptrdiff_t permits) : permits_(permits) {}
  static constexpr std::ptrdiff_t(max)() { return Most; }

  void acquire(At = here()) { take(engine::never); }
  bool try_acquire(At = here()) { return take(engine::at_once); }
  bool try_acquire_for(auto timeout, At = here()) { return take(due_at(timeout)); }
  bool try_acquire_until(auto time, At = here()) { return take(due_at(time)); }

  void release(std::ptrdiff_t permits = 1, At = here()) {
    engine::step();
    permits_ += permits;
    engine::note("releases a semaphore");
    engine::step();
  }

 private:
  bool take(engine::Time deadline) {
    if (!engine::await("for a permit", [this] { return permits_ > 0; }, deadline)) return false;
    --permits_;
    engine::note("takes a permit");
    return true;
  }

  real::Atomic<std::ptrdiff_t> permits_;
};

using binary_semaphore = counting_semaphore<1>;

class latch {
 public:
  constexpr explicit latch(std::ptrdiff_t count) : count_(count) {}

  void count_down(std::ptrdiff_t by = 1, At = here()) {
    engine::step();
    count_ -= by;
    engine::note("counts a latch down");
    engine::step();
  }

  bool try_wait(At = here()) const { return wait_until(engine::at_once); }
  void wait(At = here()) const { wait_until(engine::never); }

  void arrive_and_wait(std::ptrdiff_t by = 1, At = here()) {
    count_down(by);
    wait();
  }

 private:
  bool wait_until(engine::Time deadline) const {
    return engine::await("for a latch", [this] { return count_ == 0; }, deadline);
  }

  real::Atomic<std::ptrdiff_t> count_;
};

template <class Completion = int>
struct barrier {
  static_assert(sizeof(Completion) == 0, "the checker cannot follow std::barrier: use std::latch");
  explicit barrier(std::ptrdiff_t, Completion = {});
};

}  // namespace explore::stand_ins
