#pragma once

#include <cstddef>
#include <cstdint>

#include "thread_states.hpp"

namespace support {

// Plays a system that has run out of threads: while this lives, starting one throws
// std::system_error, once `after` more have started.
class NoNewThreads {
 public:
  explicit NoNewThreads(std::size_t after = 0) { LockedTally()->starts_allowed = after; }
  NoNewThreads(const NoNewThreads&) = delete;
  NoNewThreads& operator=(const NoNewThreads&) = delete;
  ~NoNewThreads() { LockedTally()->starts_allowed = SIZE_MAX; }
};

}  // namespace support
