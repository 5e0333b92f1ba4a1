#pragma once

#include <cstddef>
#include <random>
#include <string>

#include <gtest/gtest.h>

#include "background.hpp"

namespace support {

// For each of 100 seeds: makes a Run(workers, capacity), has one to three threads call its
// `make_a_call(random)` at once, then calls its `check_the_books()`. The seed fixes each thread's
// calls, though not how they interleave.
template <class Run>
void try_random_calls() {
  for (std::size_t seed = 1; seed <= 100 && !testing::Test::HasFailure(); ++seed) {
    const std::string name = "the random calls of seed " + std::to_string(seed);
    Run run(1 + seed % 4, 1 + seed % 5);
    race(name, 1 + seed % 3, [&](std::size_t caller) {
      std::seed_seq seeds{seed, caller};
      std::minstd_rand random(seeds);
      for (int call = 0; call < 40; ++call) run.make_a_call(random);
    });
    run.check_the_books();
    EXPECT_FALSE(testing::Test::HasFailure()) << "in " << name;
  }
}

}  // namespace support
