#pragma once

#include <optional>

#include "../caller.hpp"
#include "names.hpp"

// The real locks work on the stand-in mutexes. These add only the line that each call came from.
namespace explore::stand_ins {

// A destructor has no line to give, so it gives the file that its lock was made in.
inline Site file_of_caller() {
  return {Caller::innermost().file, 0};
}

template <class... M>
class scoped_lock {
 public:
  explicit scoped_lock(M&... mutexes, At = here()) : held_(std::in_place, mutexes...) {}
  scoped_lock(std::adopt_lock_t adopt, M&... mutexes, At = here())
      : held_(std::in_place, adopt, mutexes...) {}

  ~scoped_lock() {
    const Caller caller(made_in_);
    held_.reset();
  }

 private:
  const Site made_in_ = file_of_caller();
  std::optional<real::ScopedLock<M...>> held_;
};

template <class... M>
scoped_lock(M&...) -> scoped_lock<M...>;
template <class... M>
scoped_lock(std::adopt_lock_t, M&...) -> scoped_lock<M...>;

template <class M>
struct lock_guard : private scoped_lock<M> {
  explicit lock_guard(M& lockable, At = here()) : scoped_lock<M>(lockable) {}
  lock_guard(M& lockable, std::adopt_lock_t adopt, At = here()) : scoped_lock<M>(adopt, lockable) {}
};

template <class Real>
class MovableLock : public Real {
 public:
  using Real::Real;
  MovableLock(MovableLock&&) noexcept = default;
  MovableLock& operator=(MovableLock&&) noexcept = default;

  ~MovableLock() {
    const Caller caller(made_in_);
    if (this->owns_lock()) Real::unlock();
  }

  void lock(At = here()) { Real::lock(); }
  bool try_lock(At = here()) { return Real::try_lock(); }
  void unlock(At = here()) { Real::unlock(); }
  auto* mutex() const { return real::mutex_of<Real>(*this); }

 private:
  Site made_in_ = file_of_caller();
};

template <class M>
struct unique_lock : MovableLock<real::UniqueLock<M>> {
  unique_lock() = default;
  explicit unique_lock(M& lockable, At = here()) : unique_lock::MovableLock(lockable) {}
  template <class How>
  unique_lock(M& lockable, How how, At = here()) : unique_lock::MovableLock(lockable, how) {}
};

template <class M>
struct shared_lock : MovableLock<real::SharedLock<M>> {
  shared_lock() = default;
  explicit shared_lock(M& lockable, At = here()) : shared_lock::MovableLock(lockable) {}
  template <class How>
  shared_lock(M& lockable, How how, At = here()) : shared_lock::MovableLock(lockable, how) {}
};

}  // namespace explore::stand_ins
