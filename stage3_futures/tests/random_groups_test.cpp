#include <gtest/gtest.h>

#include "support/group_mix.hpp"
#include "support/random_calls.hpp"

TEST(Promise26_RandomGroups, EveryEndingAgreesWithWhatTheTasksDid) {
  support::try_random_calls<support::GroupMix>();
}
