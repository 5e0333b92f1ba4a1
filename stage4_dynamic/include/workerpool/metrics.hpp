#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <unordered_set>

#include <workerpool/fast/counter.hpp>
#include <workerpool/visibility.hpp>

namespace workerpool {

// Once the pool is idle, accepted == completed + failed + cancelled.
struct Metrics {
  std::size_t workers = 0;
  std::size_t peak_workers = 0;
  std::size_t running = 0;
  std::size_t queued = 0;
  std::uint64_t accepted = 0;
  std::uint64_t rejected = 0;   // The pool was full or closed, or could not start a worker.
  std::uint64_t completed = 0;  // Returned.
  std::uint64_t failed = 0;     // Threw.
  std::uint64_t cancelled = 0;  // By cancel or close_now.
};

namespace detail {

// Counts what became of tasks. Each worker counts its runs on a page of its own, so that workers
// never contend for a counter; a reader adds the pages up.
//
// mutex_ guards pages_ and carried_over_, so a page is counted either open or closed, never both.
class Books {
 public:
  // Lives on a worker's stack for as long as it works.
  class Page {
   public:
    explicit Page(Books& books) : books_(books) {
      const std::lock_guard lock(books_.mutex_);
      books_.pages_.insert(this);
      this_workers_page = this;
    }

    Page(const Page&) = delete;
    Page& operator=(const Page&) = delete;

    ~Page() {
      const std::lock_guard lock(books_.mutex_);
      add_to(books_.carried_over_);
      books_.pages_.erase(this);
      this_workers_page = nullptr;
    }

   private:
    friend Books;

    void add_to(Metrics& totals) const {
      totals.completed += completed_.read();
      totals.failed += failed_.read();
    }

    Books& books_;
    fast::Counter completed_;
    fast::Counter failed_;
  };

  // False for a worker that has retired, and is running its thread_local destructors.
  static bool page_is_open() { return this_workers_page != nullptr; }

  // Call on the worker that ran the task.
  static void count_run(bool returned) {
    (returned ? this_workers_page->completed_ : this_workers_page->failed_).increment();
  }

  void count_rejected() { ++rejected_; }
  void count_cancelled() { ++cancelled_; }

  // Fills in rejected, completed, failed and cancelled.
  Metrics totals() const {
    const std::lock_guard lock(mutex_);
    Metrics totals = carried_over_;
    for (const Page* page : pages_) page->add_to(totals);
    totals.rejected = rejected_;
    totals.cancelled = cancelled_;
    return totals;
  }

 private:
  WORKERPOOL_ONE_PER_PROGRAM static inline thread_local Page* this_workers_page = nullptr;

  mutable std::mutex mutex_;
  std::unordered_set<const Page*> pages_;
  Metrics carried_over_;
  std::atomic<std::uint64_t> rejected_ = 0;
  std::atomic<std::uint64_t> cancelled_ = 0;
};

}  // namespace detail
}  // namespace workerpool
