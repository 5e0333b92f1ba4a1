#pragma once

#include <atomic>
#include <cstdint>

namespace workerpool::fast {

// A count that one thread raises and any thread may read. With a single writer a load and a store
// will do, which cost far less than an atomic increment.
class Counter {
 public:
  // Release pairs with the load in read(): whoever sees a task counted as finished will also see
  // it counted as accepted.
  void increment() { count_.store(count_.load() + 1, std::memory_order_release); }

  std::uint64_t read() const { return count_.load(); }

 private:
  std::atomic<std::uint64_t> count_ = 0;
};

}  // namespace workerpool::fast
