#pragma once

// Makes the standard library's names for threads mean the stand-ins, however they are spelled.
//
// Each name becomes a macro that adds `explored_` to it, and namespace std is told where to find
// the new names. A variable or a member that has one of these names is renamed too, which does no
// harm. The headers that declare the real things come first, so including one again does nothing.

#include <atomic>
#include <barrier>
#include <chrono>
#include <condition_variable>
#include <future>
#include <iostream>
#include <latch>
#include <memory>
#include <mutex>
#include <semaphore>
#include <shared_mutex>
#include <thread>
#if __has_include(<stop_token>)
#include <stop_token>
#endif

// The real things that stand-ins are made of, under names that no macro changes.
namespace explore::real {

template <class T>
using Atomic = std::atomic<T>;
template <class T>
using Future = std::future<T>;
template <class T>
using SharedFuture = std::shared_future<T>;
template <class T>
using Promise = std::promise<T>;
template <class Signature>
using PackagedTask = std::packaged_task<Signature>;
template <class M>
using UniqueLock = std::unique_lock<M>;
template <class M>
using SharedLock = std::shared_lock<M>;
template <class... M>
using ScopedLock = std::scoped_lock<M...>;
using Mutex = std::mutex;

template <class F>
auto deferred(F function) {
  return std::async(std::launch::deferred, std::move(function));
}

template <class Lock>
auto* mutex_of(const Lock& lock) {
  return lock.mutex();
}

}  // namespace explore::real

namespace explore::stand_ins::clocks {}

namespace std {
using namespace explore::stand_ins;
namespace chrono {
using namespace explore::stand_ins::clocks;
}
}  // namespace std

#define async explored_async
#define atomic explored_atomic
#define atomic_bool explored_atomic_bool
#define atomic_char explored_atomic_char
#define atomic_flag explored_atomic_flag
#define atomic_int explored_atomic_int
#define atomic_int32_t explored_atomic_int32_t
#define atomic_int64_t explored_atomic_int64_t
#define atomic_llong explored_atomic_llong
#define atomic_long explored_atomic_long
#define atomic_ptrdiff_t explored_atomic_ptrdiff_t
#define atomic_ref explored_atomic_ref
#define atomic_size_t explored_atomic_size_t
#define atomic_uint explored_atomic_uint
#define atomic_uint32_t explored_atomic_uint32_t
#define atomic_uint64_t explored_atomic_uint64_t
#define atomic_ullong explored_atomic_ullong
#define atomic_ulong explored_atomic_ulong
#define barrier explored_barrier
#define binary_semaphore explored_binary_semaphore
#define call_once explored_call_once
#define condition_variable explored_condition_variable
#define condition_variable_any explored_condition_variable_any
#define counting_semaphore explored_counting_semaphore
#define future explored_future
#define high_resolution_clock explored_high_resolution_clock
#define jthread explored_jthread
#define latch explored_latch
#define launch explored_launch
#define lock_guard explored_lock_guard
#define mutex explored_mutex
#define once_flag explored_once_flag
#define packaged_task explored_packaged_task
#define promise explored_promise
#define recursive_mutex explored_recursive_mutex
#define recursive_timed_mutex explored_recursive_timed_mutex
#define scoped_lock explored_scoped_lock
#define shared_future explored_shared_future
#define shared_lock explored_shared_lock
#define shared_mutex explored_shared_mutex
#define shared_timed_mutex explored_shared_timed_mutex
#define steady_clock explored_steady_clock
#define stop_callback explored_stop_callback
#define stop_source explored_stop_source
#define stop_token explored_stop_token
#define system_clock explored_system_clock
#define this_thread explored_this_thread
#define thread explored_thread
#define timed_mutex explored_timed_mutex
#define unique_lock explored_unique_lock

// A thread that the explorer did not start would run out of turn, so this does not compile.
#define pthread_create the_checker_needs_std_thread_and_not_pthread_create
