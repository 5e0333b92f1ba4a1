#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <memory>
#include <type_traits>
#include <utility>

#include <workerpool/visibility.hpp>

namespace workerpool {
namespace detail {

// True of a null function pointer, an empty std::function, and anything else that can be null.
template <class F>
bool is_null(const F& callable) {
  if constexpr (std::is_assignable_v<F&, std::nullptr_t> && std::is_constructible_v<bool, F>) {
    return !callable;
  } else {
    return false;
  }
}

}  // namespace detail

// Like std::function<void()>, but move-only, so that it can hold a move-only callable.
// A Task that has been moved from is empty.
class WORKERPOOL_ONE_PER_PROGRAM Task {
 public:
  Task() = default;
  Task(std::nullptr_t) {}

  template <class F>
    requires(!std::same_as<std::decay_t<F>, Task> && std::invocable<std::decay_t<F>&>)
  Task(F&& callable) {
    if (detail::is_null(callable)) return;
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
  struct Callable {
    virtual ~Callable() = default;
    virtual void call() = 0;
  };

  template <class F>
  struct Holder final : Callable {
    explicit Holder(F from) : callable(std::move(from)) {}
    void call() override { static_cast<void>(callable()); }
    F callable;
  };

  std::unique_ptr<Callable> held_;
};

}  // namespace workerpool
