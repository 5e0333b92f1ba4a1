#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <random>

namespace comparison {

// Decides which tasks are watched, so that watching adds no more than a few nanoseconds to the
// average task. Long tasks are all watched, and so is every task of a short run.
class Sampler {
 public:
  Sampler(std::size_t tasks, std::chrono::nanoseconds length)
      : stride_(length >= long_task ? 1
                                    : std::clamp<std::size_t>(tasks / fewest_samples, 1, widest)) {
    next_timed_ = skip();
  }

  // Each task has the same chance of being timed, whatever its place. Timing every 128th instead
  // would fall into step with a queue of 1,024. Ask about each index once, in order.
  bool is_timed(std::size_t index) {
    if (index != next_timed_) return false;
    next_timed_ += 1 + skip();
    return true;
  }

  // Tasks that run together are neighbours, so concurrency is counted over stretches of them.
  static bool is_counted(std::size_t index) { return index / stretch % widest == 0; }

 private:
  static constexpr std::chrono::microseconds long_task{10};
  static constexpr std::size_t fewest_samples = 250;
  static constexpr std::size_t widest = 128;
  static constexpr std::size_t stretch = 64;

  std::size_t skip() {
    if (stride_ == 1) return 0;
    return std::geometric_distribution<std::size_t>(1 / static_cast<double>(stride_))(random_);
  }

  const std::size_t stride_;
  std::minstd_rand random_{123456789};  // Every strategy has the same tasks timed.
  std::size_t next_timed_ = 0;
};

}  // namespace comparison
