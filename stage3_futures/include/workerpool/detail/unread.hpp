#pragma once

#include <exception>

#include <workerpool/detail/run_guarded.hpp>
#include <workerpool/errors.hpp>

namespace workerpool::detail {

// For an exception that nobody is ever going to read. It may be null.
inline void report_unread(const char* thrower, const std::exception_ptr& error) {
  try {
    if (error) std::rethrow_exception(error);
  } catch (const TaskCancelled&) {  // NOLINT(bugprone-empty-catch): that is not a failure.
  } catch (...) {
    print_exception(thrower, error);
  }
}

}  // namespace workerpool::detail
