#pragma once

namespace workerpool::detail {

// Tells a pool's own workers from all other threads. A copy may outlive the pool.
class PoolId {
 public:
  explicit PoolId(const void* pool) : pool_(pool) {}

  void adopt_this_thread() const { this_threads_pool_() = pool_; }
  bool owns_this_thread() const { return this_threads_pool_() == pool_; }

 private:
  static const void*& this_threads_pool() {
    thread_local const void* pool = nullptr;
    return pool;
  }

  const void* pool_;  // Only ever compared, never followed.
  // Each shared library may get its own copy of that function. Every caller uses the same one.
  const void*& (*this_threads_pool_)() = this_threads_pool;
};

}  // namespace workerpool::detail
