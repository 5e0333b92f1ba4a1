#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <stdexcept>
#include <string>

#include <workerpool/detail/checks.hpp>
#include <workerpool/detail/scaling/available_cores.hpp>
#include <workerpool/options.hpp>

// Turns what the caller asked for into the numbers that scaling works with, or throws.
namespace workerpool::detail {

struct WorkerLimits {
  std::size_t fewest;
  std::size_t most;
};

inline WorkerLimits checked_limits(std::size_t min_workers, std::size_t max_workers) {
  in_range("min_workers", min_workers, 0, worker_limit);
  const std::size_t lowest = std::max<std::size_t>(min_workers, 1);
  if (max_workers == 0) max_workers = std::clamp(available_cores(), lowest, worker_limit);
  return {min_workers, in_range("max_workers", max_workers, lowest, worker_limit)};
}

// The backlog at which the pool grows: a full queue is always enough.
inline std::size_t checked_threshold(const Options& options) {
  if (options.grow_at_backlog == 0) {
    throw std::invalid_argument("workerpool: grow_at_backlog must be at least 1, not 0");
  }
  return (std::min)(options.grow_at_backlog, options.queue_capacity);
}

inline std::chrono::milliseconds checked_idle_timeout(const Options& options) {
  if (options.idle_timeout.count() > 0) return options.idle_timeout;
  throw std::invalid_argument("workerpool: idle_timeout must be positive, not " +
                              std::to_string(options.idle_timeout.count()) + " ms");
}

}  // namespace workerpool::detail
