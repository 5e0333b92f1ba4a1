#pragma once

#include <poll.h>
#include <pthread.h>

#include <atomic>
#include <csignal>
#include <cstddef>
#include <initializer_list>

#include <gtest/gtest.h>

#include "support/background.hpp"

namespace support {

// Plays a slow scheduler: while this lives, the blocked calls can be notified but cannot react.
// Their threads are kept in a signal handler.
class SlowToWake {
 public:
  SlowToWake(std::initializer_list<Background*> calls) {
    holding_ = true;
    std::signal(SIGUSR1, hold);
    for (Background* call : calls) {
      EXPECT_TRUE(call->blocks());
      pthread_kill(call->native_handle(), SIGUSR1);
    }
    eventually("the blocked calls to be held", [&] { return held_ == calls.size(); });
  }

  ~SlowToWake() {
    holding_ = false;
    eventually("the blocked calls to be let go", [] { return held_ == 0; });
  }

 private:
  static void hold(int /*signal*/) {
    ++held_;
    while (holding_) poll(nullptr, 0, 1);
    --held_;
  }

  static inline std::atomic<bool> holding_ = false;
  static inline std::atomic<std::size_t> held_ = 0;
};

}  // namespace support
