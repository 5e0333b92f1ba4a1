#pragma once

#include <cstdio>
#include <exception>
#include <functional>
#include <string>

namespace workerpool {

// Receives what a task throws. Runs on the task's worker, so several calls may overlap.
using ErrorHandler = std::function<void(std::exception_ptr)>;

namespace detail {

// Call from a catch block. Writes one line, in one call so that workers' lines do not mix.
inline void print_current_exception(const char* thrower) {
  std::string what = "something that is not a std::exception";
  try {
    throw;
  } catch (const std::exception& error) {
    what = error.what();
    for (char& c : what) {
      if (c == '\n' || c == '\r') c = ' ';
    }
  } catch (...) {  // NOLINT(bugprone-empty-catch): `what` already says all that is known.
  }
  std::fprintf(stderr, "workerpool: %s threw: %s\n", thrower, what.c_str());
}

// Calls `function` and reports whatever it throws. Returns false if it threw.
template <class Function>
bool run_guarded(Function& function, const ErrorHandler& on_error) {
  try {
    function();
    return true;
  } catch (...) {
    try {
      on_error ? on_error(std::current_exception()) : print_current_exception("a task");
    } catch (...) {
      print_current_exception("the error handler");
    }
    return false;
  }
}

}  // namespace detail
}  // namespace workerpool
