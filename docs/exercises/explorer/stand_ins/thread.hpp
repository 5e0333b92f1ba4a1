#pragma once

#include <compare>
#include <cstddef>
#include <functional>
#include <ostream>
#include <system_error>
#include <type_traits>
#include <utility>

#include "../primitives.hpp"
#include "clocks.hpp"
#include "names.hpp"
#include "stop_token.hpp"

namespace explore::stand_ins {

// A function with its own copy of each argument, to be called once.
template <class... Parts>
auto bound(Parts&&... parts) {
  return [... kept = std::forward<Parts>(parts)]() mutable -> decltype(auto) {
    return std::invoke(std::move(kept)...);
  };
}

class thread {
 public:
  struct id {
    int number = -1;
    auto operator<=>(const id&) const = default;
    friend std::ostream& operator<<(std::ostream& out, id which) { return out << which.number; }
  };

  thread() = default;
  thread(thread&& other) noexcept { swap(other); }

  template <class F, class... Arguments>
    requires(!std::is_base_of_v<thread, std::remove_cvref_t<F>>)
  explicit thread(F&& function, Arguments&&... arguments)
      : id_{engine::start(engine::body_of(
            bound(std::forward<F>(function), std::forward<Arguments>(arguments)...)))} {}

  thread& operator=(thread&& other) noexcept {
    if (joinable()) engine::fail("assigns to a std::thread that has not been joined");
    swap(other);
    return *this;
  }

  ~thread() {
    if (joinable()) engine::fail("destroys a std::thread that has not been joined");
  }

  void join(At = here()) {
    check_joinable();
    engine::join(id_.number);
    id_ = {};
  }

  void detach() {
    check_joinable();
    id_ = {};
  }

  bool joinable() const { return id_ != id(); }
  id get_id() const { return id_; }
  void swap(thread& other) noexcept { std::swap(id_, other.id_); }
  static unsigned hardware_concurrency() { return 2; }

 private:
  void check_joinable() const {
    if (joinable()) return;
    throw std::system_error(std::make_error_code(std::errc::invalid_argument),
                            "this std::thread was joined already, or never started");
  }

  id id_;
};

class jthread : thread {
 public:
  using thread::detach;
  using thread::get_id;
  using thread::hardware_concurrency;
  using thread::id;
  using thread::join;
  using thread::joinable;

  jthread() = default;
  jthread(jthread&&) noexcept = default;

  template <class F, class... Arguments>
    requires(!std::is_same_v<jthread, std::remove_cvref_t<F>>)
  explicit jthread(F&& function, Arguments&&... arguments) {
    if constexpr (std::is_invocable_v<std::decay_t<F>, stop_token, std::decay_t<Arguments>...>) {
      begin(std::forward<F>(function), get_stop_token(), std::forward<Arguments>(arguments)...);
    } else {
      begin(std::forward<F>(function), std::forward<Arguments>(arguments)...);
    }
  }

  jthread& operator=(jthread&& other) noexcept {
    jthread replaced(std::move(other));
    swap(replaced);
    return *this;
  }

  ~jthread() {
    if (!joinable()) return;
    request_stop();
    engine::join(get_id().number);
    detach();
  }

  void swap(jthread& other) noexcept {
    thread::swap(other);
    std::swap(stop_, other.stop_);
  }

  stop_source get_stop_source() const { return stop_; }
  stop_token get_stop_token() const { return stop_.get_token(); }
  bool request_stop(At = here()) { return stop_.request_stop(); }

 private:
  template <class... Parts>
  void begin(Parts&&... parts) {
    thread started(std::forward<Parts>(parts)...);
    thread::swap(started);
  }

  stop_source stop_;
};

namespace this_thread {

inline thread::id get_id() {
  return {engine::my_number()};
}

inline void yield(At = here()) {
  engine::yield();
}

void sleep_until(auto time, At = here()) {
  engine::await("for time to pass", [] { return false; }, due_at(time));
}

void sleep_for(auto time, At = here()) {
  this_thread::sleep_until(time);
}

}  // namespace this_thread

}  // namespace explore::stand_ins

template <>
struct std::hash<std::thread::id> {
  std::size_t operator()(std::thread::id id) const { return static_cast<std::size_t>(id.number); }
};
