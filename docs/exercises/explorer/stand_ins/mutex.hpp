#pragma once

#include <functional>
#include <utility>

#include "../primitives.hpp"
#include "clocks.hpp"
#include "names.hpp"

namespace explore::stand_ins {

template <engine::Hold How>
class BasicMutex : protected engine::Tracked {
 public:
  BasicMutex() = default;
  BasicMutex(const BasicMutex&) = delete;
  BasicMutex& operator=(const BasicMutex&) = delete;

  void lock(At = here()) { take(engine::never); }
  bool try_lock(At = here()) { return take(engine::at_once); }
  void unlock(At = here()) { engine::unlock(*this, How); }

 protected:
  bool take(engine::Time deadline, engine::Hold hold = How) {
    return engine::lock(*this, hold, deadline);
  }
};

template <class Base>
struct Timed : Base {
  bool try_lock_for(auto timeout, At = here()) { return this->take(due_at(timeout)); }
  bool try_lock_until(auto time, At = here()) { return this->take(due_at(time)); }
};

struct mutex : BasicMutex<engine::Hold::alone> {};
struct recursive_mutex : BasicMutex<engine::Hold::recursively> {};
struct timed_mutex : Timed<BasicMutex<engine::Hold::alone>> {};
struct recursive_timed_mutex : Timed<BasicMutex<engine::Hold::recursively>> {};

struct shared_mutex : BasicMutex<engine::Hold::alone> {
  void lock_shared(At = here()) { take(engine::never, engine::Hold::shared); }
  bool try_lock_shared(At = here()) { return take(engine::at_once, engine::Hold::shared); }
  void unlock_shared(At = here()) { engine::unlock(*this, engine::Hold::shared); }
};

struct shared_timed_mutex : Timed<shared_mutex> {
  bool try_lock_shared_for(auto timeout, At = here()) {
    return take(due_at(timeout), engine::Hold::shared);
  }
  bool try_lock_shared_until(auto time, At = here()) {
    return take(due_at(time), engine::Hold::shared);
  }
};

struct once_flag {
  enum class State { not_called, running, done };
  real::Atomic<State> state = State::not_called;
};

// The flag, with the caller's line: a default argument cannot follow call_once's own arguments.
struct OnceFlagAt {
  OnceFlagAt(once_flag& flag, At = here()) : state(flag.state) {}
  real::Atomic<once_flag::State>& state;
};

template <class F, class... Arguments>
void call_once(OnceFlagAt flag, F&& function, Arguments&&... arguments) {
  using State = once_flag::State;
  engine::await("for a call_once to end", [&] { return flag.state != State::running; });
  if (flag.state == State::done) return;
  flag.state = State::running;
  try {
    std::invoke(std::forward<F>(function), std::forward<Arguments>(arguments)...);
  } catch (...) {
    flag.state = State::not_called;
    throw;
  }
  flag.state = State::done;
}

}  // namespace explore::stand_ins
