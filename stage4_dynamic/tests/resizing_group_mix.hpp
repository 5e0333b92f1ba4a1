#pragma once

#include <cstddef>

#include <gtest/gtest.h>
#include <workerpool/pool.hpp>

#include "support/group_mix.hpp"
#include "support/random_calls.hpp"

// The mix of groups, on a pool that changes size meanwhile and whose metrics must add up.
class ResizingGroupMix : public support::GroupMix {
 public:
  using GroupMix::GroupMix;

  void make_calls(support::Dice dice, std::size_t count) {
    for (int quarter = 0; quarter < 4; ++quarter) {
      pool().resize(dice.below(2), 1 + dice.below(6));
      GroupMix::make_calls(support::Dice(dice.next()), count / 4);
    }
  }

  void check_the_books() {
    GroupMix::check_the_books();
    const workerpool::Metrics metrics = pool().metrics();
    EXPECT_EQ(metrics.failed, tasks_that_threw());
    EXPECT_EQ(metrics.accepted, metrics.completed + metrics.failed + metrics.cancelled);
  }
};
