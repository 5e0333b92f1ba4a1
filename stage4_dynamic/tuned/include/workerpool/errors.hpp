#pragma once

#include <stdexcept>

// The attribute lets a program catch these from a shared library that hides its symbols.
namespace workerpool {

// The pool was closed before it could accept the task, which will never run.
struct [[gnu::visibility("default")]] PoolClosed : std::runtime_error {
  PoolClosed() : std::runtime_error("workerpool: the pool is closed") {}
};

// What a future or a group reports for work that `cancel` or `close_now` has stopped.
struct [[gnu::visibility("default")]] TaskCancelled : std::runtime_error {
  TaskCancelled() : std::runtime_error("workerpool: the task was cancelled") {}
};

}  // namespace workerpool
