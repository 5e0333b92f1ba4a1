#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <vector>

#include <workerpool/deadline.hpp>
#include <workerpool/detail/parallel/fork.hpp>
#include <workerpool/detail/sleep/spin.hpp>
#include <workerpool/detail/tuning.hpp>

namespace workerpool::detail {

// Where the threads of one parallel call hand forks to one another.
//
// An offer costs a lock, so few are wanted: one for each thread, and a handful more at the start
// and whenever one is taken. Coarse work thus has all of its forks on offer, and fine work almost
// none. mutex_ guards every change; the atomics let a thread look without it.
class Offers {
 public:
  explicit Offers(std::size_t threads) : threads_(threads), wanted_(threads > 1) {}

  // Relaxed, since it is only advice: a stale answer makes one offer more, or makes it later.
  bool wanted() const { return wanted_.load(std::memory_order_relaxed); }

  // Returns true if the call may use one more helper, which the caller must then ask for.
  bool add(Fork& fork) {
    const std::lock_guard lock(mutex_);
    forks_.push_back(&fork);
    fork.state.store(Fork::State::offered, std::memory_order_relaxed);  // Published by the lock.
    if (extra_ > 0) --extra_;
    publish();
    changed_.notify_all();
    if (helpers_ + 1 >= threads_) return false;
    ++helpers_;
    return true;
  }

  // False if another thread has taken the fork.
  bool take_back(Fork& fork) {
    const std::lock_guard lock(mutex_);
    const bool found = std::erase(forks_, &fork) > 0;
    publish();
    return found;
  }

  // Returns the oldest offer, which is likely to be the largest. With none the helper has left,
  // in the same step, so the next offer asks for another.
  Fork* take_or_leave() {
    const std::lock_guard lock(mutex_);
    if (forks_.empty()) --helpers_;
    return take();
  }

  void helper_refused() {
    const std::lock_guard lock(mutex_);
    --helpers_;
  }

  // Waits for an offer to take, or returns null once `awaited` is done.
  Fork* take_unless_done(const Fork& awaited) {
    const auto is_done = [&] { return awaited.state == Fork::State::done; };
    const auto has_news = [&] { return is_done() || any_; };
    this_threads_spinners.for_result.spin(tuning::spin_for_result, no_deadline, has_news);
    if (is_done()) return nullptr;
    std::unique_lock lock(mutex_);
    changed_.wait(lock, has_news);
    return is_done() ? nullptr : take();
  }

  // The fork's owner may return at once, so nothing touches the fork after this.
  void mark_done(Fork& fork) {
    const std::lock_guard lock(mutex_);
    fork.state = Fork::State::done;
    changed_.notify_all();
  }

 private:
  Fork* take() {
    if (forks_.empty()) return nullptr;
    Fork* fork = forks_.front();
    forks_.erase(forks_.begin());
    extra_ = tuning::extra_offers;
    publish();
    return fork;
  }

  // Relaxed, since a thread that acts on either takes the lock first.
  void publish() {
    wanted_.store(extra_ > 0 || forks_.size() < threads_, std::memory_order_relaxed);
    any_.store(!forks_.empty(), std::memory_order_relaxed);
  }

  const std::size_t threads_;
  std::atomic<bool> wanted_;
  std::atomic<bool> any_ = false;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Fork*> forks_;
  std::size_t extra_ = tuning::extra_offers;
  std::size_t helpers_ = 0;  // Asked for, and not yet gone.
};

}  // namespace workerpool::detail
