#include <gtest/gtest.h>

#include "random_mix.hpp"
#include "support/random_calls.hpp"

// The soak program runs the same mix for as long as you like.
TEST(Promise21_RandomMix, TheBooksBalanceWhateverIsCalled) {
  support::try_random_calls<RandomMix>();
}
