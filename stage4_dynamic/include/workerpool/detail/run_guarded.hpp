#pragma once

#include <cstdio>
#include <exception>
#include <string>

#include <workerpool/error_handler.hpp>

namespace workerpool::detail {

// Writes one line, in one call so that workers' lines do not mix.
inline void print_exception(const char* thrower, const std::exception_ptr& exception) {
  std::string what = "something that is not a std::exception";
  try {
    std::rethrow_exception(exception);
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
    const std::exception_ptr error = std::current_exception();
    try {
      on_error ? on_error(error) : print_exception("a task", error);
    } catch (...) {
      print_exception("the error handler", std::current_exception());
    }
    return false;
  }
}

}  // namespace workerpool::detail
