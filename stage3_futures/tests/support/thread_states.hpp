#pragma once

#ifndef STAND_INS_IN_USE
#error "Include stand_ins.hpp before every other header, as use_test_support does in CMake."
#endif

#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>

#include "counted_thread.hpp"
#include "tally.hpp"
#include "watchdog.hpp"

// What the stand-ins say about this program's threads. It lets a test know that a thread has
// blocked, where a sleep could only make that likely.
namespace support {

// Returns once every other thread has gone as far as it can. Call it before checking that
// something has *not* happened. A thread in a timed wait counts as asleep, so use `eventually` for
// what must happen. A test starts its own threads with Background, so that they count.
inline void settle() {
  eventually("every other thread to block or end", [] { return LockedTally()->awake == 1; });
}

// How often any thread has begun to wait on a condition variable, to join, or to sleep.
inline std::uint64_t times_slept() {
  return LockedTally()->sleeps;
}

inline std::size_t unjoined_threads() {
  return LockedTally()->unjoined;
}

// Does for the calling thread what the destructor of a thread_local would. MinGW runs those on
// memory that it has freed, and a thread that is in one no longer counts in the tally.
inline void at_thread_exit(std::function<void()> action) {
  last_actions->push_back(std::move(action));
}

}  // namespace support
