#pragma once

#include <cstdio>
#include <cstdlib>
#include <system_error>

#include <workerpool/visibility.hpp>

// A task must never wait on its own pool: it may be the one that has to make room, or finish.
namespace workerpool::detail {

// The pool that this thread works for, or null. Only ever compared, never followed.
WORKERPOOL_ONE_PER_PROGRAM inline thread_local const void* current_pool = nullptr;

[[noreturn]] inline void throw_waits_for_itself() {
  throw std::system_error(std::make_error_code(std::errc::resource_deadlock_would_occur),
                          "workerpool: a task called wait_idle on its own pool");
}

// A destructor cannot throw, a worker cannot join itself, and going on would use freed memory.
[[noreturn]] inline void abort_destroyed_by_own_task() {
  std::fputs("workerpool: a task destroyed its own pool (did it hold the last shared_ptr?)\n",
             stderr);
  std::abort();
}

}  // namespace workerpool::detail
