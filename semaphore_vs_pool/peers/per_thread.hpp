#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <mutex>

namespace peers {

// One T for each thread that asks. mutex_ guards the list of them, which only grows.
template <class T>
class PerThread {
 public:
  // The arguments construct the T, the first time that this thread calls.
  template <class... Arguments>
  T& mine(Arguments&... arguments) {
    static thread_local std::uint64_t my_owner = 0;
    static thread_local T* my_value = nullptr;
    if (my_owner != id_) {
      const std::lock_guard lock(mutex_);
      my_value = &values_.emplace_back(arguments...);
      my_owner = id_;
    }
    return *my_value;
  }

  template <class F>
  void for_each(F visit) {
    const std::lock_guard lock(mutex_);
    for (T& value : values_) visit(value);
  }

 private:
  static inline std::atomic<std::uint64_t> ids = 0;
  alignas(64) const std::uint64_t id_ = ++ids;
  alignas(64) std::mutex mutex_;
  std::deque<T> values_;
};

}  // namespace peers
