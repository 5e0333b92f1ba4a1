#pragma once

#include <functional>
#include <list>
#include <memory>
#include <utility>

#include "../primitives.hpp"
#include "names.hpp"

namespace explore::stand_ins {

// What a source shares with its tokens. `guard` is never held across a step: it is there only to
// show ThreadSanitizer that `callbacks` is safe.
struct StopState {
  real::Atomic<bool> stopped = false;
  real::Atomic<const void*> running = nullptr;  // The callback that is being called.
  real::Atomic<int> stopper = -1;               // The thread that calls it.
  real::Mutex guard;
  std::list<engine::Body*> callbacks;

  engine::Body* take_callback() {
    const real::ScopedLock<real::Mutex> lock(guard);
    if (callbacks.empty()) return nullptr;
    engine::Body* const last = callbacks.back();
    callbacks.pop_back();
    return last;
  }
};

class stop_token {
 public:
  bool stop_possible() const { return state_ != nullptr; }
  bool operator==(const stop_token&) const = default;

  bool stop_requested(At = here()) const {
    engine::step();
    engine::note(is_stopped() ? "sees that a stop is requested" : "sees no request to stop");
    return is_stopped();
  }

 private:
  friend class condition_variable;
  friend class stop_source;
  template <class F>
  friend class stop_callback;

  bool is_stopped() const { return state_ && state_->stopped; }

  std::shared_ptr<StopState> state_;
};

class stop_source : engine::Tracked {
 public:
  stop_source() { token_.state_ = std::make_shared<StopState>(); }

  stop_token get_token() const { return token_; }
  bool stop_possible() const { return token_.stop_possible(); }
  bool stop_requested(At = here()) const { return token_.stop_requested(); }

  bool request_stop(At = here()) {
    engine::step();
    check_alive("std::stop_source");
    const std::shared_ptr<StopState> state = token_.state_;
    if (!state || state->stopped.exchange(true)) return false;
    engine::note("requests a stop");
    state->stopper = engine::my_number();
    while (engine::Body* const callback = state->take_callback()) {
      state->running = callback;
      callback->run();
      state->running = nullptr;
    }
    engine::step();
    return true;
  }

 private:
  stop_token token_;
};

template <class F>
class stop_callback : engine::Body {
 public:
  stop_callback(const stop_token& token, F function)
      : state_(token.state_), function_(std::move(function)) {
    if (token.is_stopped()) {
      function_();
    } else if (state_) {
      const real::ScopedLock<real::Mutex> lock(state_->guard);
      state_->callbacks.push_back(this);
    }
  }

  stop_callback(const stop_callback&) = delete;
  stop_callback& operator=(const stop_callback&) = delete;

  ~stop_callback() override {
    if (!state_) return;
    const auto has_ended = [this] { return state_->running != static_cast<Body*>(this); };
    if (!has_ended() && state_->stopper != engine::my_number()) {
      engine::await("for a stop callback to end", has_ended);
    }
    const real::ScopedLock<real::Mutex> lock(state_->guard);
    state_->callbacks.remove(this);
  }

 private:
  void run() override { function_(); }

  const std::shared_ptr<StopState> state_;
  F function_;
};

}  // namespace explore::stand_ins
