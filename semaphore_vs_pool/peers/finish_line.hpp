#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <deque>
#include <mutex>
#include <thread>

namespace peers {

// Counts finished tasks, in the same way for every pool, so that no clock stops early.
// Each thread counts in a lane of its own: a shared counter would cost more than an empty task.
//
// mutex_ guards the list of lanes, which only grows.
class alignas(64) FinishLine {
 public:
  void cross() {
    static thread_local std::uint64_t my_race = 0;
    static thread_local Lane* my_lane = nullptr;
    if (my_race != race_) {
      const std::lock_guard lock(mutex_);
      my_lane = &lanes_.emplace_back();
      my_race = race_;
    }
    // Release pairs with the load in crossed(): a task is done with the benchmark's variables.
    my_lane->crossed.store(my_lane->crossed + 1, std::memory_order_release);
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
    const std::lock_guard lock(mutex_);
    std::int64_t total = 0;
    for (const Lane& lane : lanes_) total += lane.crossed;
    return total;
  }

  static inline std::atomic<std::uint64_t> races = 0;
  const std::uint64_t race_ = ++races;
  alignas(64) std::mutex mutex_;
  std::deque<Lane> lanes_;
};

}  // namespace peers
