// The example parallel_reduce, which is also an exercise.
#include <cstddef>
#include <functional>
#include <limits>
#include <stdexcept>
#include <string>

#include <gtest/gtest.h>
#include <workerpool/pool.hpp>

#include "../examples/parallel_reduce.hpp"
#include "support/background.hpp"
#include "support/gate.hpp"

namespace {

using example::parallel_reduce;
using workerpool::Pool;

std::size_t index_itself(std::size_t i) {
  return i;
}

std::size_t sum_of_indices(Pool& pool, std::size_t first, std::size_t last) {
  return parallel_reduce(pool, first, last, std::size_t{0}, index_itself, std::plus());
}

TEST(ParallelReduce, AnEmptyOrReversedRangeGivesTheIdentity) {
  Pool pool(2);
  EXPECT_EQ(parallel_reduce(pool, 5, 5, std::size_t{1}, index_itself, std::multiplies()), 1U);
  EXPECT_EQ(parallel_reduce(pool, 5, 2, std::size_t{1}, index_itself, std::multiplies()), 1U);
}

TEST(ParallelReduce, EveryValueCountsOnce) {
  Pool pool(3);
  EXPECT_EQ(sum_of_indices(pool, 7, 8), 7U);
  EXPECT_EQ(sum_of_indices(pool, 7, 10), 24U);
  EXPECT_EQ(sum_of_indices(pool, 1, 10'001), 50'005'000U);
  EXPECT_EQ(parallel_reduce(pool, 1, 6, std::size_t{1}, index_itself, std::multiplies()), 120U);
}

TEST(ParallelReduce, TheHighestIndicesDoNotOverflow) {
  constexpr std::size_t highest = std::numeric_limits<std::size_t>::max();
  Pool pool(2);
  const auto distance = [](std::size_t i) { return highest - i; };
  EXPECT_EQ(parallel_reduce(pool, highest - 4, highest, std::size_t{0}, distance, std::plus()),
            10U);
}

TEST(ParallelReduce, FourLongValuesOverlapAndKeepTheirOrder) {
  support::Gate gates[4];
  Pool pool(4);
  const auto letter = [&](std::size_t i) {
    gates[i].pass();
    return std::string(1, "abcd"[i]);
  };
  const support::Background caller("parallel_reduce", [&] {
    EXPECT_EQ(parallel_reduce(pool, 0, 4, std::string(), letter, std::plus()), "abcd");
  });
  for (support::Gate& gate : gates) gate.wait_for_arrivals(1);
  for (const int i : {3, 1, 2, 0}) {
    EXPECT_TRUE(caller.blocks());
    gates[i].open();
  }
}

TEST(ParallelReduce, NoWorkerIsNeeded) {
  Pool pool(2);
  pool.close();
  EXPECT_EQ(sum_of_indices(pool, 1, 101), 5050U);
}

TEST(ParallelReduce, AnExceptionReachesTheCaller) {
  Pool pool(3);
  const auto all_but_70 = [](std::size_t i) { return i == 70 ? throw std::range_error("70") : 1; };
  EXPECT_THROW(parallel_reduce(pool, 0, 100, 0, all_but_70, std::plus()), std::range_error);
}

}  // namespace
