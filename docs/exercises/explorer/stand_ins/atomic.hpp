#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>

#include "../primitives.hpp"
#include "names.hpp"

namespace explore::stand_ins {

// An operator cannot have a default argument, but the conversion of its operand can.
template <class T>
struct Operand {
  template <std::convertible_to<T> From>
  Operand(From&& from, At = here()) : value(static_cast<T>(std::forward<From>(from))) {}
  T value;
};

// Never an address, which would differ from one run to the next.
template <class T>
std::string shown(const T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    return value ? "true" : "false";
  } else if constexpr (std::is_integral_v<T>) {
    return std::to_string(value);
  } else if constexpr (std::is_enum_v<T>) {
    return std::to_string(static_cast<long long>(value));
  } else if constexpr (std::is_pointer_v<T>) {
    return value ? "a pointer" : "null";
  } else {
    return "a value";
  }
}

// There is a step before each operation, and another after one that writes. The memory order goes
// to a real atomic, so that ThreadSanitizer can judge it.
template <class T>
class atomic {
  using Order = std::memory_order;
  using Amount = std::conditional_t<std::is_pointer_v<T>, std::ptrdiff_t, T>;
  using Self = Operand<atomic&>;
  static constexpr Order strongest = std::memory_order_seq_cst;

 public:
  using value_type = T;
  static constexpr bool is_always_lock_free = real::Atomic<T>::is_always_lock_free;

  constexpr atomic(T value = T(), const char* file = __builtin_FILE())
      : value_(value), made_in_(file) {}
  atomic(const atomic&) = delete;
  // With `volatile`, this does not compete with the operator= below.
  atomic& operator=(const atomic&) volatile = delete;

  T load(Order order = strongest, At = here()) const {
    engine::step();
    const T value = value_.load(order);
    engine::note("reads " + shown(value) + " from an atomic");
    return value;
  }

  void store(T value, Order order = strongest, At = here()) {
    engine::step();
    value_.store(value, order);
    engine::note("writes " + shown(value) + " to an atomic");
    engine::step();
  }

  T exchange(T value, Order order = strongest, At = here()) {
    return change([&] { return value_.exchange(value, order); });
  }
  T fetch_add(Amount amount, Order order = strongest, At = here()) {
    return change([&] { return value_.fetch_add(amount, order); });
  }
  T fetch_sub(Amount amount, Order order = strongest, At = here()) {
    return change([&] { return value_.fetch_sub(amount, order); });
  }
  T fetch_and(T bits, Order order = strongest, At = here()) {
    return change([&] { return value_.fetch_and(bits, order); });
  }
  T fetch_or(T bits, Order order = strongest, At = here()) {
    return change([&] { return value_.fetch_or(bits, order); });
  }
  T fetch_xor(T bits, Order order = strongest, At = here()) {
    return change([&] { return value_.fetch_xor(bits, order); });
  }

  bool compare_exchange_strong(T& expected, T desired, Order success, Order failure, At = here()) {
    return compare(expected, desired, success, failure);
  }
  bool compare_exchange_strong(T& expected, T desired, Order order = strongest, At = here()) {
    return compare(expected, desired, order);
  }
  bool compare_exchange_weak(T& expected, T desired, Order success, Order failure, At = here()) {
    return compare(expected, desired, success, failure);
  }
  bool compare_exchange_weak(T& expected, T desired, Order order = strongest, At = here()) {
    return compare(expected, desired, order);
  }

  void wait(T old, Order order = strongest, At = here()) const {
    while (load(order) == old) {
      engine::begin_wait(&value_);
      engine::finish_wait(engine::never);
    }
  }
  void notify_one(At = here()) { engine::notify(&value_, /*all=*/false); }
  void notify_all(At = here()) { engine::notify(&value_, /*all=*/true); }

  // A conversion has no operand, so this is the one operation that cannot know its line.
  operator T() const {
    const Caller caller({made_in_, 0});
    return load();
  }

  T operator=(Operand<T> operand) {
    store(operand.value);
    return operand.value;
  }

  friend T operator++(Self self) { return self.value += 1; }
  friend T operator--(Self self) { return self.value -= 1; }
  friend T operator++(Self self, int) { return self.value.fetch_add(1); }
  friend T operator--(Self self, int) { return self.value.fetch_sub(1); }
  T operator+=(Operand<Amount> by) { return static_cast<T>(fetch_add(by.value) + by.value); }
  T operator-=(Operand<Amount> by) { return static_cast<T>(fetch_sub(by.value) - by.value); }
  T operator&=(Operand<T> bits) { return static_cast<T>(fetch_and(bits.value) & bits.value); }
  T operator|=(Operand<T> bits) { return static_cast<T>(fetch_or(bits.value) | bits.value); }
  T operator^=(Operand<T> bits) { return static_cast<T>(fetch_xor(bits.value) ^ bits.value); }

 private:
  T change(auto operation) {
    engine::step();
    const T old = operation();
    const T current = value_.load(std::memory_order_relaxed);
    engine::note(shown(old) == shown(current) && !std::is_compound_v<T>
                     ? "updates an atomic, which is " + shown(old) + " already"
                     : "changes an atomic from " + shown(old) + " to " + shown(current));
    engine::step();
    return old;
  }

  bool compare(T& expected, T desired, auto... orders) {
    engine::step();
    if (!value_.compare_exchange_strong(expected, desired, orders...)) {
      engine::note("fails to change an atomic, which holds " + shown(expected));
      return false;
    }
    engine::note("changes an atomic from " + shown(expected) + " to " + shown(desired));
    engine::step();
    return true;
  }

  real::Atomic<T> value_;
  const char* made_in_;
};

class atomic_flag : atomic<bool> {
 public:
  using atomic::atomic;
  using atomic::notify_all;
  using atomic::notify_one;
  using atomic::wait;

  bool test(std::memory_order order = std::memory_order_seq_cst, At = here()) const {
    return load(order);
  }
  bool test_and_set(std::memory_order order = std::memory_order_seq_cst, At = here()) {
    return exchange(true, order);
  }
  void clear(std::memory_order order = std::memory_order_seq_cst, At = here()) {
    store(false, order);
  }
};

using atomic_bool = atomic<bool>;
using atomic_char = atomic<char>;
using atomic_int = atomic<int>;
using atomic_uint = atomic<unsigned>;
using atomic_long = atomic<long>;
using atomic_ulong = atomic<unsigned long>;
using atomic_llong = atomic<long long>;
using atomic_ullong = atomic<unsigned long long>;
using atomic_int32_t = atomic<std::int32_t>;
using atomic_uint32_t = atomic<std::uint32_t>;
using atomic_int64_t = atomic<std::int64_t>;
using atomic_uint64_t = atomic<std::uint64_t>;
using atomic_size_t = atomic<std::size_t>;
using atomic_ptrdiff_t = atomic<std::ptrdiff_t>;

template <class T>
struct atomic_ref {
  static_assert(sizeof(T) == 0, "the checker cannot follow std::atomic_ref: use std::atomic");
  explicit atomic_ref(T&);
};

}  // namespace explore::stand_ins
