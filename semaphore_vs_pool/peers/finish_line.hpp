#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <thread>

#include "per_thread.hpp"

namespace peers {

// Counts finished tasks, in the same way for every pool, so that no clock stops early.
// Each thread counts in a lane of its own: a shared counter would cost more than an empty task.
class FinishLine {
 public:
  void cross() {
    Lane& lane = lanes_.mine();
    // Release pairs with the load in crossed(): a task is done with the benchmark's variables.
    lane.crossed.store(lane.crossed + 1, std::memory_order_release);
  }

  // Sleeps between looks, to leave the cores to the workers.
  void wait_for(std::int64_t tasks) {
    while (crossed() < tasks) std::this_thread::sleep_for(std::chrono::microseconds(100));
  }

 private:
  struct alignas(64) Lane {
    std::atomic<std::int64_t> crossed = 0;
  };

  std::int64_t crossed() {
    std::int64_t total = 0;
    lanes_.for_each([&total](const Lane& lane) { total += lane.crossed; });
    return total;
  }

  PerThread<Lane> lanes_;
};

}  // namespace peers
