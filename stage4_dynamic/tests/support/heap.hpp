#pragma once

#ifdef __APPLE__
#include <malloc/malloc.h>
#else
#include <malloc.h>
#endif

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <utility>

// Replaces operator new, to count allocations and to make them fail. A program may define it only
// once, which holds because a suite's files are compiled as one unit. The other suites keep the
// operator new of a sanitizer, which checks more.
namespace support {
namespace heap {

// Relaxed, so that they cannot hide a race from ThreadSanitizer.
inline std::atomic<std::size_t> allocations = 0;
inline std::atomic<std::size_t> frees = 0;
inline std::atomic<std::size_t> bytes = 0;
inline thread_local std::size_t allocations_until_failure = 0;  // None fails if this is 0.

inline std::size_t size_of(void* block) {
#if defined(_WIN32)
  return _msize(block);
#elif defined(__APPLE__)
  return malloc_size(block);
#else
  return malloc_usable_size(block);
#endif
}

inline void* allocate(std::size_t size) {
  const bool fails = allocations_until_failure == 1;
  if (allocations_until_failure > 0) --allocations_until_failure;
  if (fails) return nullptr;
  void* const block = std::malloc(size);
  if (!block) return nullptr;
  allocations.fetch_add(1, std::memory_order_relaxed);
  bytes.fetch_add(size_of(block), std::memory_order_relaxed);
  return block;
}

inline void deallocate(void* block) {
  if (!block) return;
  frees.fetch_add(1, std::memory_order_relaxed);
  bytes.fetch_sub(size_of(block), std::memory_order_relaxed);
  std::free(block);
}

}  // namespace heap

// These three count for all threads together.
inline std::size_t allocations() {
  return heap::allocations.load(std::memory_order_relaxed);
}

inline std::size_t blocks_in_use() {
  return allocations() - heap::frees.load(std::memory_order_relaxed);
}

// In bytes. Signed, to be subtracted.
inline std::ptrdiff_t heap_in_use() {
  return static_cast<std::ptrdiff_t>(heap::bytes.load(std::memory_order_relaxed));
}

// Calls `call`, and makes the nth allocation on this thread throw, counting from 1. Returns false
// if there were fewer than that.
template <class Call>
bool fail_nth_allocation(std::size_t nth, Call call) {
  heap::allocations_until_failure = nth;
  try {
    call();
  } catch (const std::bad_alloc&) {
    return true;
  }
  return std::exchange(heap::allocations_until_failure, 0) == 0;
}

}  // namespace support

// Were these inlined, g++ would see `free` on what came from `new`, and warn.
#ifdef __GNUC__
#define NOT_INLINED [[gnu::noinline]]
#else
#define NOT_INLINED
#endif

// The array forms either call these or, under a sanitizer, pair up among themselves.
// NOLINTBEGIN(misc-definitions-in-headers): a replacement may not be inline.
NOT_INLINED void* operator new(std::size_t size) {
  if (void* const block = support::heap::allocate(size)) return block;
  throw std::bad_alloc();
}

NOT_INLINED void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return support::heap::allocate(size);
}

NOT_INLINED void operator delete(void* block) noexcept {
  support::heap::deallocate(block);
}

NOT_INLINED void operator delete(void* block, std::size_t /*size*/) noexcept {
  support::heap::deallocate(block);
}

// An over-aligned object is cut from a larger block, whose address is kept just before it.
NOT_INLINED void* operator new(std::size_t size, std::align_val_t alignment) {
  const auto step = static_cast<std::size_t>(alignment);
  auto* const block = static_cast<std::byte*>(operator new(size + step));
  void* const object = block + step - reinterpret_cast<std::uintptr_t>(block) % step;
  static_cast<void**>(object)[-1] = block;
  return object;
}

NOT_INLINED void operator delete(void* object, std::align_val_t /*alignment*/) noexcept {
  if (object) operator delete(static_cast<void**>(object)[-1]);
}

NOT_INLINED void operator delete(void* object, std::size_t /*size*/,
                                 std::align_val_t alignment) noexcept {
  operator delete(object, alignment);
}
// NOLINTEND(misc-definitions-in-headers)
