#pragma once

#include <atomic>
#include <cstdint>

#include <workerpool/detail/outcome.hpp>

namespace workerpool::detail {

// A count that one thread raises and any thread may read. With a single writer a load and a store
// will do, which cost far less than an atomic increment.
class Counter {
 public:
  // Release pairs with the load in read(): whoever sees a task counted also sees what it wrote.
  void increment() { count_.store(count_.load() + 1, std::memory_order_release); }

  std::uint64_t read() const { return count_.load(); }
  void reset() { count_ = 0; }

 private:
  std::atomic<std::uint64_t> count_ = 0;
};

// Each worker has its own, so that workers never compete for a counter.
struct WorkerCounters {
  void count(Outcome outcome) {
    if (outcome == Outcome::completed) completed.increment();
    if (outcome == Outcome::failed) failed.increment();
  }

  Counter completed;
  Counter failed;
  Counter finished;  // Taken from the queue and destroyed, whatever became of them.
};

}  // namespace workerpool::detail
