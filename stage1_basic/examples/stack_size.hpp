// The address space that a new thread's stack reserves. Standard C++ has no way to ask.
#pragma once

#include <cstddef>

#ifdef _WIN32
#include <windows.h>

// Every thread gets the same as the main one.
inline std::size_t stack_size() {
  ULONG_PTR low = 0;
  ULONG_PTR high = 0;
  GetCurrentThreadStackLimits(&low, &high);
  return high - low;
}
#else
#include <pthread.h>

inline std::size_t stack_size() {
  pthread_attr_t defaults;
  pthread_attr_init(&defaults);
  std::size_t bytes = 0;
  pthread_attr_getstacksize(&defaults, &bytes);
  pthread_attr_destroy(&defaults);
  return bytes;
}
#endif
