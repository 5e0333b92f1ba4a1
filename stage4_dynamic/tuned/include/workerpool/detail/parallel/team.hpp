#pragma once

#include <atomic>
#include <cstddef>

#include <workerpool/deadline.hpp>
#include <workerpool/detail/tuning.hpp>

namespace workerpool::detail {

// What the threads of one outermost parallel call share. It lives on the caller's stack.
//
// An offer costs a lock, so a team wants few: one for each thread, and a handful more at the start
// and now and then when one is taken. Coarse work thus has all of its forks on offer, and fine
// work almost none.
//
// The mutex of Offers guards every change. The atomics are relaxed, because they are only advice:
// a thread that acts on one takes that mutex first.
class Team {
 public:
  explicit Team(std::size_t threads) : threads_(threads), wants_offer_(threads > 1) {}

  std::size_t threads() const { return threads_; }
  bool wants_offer() const { return wants_offer_.load(std::memory_order_relaxed); }
  std::size_t on_offer() const { return on_offer_.load(std::memory_order_relaxed); }

  void count_offered() {
    if (extra_ > 0) --extra_;
    set_on_offer(on_offer() + 1);
  }

  void count_taken_back() { set_on_offer(on_offer() - 1); }

  void count_taken(Deadline now) {
    if (now >= next_refill_) {
      extra_ = tuning::extra_offers;
      next_refill_ = now + tuning::time_between_extras;
    }
    set_on_offer(on_offer() - 1);
  }

 private:
  void set_on_offer(std::size_t count) {
    on_offer_.store(count, std::memory_order_relaxed);
    wants_offer_.store(extra_ > 0 || count < threads_, std::memory_order_relaxed);
  }

  const std::size_t threads_;
  std::atomic<bool> wants_offer_;
  std::atomic<std::size_t> on_offer_ = 0;
  std::size_t extra_ = tuning::extra_offers;
  Deadline next_refill_ = no_wait;
};

}  // namespace workerpool::detail
