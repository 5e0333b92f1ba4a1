#pragma once

#include <cstddef>
#include <cstdint>

namespace workerpool {

// Once the pool is idle, accepted == completed + failed + cancelled.
struct Metrics {
  std::size_t workers = 0;
  std::size_t peak_workers = 0;
  std::size_t running = 0;
  std::size_t queued = 0;
  std::uint64_t accepted = 0;
  std::uint64_t rejected = 0;   // The pool was full or closed.
  std::uint64_t completed = 0;  // Returned.
  std::uint64_t failed = 0;     // Threw.
  std::uint64_t cancelled = 0;  // By cancel or close_now.
};

}  // namespace workerpool
