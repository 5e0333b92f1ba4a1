#pragma once

#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <system_error>

// A task must never wait on its own pool: it may be the one that has to make room, or finish.
// These are the two calls that have no sensible way to go on without waiting.
namespace workerpool::detail {

[[noreturn]] inline void throw_waits_for_itself() {
  throw std::system_error(std::make_error_code(std::errc::resource_deadlock_would_occur),
                          "workerpool: a task called wait_idle on its own pool");
}

// A destructor cannot throw, a worker cannot join itself, and going on would use freed memory.
[[noreturn]] inline void abort_destroyed_by_own_task() {
  std::cout.flush();
  std::fflush(nullptr);
  std::cerr << "workerpool: a task destroyed its own pool (did it hold the last shared_ptr, or "
               "call exit while the pool is static?)\n";
  std::abort();
}

}  // namespace workerpool::detail
