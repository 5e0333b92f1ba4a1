#pragma once

#include <initializer_list>

#include <gtest/gtest.h>

#include "support/background.hpp"
#include "support/tally.hpp"

namespace support {

// Plays a slow scheduler: while this lives, the blocked calls can be notified but cannot react.
class SlowToWake {
 public:
  SlowToWake(std::initializer_list<Background*> calls) {
    for (const Background* call : calls) EXPECT_TRUE(call->blocks());
    Sleeper::hold();
  }

  ~SlowToWake() { Sleeper::let_go(); }
};

}  // namespace support
