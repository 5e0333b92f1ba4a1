#pragma once

#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>
#include <utility>

namespace workerpool::detail {

// Threads that come and go, every one of them joined.
//
// A thread cannot join itself, so each one that ends joins the one that ended before it. At most
// one is ever left over, for join_all. mutex_ guards running_ and last_ended_.
class ThreadSet {
 public:
  // Throws std::system_error, and changes nothing, if the thread cannot be started.
  template <class F>
  void start(F body) {
    std::list<std::thread> entry(1);
    const std::lock_guard lock(mutex_);
    entry.front() = std::thread([this, body, self = entry.begin()] {
      body();
      end(self);
    });
    running_.splice(running_.end(), entry);
  }

  // Waits for every thread to end. The first caller joins; call_once holds the others.
  void join_all() {
    std::call_once(joined_, [this] {
      std::unique_lock lock(mutex_);
      all_ended_.wait(lock, [this] { return running_.empty(); });
      if (last_ended_.joinable()) last_ended_.join();
    });
  }

 private:
  void end(std::list<std::thread>::iterator self) {
    std::unique_lock lock(mutex_);
    std::thread previous = std::exchange(last_ended_, std::move(*self));
    running_.erase(self);
    if (running_.empty()) all_ended_.notify_one();
    lock.unlock();
    if (previous.joinable()) previous.join();
  }

  std::mutex mutex_;
  std::condition_variable all_ended_;
  std::list<std::thread> running_;
  std::thread last_ended_;
  std::once_flag joined_;
};

}  // namespace workerpool::detail
