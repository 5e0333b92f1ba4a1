#pragma once

#include <concepts>
#include <cstddef>
#include <cstring>
#include <functional>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

#include <workerpool/detail/callable.hpp>
#include <workerpool/detail/tuning.hpp>

namespace workerpool {
namespace detail {

// Two questions for a queued task. Only a Ticket, which shares its job with a future, has much to
// say to them.
class Ticket;

// Tells the task that it will never be called. False if it was spent already.
inline bool abandon(Task& task);

// True if calling the task would do nothing, because its job has started or been cancelled.
inline bool is_spent(const Task& task);

}  // namespace detail

// Like std::function<void()>, but move-only, so that it can hold a move-only callable.
// A Task that has been moved from is empty.
//
// A callable of up to 40 bytes whose move cannot throw is kept in storage_, with no allocation.
// For any other, storage_ keeps the only pointer to it. ops_ says which type is there, if any.
class Task {
 public:
  Task() = default;
  Task(std::nullptr_t) {}

  template <class F>
    requires(!std::same_as<std::decay_t<F>, Task> && std::invocable<std::decay_t<F>&>)
  Task(F&& callable) {
    detail::check_can_be_stored<F>();
    if (detail::is_empty(callable)) return;
    using Plain = std::decay_t<F>;
    if constexpr (fits<Plain>) {
      emplace<Plain>(std::forward<F>(callable));
    } else {
      emplace<Boxed<Plain>>(std::make_unique<Plain>(std::forward<F>(callable)));
    }
  }

  Task(Task&& other) noexcept { take(other); }

  Task& operator=(Task&& other) noexcept {
    if (this == &other) return *this;
    const Task replaced(std::move(*this));  // Destroyed last, since it may own `other`.
    take(other);
    return *this;
  }

  // The worker does this after every task, so it skips making an empty Task to move from.
  Task& operator=(std::nullptr_t) noexcept {
    reset();
    return *this;
  }

  ~Task() { reset(); }

  explicit operator bool() const { return ops_ != nullptr; }
  bool operator==(std::nullptr_t) const { return !*this; }

  void operator()() const {
    if (!*this) throw std::bad_function_call();
    ops_->call(storage_);
  }

  // The callable, if it is an F; otherwise null.
  template <class F>
  F* target() {
    if constexpr (fits<F>) {
      return ops_ == &ops_for<F> ? &as<F>(storage_) : nullptr;
    } else {
      auto* boxed = target<Boxed<F>>();
      return boxed ? boxed->callable.get() : nullptr;
    }
  }

 private:
  friend bool detail::abandon(Task& task);
  friend bool detail::is_spent(const Task& task);

  static constexpr std::size_t inline_bytes = detail::tuning::inline_bytes;

  template <class F>
  static constexpr bool fits =
      sizeof(F) <= inline_bytes && alignof(F) <= alignof(std::max_align_t) &&
      std::is_nothrow_move_constructible_v<F>;

  template <class F>
  struct Boxed {
    explicit Boxed(std::unique_ptr<F> from) : callable(std::move(from)) {}
    void operator()() { static_cast<void>((*callable)()); }
    std::unique_ptr<F> callable;
  };

  // A table of virtual functions, made by hand so that the common callable, which is only
  // pointers and numbers, can be marked `trivial` and moved without a call.
  struct Ops {
    bool trivial;
    void (*call)(void* self);
    void (*relocate)(void* from, void* to);
    void (*destroy)(void* self);
    bool (*abandon)(void* self) = nullptr;  // These two are null except for a Ticket.
    bool (*spent)(void* self) = nullptr;
  };

  template <class F>
  static F& as(void* storage) {
    return *std::launder(static_cast<F*>(storage));
  }

  template <class F>
  static constexpr Ops make_ops() {
    Ops ops{
        // Not is_trivially_copyable: g++ 12 denies that of a lambda once asked if it is assignable.
        .trivial = std::is_trivially_move_constructible_v<F> && std::is_trivially_destructible_v<F>,
        .call = [](void* self) { static_cast<void>(as<F>(self)()); },
        .relocate =
            [](void* from, void* to) {
              ::new (to) F(std::move(as<F>(from)));
              as<F>(from).~F();
            },
        .destroy = [](void* self) { as<F>(self).~F(); }};
    if constexpr (std::same_as<F, detail::Ticket>) {
      static_assert(fits<F>);
      ops.abandon = [](void* self) { return as<F>(self).abandon(); };
      ops.spent = [](void* self) { return as<F>(self).spent(); };
    }
    return ops;
  }

  template <class F>
  static constexpr Ops ops_for = make_ops<F>();

  template <class F, class From>
  void emplace(From&& from) {
    ::new (storage_) F(std::forward<From>(from));
    ops_ = &ops_for<F>;
  }

  // This task must be empty.
  void take(Task& other) noexcept {
    ops_ = std::exchange(other.ops_, nullptr);
    if (!ops_) return;
    if (ops_->trivial) {
      std::memcpy(storage_, other.storage_, inline_bytes);
    } else {
      ops_->relocate(other.storage_, storage_);
    }
  }

  void reset() noexcept {
    const Ops* ops = std::exchange(ops_, nullptr);
    if (ops && !ops->trivial) ops->destroy(storage_);
  }

  alignas(std::max_align_t) mutable std::byte storage_[inline_bytes];
  const Ops* ops_ = nullptr;
};

inline bool detail::abandon(Task& task) {
  return !task.ops_->abandon || task.ops_->abandon(task.storage_);
}

inline bool detail::is_spent(const Task& task) {
  return task.ops_->spent && task.ops_->spent(task.storage_);
}

}  // namespace workerpool
