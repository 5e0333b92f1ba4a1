#pragma once

#include <malloc.h>

#include <cstddef>

// Null unless a sanitizer has replaced malloc, in which case mallinfo2 knows nothing.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_current_allocated_bytes();

// The bytes that all threads have allocated and not freed. Signed, to be subtracted.
inline std::ptrdiff_t heap_in_use() {
  const auto ask_sanitizer = __sanitizer_get_current_allocated_bytes;
  return static_cast<std::ptrdiff_t>(ask_sanitizer ? ask_sanitizer() : mallinfo2().uordblks);
}
