// The arguments of async, and try_async.
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

#include <gtest/gtest.h>
#include <workerpool/pool.hpp>

#include "future_helpers.hpp"
#include "support/pool_helpers.hpp"

namespace {

using workerpool::Future;

struct Account {
  int deposit(int amount) { return balance += amount; }
  int balance = 0;
};

TEST(Promise15_Arguments, AreCopiedWhenAsyncIsCalled) {
  std::string text = "before";
  support::BusyPool busy(1, 1);
  Future<std::string> future = busy.pool.async(std::plus(), text, " the task");
  EXPECT_EQ(std::exchange(text, "after"), "before");
  busy.gate.open();
  EXPECT_EQ(await(future), "before the task");
}

TEST(Promise15_Arguments, MayBeMoveOnly) {
  Pool pool(1, 1);
  auto future =
      pool.async([](std::unique_ptr<int> owned) { return owned; }, std::make_unique<int>(7));
  EXPECT_EQ(*await(future), 7);
}

TEST(Promise15_Arguments, StdRefPassesTheCallersOwnObject) {
  int total = 1;
  Pool pool(1, 1);
  Future<void> future = pool.async([](int& sum, int more) { sum += more; }, std::ref(total), 6);
  await(future);
  EXPECT_EQ(total, 7);
}

TEST(Promise15_Arguments, AMemberPointerTakesItsObjectFirst) {
  Account account;
  Pool pool(1, 4);
  const support::WaitingFor waiting("get to return");
  EXPECT_EQ(pool.async(&Account::deposit, &account, 1).get(), 1);
  EXPECT_EQ(pool.async(&Account::deposit, std::ref(account), 2).get(), 3);
  EXPECT_EQ(pool.async(&Account::deposit, account, 4).get(), 7);
  EXPECT_EQ(pool.async(&Account::balance, &account).get(), 3) << "only a copy got the 4";
}

TEST(Promise15_Arguments, AreGoneOnceTheTaskHasRunOrBeenCancelled) {
  const auto token = std::make_shared<int>();
  const auto look = [](const std::shared_ptr<int>& /*token*/) {};
  support::BusyPool busy(1, 2);
  Future<void> runs = busy.pool.async(look, token);
  Future<void> cancelled = busy.pool.async(look, token);
  EXPECT_EQ(token.use_count(), 3);
  cancelled.cancel();
  EXPECT_EQ(token.use_count(), 2);
  busy.gate.open();
  await(runs);
  EXPECT_EQ(token.use_count(), 1);
}

TEST(Promise06_Async, RejectsANullMemberPointer) {
  int (Account::* const no_member)(int) = nullptr;
  Pool pool(1, 1);
  EXPECT_THROW(static_cast<void>(pool.async(no_member, Account(), 1)), std::invalid_argument);
}

TEST(Promise06_Async, AFunctorThatOnlyLooksEmptyRuns) {
  struct LooksEmpty {
    LooksEmpty(int* counter) : runs(counter) {}
    explicit operator bool() const { return false; }
    void operator()() const { ++*runs; }
    int* runs;
  };
  int runs = 0;
  Pool pool(1, 2);
  support::submit(pool, LooksEmpty(&runs));
  Future<void> future = pool.async(LooksEmpty(&runs));
  await(future);
  EXPECT_EQ(runs, 2);
}

TEST(Promise08_TryAsync, GivesAFutureOrElseKeepsNothing) {
  const auto runs = std::make_shared<int>(0);
  const auto add = [runs](int amount) { return *runs += amount; };
  support::BusyPool busy(1, 1);
  const support::WaitingFor waiting("try_async to return");
  Future<int> accepted = busy.pool.try_async(add, 7).value();
  const long owners = runs.use_count();
  EXPECT_FALSE(busy.pool.try_async(add, 100));
  EXPECT_EQ(runs.use_count(), owners);
  busy.finish();
  EXPECT_EQ(await(accepted), 7);
  EXPECT_EQ(*runs, 7);
}

TEST(Promise08_TryAsync, ThrowsIfThePoolIsClosedOrTheTaskEmpty) {
  Pool pool(1, 1);
  EXPECT_THROW(static_cast<void>(pool.try_async(std::function<int()>())), std::invalid_argument);
  support::close(pool);
  EXPECT_THROW(static_cast<void>(pool.try_async([] {})), workerpool::PoolClosed);
}

TEST(Promise10_TryAsync, FromATaskStopsAtTheCapacity) {
  Pool pool(1, 1);
  run_as_task(pool, [&pool] {
    std::optional<Future<int>> child = pool.try_async([] { return 7; });
    EXPECT_FALSE(pool.try_async([] {}));
    EXPECT_EQ(child.value().get(), 7);
  });
}

}  // namespace
