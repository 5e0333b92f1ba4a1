#pragma once

#include <bit>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <type_traits>

#include "checker.hpp"

// Comes before every other header. Inside namespace workerpool, `std::atomic` then finds the class
// below, while any name that is not declared here falls through to the real std.
namespace workerpool::std {
using namespace ::std;

inline constexpr model::Order memory_order_relaxed = model::Order::relaxed;
inline constexpr model::Order memory_order_acquire = model::Order::acquire;
inline constexpr model::Order memory_order_release = model::Order::release;
inline constexpr model::Order memory_order_acq_rel = model::Order::acq_rel;
inline constexpr model::Order memory_order_seq_cst = model::Order::seq_cst;

// An operator cannot learn its caller's line, so a trace shows where the atomic was constructed.
template <class T>
class atomic {
  using Order = model::Order;
  using Where = model::Where;

 public:
  atomic(T initial = T(), Where where = Where::current()) : word_(pack(initial)), made_(where) {}

  T load(Order order = Order::seq_cst, Where where = Where::current()) const {
    return unpack(word_.load(order, where));
  }

  void store(T value, Order order = Order::seq_cst, Where where = Where::current()) {
    word_.store(pack(value), order, where);
  }

  T exchange(T value, Order order = Order::seq_cst, Where where = Where::current()) {
    return unpack(word_.exchange(pack(value), order, where));
  }

  T fetch_add(T value, Order order = Order::seq_cst, Where where = Where::current()) {
    return unpack(word_.fetch_add(pack(value), order, where));
  }

  T fetch_sub(T value, Order order = Order::seq_cst, Where where = Where::current()) {
    return fetch_add(-value, order, where);
  }

  T fetch_or(T value, Order order = Order::seq_cst, Where where = Where::current()) {
    return unpack(word_.fetch_or(pack(value), order, where));
  }

  T fetch_and(T value, Order order = Order::seq_cst, Where where = Where::current()) {
    return unpack(word_.fetch_and(pack(value), order, where));
  }

  bool compare_exchange_strong(T& expected, T value, Order order = Order::seq_cst,
                               Where where = Where::current()) {
    uint64_t found = pack(expected);
    const bool exchanged = word_.compare_exchange(found, pack(value), order, where);
    expected = unpack(found);
    return exchanged;
  }

  operator T() const { return load(Order::seq_cst, made_); }
  void operator=(T value) { store(value, Order::seq_cst, made_); }
  T operator++(int) { return fetch_add(1, Order::seq_cst, made_); }
  T operator++() { return (*this)++ + 1; }
  T operator--() { return fetch_sub(1, Order::seq_cst, made_) - 1; }

 private:
  static uint64_t pack(T value) {
    if constexpr (is_pointer_v<T>) {
      return bit_cast<uintptr_t>(value);
    } else {
      return static_cast<uint64_t>(value);
    }
  }

  static T unpack(uint64_t word) {
    if constexpr (is_pointer_v<T>) {
      return bit_cast<T>(static_cast<uintptr_t>(word));
    } else {
      return static_cast<T>(word);
    }
  }

  model::AtomicWord word_;
  Where made_;
};

namespace chrono {
using namespace ::std::chrono;

struct steady_clock {
  using duration = nanoseconds;
  using rep = duration::rep;
  using period = duration::period;
  using time_point = ::std::chrono::time_point<steady_clock>;
  static constexpr bool is_steady = true;

  static time_point now() { return time_point(duration(model::now())); }
};

}  // namespace chrono

using mutex = model::Mutex;

class condition_variable : public model::Condition {
 public:
  void wait(unique_lock<mutex>& lock) { Condition::wait(*lock.mutex()); }

  cv_status wait_until(unique_lock<mutex>& lock, chrono::steady_clock::time_point deadline) {
    // A wait that can run out recovers from a lost wake-up, and so would hide one.
    model::check(deadline != chrono::steady_clock::time_point::max(), "no_deadline is untimed");
    const bool woken = Condition::wait_until(*lock.mutex(), deadline.time_since_epoch().count());
    return woken ? cv_status::no_timeout : cv_status::timeout;
  }
};

}  // namespace workerpool::std
