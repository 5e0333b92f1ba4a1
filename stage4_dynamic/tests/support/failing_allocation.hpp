#pragma once

#include <cstddef>
#include <new>
#include <utility>

// For a suite's out_of_memory_test.cpp, whose name makes cmake/stage.cmake add the linker option
// that this needs. Wrapping operator new, unlike replacing it, leaves a sanitizer's own in place.
namespace support {

inline thread_local std::size_t allocations_until_failure = 0;  // None fails if this is 0.

// Calls `call`, and makes the nth allocation on this thread throw, counting from 1. Returns false
// if there were fewer than that.
template <class Call>
bool fail_nth_allocation(std::size_t nth, Call call) {
  allocations_until_failure = nth;
  try {
    call();
  } catch (const std::bad_alloc&) {
    return true;
  }
  return std::exchange(allocations_until_failure, 0) == 0;
}

}  // namespace support

// The linker's names for the real operator new and for its wrapper.
extern "C" void* __real__Znwm(std::size_t size);

extern "C" [[gnu::used]] inline void* __wrap__Znwm(std::size_t size) {
  std::size_t& left = support::allocations_until_failure;
  const bool fails = left == 1;
  if (left > 0) --left;
  if (fails) throw std::bad_alloc();
  return __real__Znwm(size);
}
