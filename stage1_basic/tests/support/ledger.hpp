#pragma once

#include <atomic>
#include <cstddef>
#include <deque>
#include <memory>
#include <mutex>

#include <gtest/gtest.h>

namespace support {

// The books of a randomised test: one entry for every task that was offered to a pool.
//
// mutex_ guards entries_, but not what is in an entry.
class Ledger {
 public:
  struct Entry {
    std::atomic<bool> accepted = false;
    std::atomic<int> runs = 0;
  };

  // The task should capture the pointer, so that the ledger can tell when the task is destroyed.
  std::shared_ptr<Entry> add() {
    const std::lock_guard lock(mutex_);
    return entries_.emplace_back(std::make_shared<Entry>());
  }

  std::size_t size() {
    const std::lock_guard lock(mutex_);
    return entries_.size();
  }

  // Call once the pool has stopped, with the number of tasks that it says it dropped.
  void expect_balanced(std::size_t dropped = 0) {
    const std::lock_guard lock(mutex_);
    std::size_t accepted_but_not_run = 0;
    for (const std::shared_ptr<Entry>& entry : entries_) {
      ASSERT_LE(entry->runs, entry->accepted ? 1 : 0) << "a task ran twice, or though refused";
      ASSERT_EQ(entry.use_count(), 1) << "a task was never destroyed";
      if (entry->accepted && entry->runs == 0) ++accepted_but_not_run;
    }
    EXPECT_EQ(accepted_but_not_run, dropped);
  }

 private:
  std::mutex mutex_;
  std::deque<std::shared_ptr<Entry>> entries_;
};

}  // namespace support
