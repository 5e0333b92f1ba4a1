#pragma once

#include <stdexcept>

namespace workerpool {

// The pool was closed before it could accept the task, which will never run.
struct PoolClosed : std::runtime_error {
  PoolClosed() : std::runtime_error("workerpool: the pool is closed") {}
};

}  // namespace workerpool
