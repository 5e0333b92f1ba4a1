#pragma once

#include <exception>
#include <functional>

namespace workerpool {

// Receives what a task throws. Runs on the task's worker, so several calls may overlap.
using ErrorHandler = std::function<void(std::exception_ptr)>;

}  // namespace workerpool
