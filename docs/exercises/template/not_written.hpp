#pragma once

#include <cstdio>
#include <cstdlib>

// Stands in for a function's body until you write it.
[[noreturn]] inline void not_written(const char* function) {
  std::printf("NOT WRITTEN: %s is still blank. This failure is expected.\n", function);
  std::fflush(nullptr);
  std::_Exit(EXIT_FAILURE);
}
