#include <cstdint>

#include <gtest/gtest.h>

#include "random_mix.hpp"
#include "support/pool_helpers.hpp"

// The soak program runs the same mix for as long as you like.
TEST(Promise21_RandomMix, TheBooksBalanceWhateverIsCalled) {
  for (std::uint64_t seed = 1; seed <= 60 && !HasFailure(); ++seed) RandomMix<Pool>::run(seed);
}
