#pragma once

#include <chrono>
#include <cstddef>
#include <utility>

#include "support/pool_helpers.hpp"
#include "support/watchdog.hpp"

// Stage 2's calls, under names that the watchdog can report.
namespace support {

inline workerpool::Status try_submit(Pool& pool, workerpool::Task&& task) {
  const WaitingFor waiting("try_submit to return");
  return pool.try_submit(std::move(task));
}

template <class Duration>
workerpool::Status try_submit_for(Pool& pool, workerpool::Task&& task, Duration timeout) {
  const WaitingFor waiting("try_submit_for to return");
  return pool.try_submit_for(std::move(task), timeout);
}

inline void wait_idle(Pool& pool) {
  const WaitingFor waiting("wait_idle to return");
  pool.wait_idle();
}

template <class Duration>
bool close_for(Pool& pool, Duration timeout) {
  const WaitingFor waiting("close_for to return");
  return pool.close_for(timeout);
}

inline std::size_t close_now(Pool& pool) {
  const WaitingFor waiting("close_now to return");
  return pool.close_now();
}

// A timeout that no test will see the end of.
inline constexpr std::chrono::hours ages{1};

}  // namespace support
