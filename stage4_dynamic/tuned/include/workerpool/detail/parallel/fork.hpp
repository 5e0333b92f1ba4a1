#pragma once

#include <atomic>
#include <cstdint>
#include <exception>

namespace workerpool::detail {

// The second half of a fork_join, on its caller's stack while the first half runs.
//
// Most forks stay `kept`, and no other thread ever hears of them. One that is `offered` is either
// taken back, or run by another thread and then `done`. That thread writes `error` first.
struct Fork {
  enum class State : std::uint8_t { kept, offered, done };

  template <class F>
  Fork(const F& function, Fork* next_older)
      : call([](const void* erased) { (*static_cast<const F*>(erased))(); }),
        callable(&function),
        older(next_older) {}

  // For the fork's own thread, which is the only one that changes this answer.
  bool is_kept() const { return state.load(std::memory_order_relaxed) == State::kept; }

  void (*call)(const void* callable);
  const void* callable;
  Fork* older;  // The same thread's previous fork, which is still open.
  std::exception_ptr error;
  std::atomic<State> state = State::kept;
};

}  // namespace workerpool::detail
