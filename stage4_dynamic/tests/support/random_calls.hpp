#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>

#include <gtest/gtest.h>

#include "ledger.hpp"
#include "racers.hpp"
#include "watchdog.hpp"

// Drives a stage's mix of random calls. A Mix owns one pool, and has:
//
//   Mix(dice, ledger)        picks the pool's sizes; every task that it offers goes in the ledger
//   make_calls(dice, count)  for several threads at once
//   check_the_books()        once they have all returned
namespace support {

// SplitMix64: cheap enough for every task to have its own, and neighbouring seeds are unrelated.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  std::size_t below(std::size_t limit) { return next() % limit; }
  bool one_in(std::size_t chances) { return below(chances) == 0; }
  std::chrono::microseconds moment() { return std::chrono::microseconds(below(50)); }

 private:
  std::uint64_t state_;
};

// Returns the number of tasks offered. What goes wrong is a GoogleTest failure. The seed fixes the
// pool and each thread's dice, though not how the threads interleave.
template <class Mix>
std::size_t try_seed(std::uint64_t seed) {
  const std::string name = "the random calls of seed " + std::to_string(seed);
  Dice dice(seed);
  Ledger ledger;
  Mix mix(dice, ledger);
  const std::uint64_t first_seed = dice.next();
  const std::size_t calls = 20 + dice.below(200);
  race(name, 1 + dice.below(4),
       [&](std::size_t thread) { mix.make_calls(Dice(first_seed + thread), calls); });
  const WaitingFor waiting("the books to be checked after " + name);
  mix.check_the_books();
  EXPECT_FALSE(testing::Test::HasFailure()) << "in " << name;
  return ledger.size();
}

template <class Mix>
void try_random_calls() {
  for (std::uint64_t seed = 1; seed <= 60 && !testing::Test::HasFailure(); ++seed) {
    try_seed<Mix>(seed);
  }
}

}  // namespace support
