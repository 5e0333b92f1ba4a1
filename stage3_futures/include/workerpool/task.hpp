#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <memory>
#include <type_traits>
#include <utility>

#include <workerpool/detail/callable.hpp>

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
class Task {
 public:
  Task() = default;
  Task(std::nullptr_t) {}

  template <class F>
    requires(!std::same_as<std::decay_t<F>, Task> && std::invocable<std::decay_t<F>&>)
  Task(F&& callable) {
    detail::check_can_be_stored<F>();
    if (detail::is_empty(callable)) return;
    held_ = std::make_unique<Holder<std::decay_t<F>>>(std::forward<F>(callable));
  }

  explicit operator bool() const { return held_ != nullptr; }
  bool operator==(std::nullptr_t) const { return !*this; }

  void operator()() const {
    if (!*this) throw std::bad_function_call();
    held_->call();
  }

  // The callable, if it is an F; otherwise null.
  template <class F>
  F* target() {
    auto* holder = dynamic_cast<Holder<F>*>(held_.get());
    return holder ? &holder->callable : nullptr;
  }

 private:
  friend bool detail::abandon(Task& task);
  friend bool detail::is_spent(const Task& task);

  struct Callable {
    virtual ~Callable() = default;
    virtual void call() = 0;
    virtual bool abandon() = 0;
    virtual bool spent() const = 0;
  };

  template <class F>
  struct Holder final : Callable {
    explicit Holder(F from) : callable(std::move(from)) {}
    void call() override { static_cast<void>(callable()); }

    bool abandon() override {
      if constexpr (std::same_as<F, detail::Ticket>) return callable.abandon();
      return true;
    }

    bool spent() const override {
      if constexpr (std::same_as<F, detail::Ticket>) return callable.spent();
      return false;
    }

    F callable;
  };

  std::unique_ptr<Callable> held_;
};

inline bool detail::abandon(Task& task) {
  return task.held_->abandon();
}

inline bool detail::is_spent(const Task& task) {
  return task.held_->spent();
}

}  // namespace workerpool
