#pragma once

#include "../primitives.hpp"
#include "clocks.hpp"
#include "locks.hpp"
#include "mutex.hpp"
#include "names.hpp"
#include "stop_token.hpp"

namespace explore::stand_ins {

class condition_variable : engine::Tracked {
 public:
  condition_variable() = default;
  condition_variable(const condition_variable&) = delete;
  condition_variable& operator=(const condition_variable&) = delete;

  void notify_one(At = here()) { notify(/*all=*/false); }
  void notify_all(At = here()) { notify(/*all=*/true); }

  void wait(unique_lock<mutex>& lock, At = here()) { sleep(lock, engine::never); }
  void wait(unique_lock<mutex>& lock, auto ready, At = here()) {
    sleep_until(lock, engine::never, ready);
  }

  std::cv_status wait_until(unique_lock<mutex>& lock, auto time, At = here()) {
    return sleep(lock, due_at(time));
  }
  bool wait_until(unique_lock<mutex>& lock, auto time, auto ready, At = here()) {
    return sleep_until(lock, due_at(time), ready);
  }

  std::cv_status wait_for(unique_lock<mutex>& lock, auto timeout, At = here()) {
    return sleep(lock, due_at(timeout));
  }
  bool wait_for(unique_lock<mutex>& lock, auto timeout, auto ready, At = here()) {
    return sleep_until(lock, due_at(timeout), ready);
  }

 protected:
  // As in the real libraries, a thread that is notified, but runs late, hears that it timed out.
  std::cv_status sleep(auto& lock, engine::Time deadline, const stop_token& stop = {}) {
    if constexpr (requires { lock.owns_lock(); }) {
      if (!lock.owns_lock()) engine::fail("waits on a condition variable without holding the lock");
    }
    engine::step();
    check_alive("condition variable");
    if (stop.is_stopped()) return std::cv_status::timeout;
    engine::begin_wait(address());
    lock.unlock();
    engine::finish_wait(deadline);
    lock.lock();
    const bool late = deadline != engine::never && engine::now() >= deadline;
    return late ? std::cv_status::timeout : std::cv_status::no_timeout;
  }

  bool sleep_until(auto& lock, engine::Time deadline, auto& ready, const stop_token& stop = {}) {
    const stop_callback wake(stop, [this] { notify(/*all=*/true); });
    while (!ready()) {
      if (sleep(lock, deadline, stop) == std::cv_status::timeout) return ready();
    }
    return true;
  }

 private:
  const Tracked* address() const { return this; }

  void notify(bool all) {
    engine::step();
    check_alive("condition variable");
    engine::notify(address(), all);
  }
};

class condition_variable_any : condition_variable {
 public:
  using condition_variable::notify_all;
  using condition_variable::notify_one;

  void wait(auto& lock, At = here()) { sleep(lock, engine::never); }
  void wait(auto& lock, auto ready, At = here()) { sleep_until(lock, engine::never, ready); }
  bool wait(auto& lock, const stop_token& stop, auto ready, At = here()) {
    return sleep_until(lock, engine::never, ready, stop);
  }

  std::cv_status wait_until(auto& lock, auto time, At = here()) {
    return sleep(lock, due_at(time));
  }
  bool wait_until(auto& lock, auto time, auto ready, At = here()) {
    return sleep_until(lock, due_at(time), ready);
  }
  bool wait_until(auto& lock, const stop_token& stop, auto time, auto ready, At = here()) {
    return sleep_until(lock, due_at(time), ready, stop);
  }

  std::cv_status wait_for(auto& lock, auto timeout, At = here()) {
    return sleep(lock, due_at(timeout));
  }
  bool wait_for(auto& lock, auto timeout, auto ready, At = here()) {
    return sleep_until(lock, due_at(timeout), ready);
  }
  bool wait_for(auto& lock, const stop_token& stop, auto timeout, auto ready, At = here()) {
    return sleep_until(lock, due_at(timeout), ready, stop);
  }
};

}  // namespace explore::stand_ins
