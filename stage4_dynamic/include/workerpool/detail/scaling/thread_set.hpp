#pragma once

#include <chrono>
#include <cstddef>
#include <future>
#include <list>
#include <mutex>
#include <thread>
#include <utility>

namespace workerpool::detail {

// Threads that come and go, every one of them joined. mutex_ guards threads_.
class ThreadSet {
 public:
  // Throws, and changes nothing, if the thread cannot be started.
  template <class F>
  void start(F body) {
    std::list<Entry> entry(1);  // Allocated first, so that nothing can fail once the thread runs.
    std::promise<void> ended;
    entry.front().ended = ended.get_future();
    entry.front().thread = std::thread([body, ended = std::move(ended)]() mutable {
      body();
      ended.set_value_at_thread_exit();  // Last: Microsoft's library locks `ended` from here on.
    });
    const std::lock_guard lock(mutex_);
    threads_.splice(threads_.end(), entry);
  }

  // Returns how many it joined. It leaves a thread that is still destroying its thread_local
  // objects, since one of those may be waiting for the caller to start a worker.
  std::size_t join_ended() {
    const std::lock_guard lock(mutex_);
    return threads_.remove_if([](Entry& entry) {
      if (entry.ended.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
      entry.thread.join();
      return true;
    });
  }

  // For the last caller, when no more will be started.
  void join_all() {
    for (Entry& entry : threads_) entry.thread.join();
  }

  std::size_t size() const {
    const std::lock_guard lock(mutex_);
    return threads_.size();
  }

 private:
  struct Entry {
    std::thread thread;
    std::future<void> ended;
  };

  mutable std::mutex mutex_;
  std::list<Entry> threads_;
};

}  // namespace workerpool::detail
