#pragma once

#include <chrono>
#include <exception>
#include <functional>
#include <memory>
#include <type_traits>
#include <utility>

#include "../primitives.hpp"
#include "clocks.hpp"
#include "names.hpp"
#include "thread.hpp"

// Real futures carry the values and the errors. Only the waiting is the explorer's.
namespace explore::stand_ins {

template <class Real>
class BasicFuture {
 public:
  BasicFuture() = default;
  explicit BasicFuture(Real from, std::shared_ptr<jthread> runner = nullptr)
      : real_(std::move(from)), runner_(std::move(runner)) {}

  bool valid() const { return real_.valid(); }
  std::future_status wait_for(auto timeout, At = here()) const { return await(due_at(timeout)); }
  std::future_status wait_until(auto time, At = here()) const { return await(due_at(time)); }

  void wait(At = here()) const {
    await(engine::never);
    real_.wait();
  }

 protected:
  Real real_;
  std::shared_ptr<jthread> runner_;  // Of std::async. The last future to go joins it.

 private:
  std::future_status status() const { return real_.wait_for(std::chrono::seconds(0)); }

  std::future_status await(engine::Time deadline) const {
    if (!valid()) throw std::future_error(std::future_errc::no_state);
    const auto has_news = [this] { return status() != std::future_status::timeout; };
    engine::await("for a future", has_news, deadline);
    return status();
  }
};

template <class T>
class future;

template <class T>
struct shared_future : BasicFuture<real::SharedFuture<T>> {
  using shared_future::BasicFuture::BasicFuture;
  shared_future(future<T>&& from) : shared_future(from.share()) {}

  decltype(auto) get(At = here()) const {
    this->wait();
    return this->real_.get();
  }
};

template <class T>
class future : public BasicFuture<real::Future<T>> {
 public:
  using future::BasicFuture::BasicFuture;

  shared_future<T> share() {
    return shared_future<T>(this->real_.share(), std::move(this->runner_));
  }

  T get(At = here()) {
    this->wait();
    return this->real_.get();
  }
};

template <class T>
class promise {
 public:
  future<T> get_future() { return future<T>(real_.get_future()); }
  void swap(promise& other) noexcept { real_.swap(other.real_); }

  void set_value(At = here()) {
    keep([&] { real_.set_value(); });
  }
  template <class Value = T>
  void set_value(Value&& value, At = here()) {
    keep([&] { real_.set_value(std::forward<Value>(value)); });
  }
  void set_exception(const std::exception_ptr& error, At = here()) {
    keep([&] { real_.set_exception(error); });
  }

  void set_value_at_thread_exit(auto... value) {
    engine::at_thread_exit(
        engine::body_of([late = std::move(real_), ... kept = std::move(value)]() mutable {
          late.set_value(std::move(kept)...);
        }));
  }

 private:
  void keep(auto set) {
    engine::step();
    set();
    engine::note("makes a future ready");
    engine::step();
  }

  real::Promise<T> real_;
};

template <class Signature>
struct packaged_task;

template <class T, class... Arguments>
struct packaged_task<T(Arguments...)> : real::PackagedTask<T(Arguments...)> {
  using Real = real::PackagedTask<T(Arguments...)>;
  using Real::Real;

  future<T> get_future() { return future<T>(Real::get_future()); }
  void make_ready_at_thread_exit(Arguments...) = delete;  // The checker cannot follow it.

  void operator()(Arguments... arguments, At = here()) {
    Real::operator()(std::forward<Arguments>(arguments)...);
    engine::note("makes a future ready");
    engine::step();
  }
};

template <class Signature>
std::type_identity<Signature> signature_of(const std::function<Signature>&);

template <class F>
packaged_task(F)
    -> packaged_task<typename decltype(signature_of(std::function(std::declval<F>())))::type>;

enum class launch { async = 1, deferred = 2 };

constexpr launch operator|(launch a, launch b) {
  return a == b ? a : launch::async;
}

template <class... Parts>
auto async(launch policy, Parts&&... parts) {
  auto call = bound(std::forward<Parts>(parts)...);
  using T = decltype(call());
  if (policy == launch::deferred) return future<T>(real::deferred(std::move(call)));
  real::PackagedTask<T()> task(std::move(call));
  real::Future<T> result = task.get_future();
  return future<T>(std::move(result), std::make_shared<jthread>(std::move(task)));
}

template <class F, class... Arguments>
  requires(!std::is_same_v<std::decay_t<F>, launch>)
auto async(F&& function, Arguments&&... arguments) {
  return stand_ins::async(launch::async, std::forward<F>(function),
                          std::forward<Arguments>(arguments)...);
}

}  // namespace explore::stand_ins
