// A pool made by a program and used by a shared library that was built with -fvisibility=hidden.
#include <gtest/gtest.h>
#include <workerpool/pool.hpp>

#include "hidden_library.hpp"
#include "support/background.hpp"
#include "support/pool_helpers.hpp"

TEST(Promise15_SharedLibrary, ItsTaskRunsAndCountsOnce) {
  Pool pool(1, 1);
  workerpool::Future<int> future = async_in_library(pool);
  support::close(pool);
  ASSERT_TRUE(future.ready());
  EXPECT_EQ(future.get(), 7);
  EXPECT_EQ(pool.metrics().completed, 1U);
}

TEST(Promise15_SharedLibrary, WhatItThrowsIsCaughtByType) {
  Pool pool(1, 1);
  support::close(pool);
  EXPECT_THROW(async_in_library(pool), workerpool::PoolClosed);
}

TEST(Promise15_SharedLibrary, CloseNowMakesItsFutureReady) {
  support::BusyPool busy(1, 1);
  const workerpool::Future<int> future = async_in_library(busy.pool);
  const support::Background closer("close_now", [&] { busy.pool.close_now(); });
  EXPECT_TRUE(closer.blocks());
  EXPECT_TRUE(future.ready());
  busy.gate.open();
}
