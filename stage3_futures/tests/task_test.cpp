#include <functional>
#include <future>
#include <memory>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include <gtest/gtest.h>
#include <workerpool/pool.hpp>

#include "support/pool_helpers.hpp"

// That a moved-from Task is empty, and a refused one is not, is what these tests are about.
// NOLINTBEGIN(bugprone-use-after-move)
namespace {

using namespace std::chrono_literals;
using workerpool::Status;
using workerpool::Task;

static_assert(!std::is_copy_constructible_v<Task> && !std::is_copy_assignable_v<Task>);
static_assert(std::is_nothrow_move_constructible_v<Task>);
static_assert(std::is_nothrow_move_assignable_v<Task>);
static_assert(!std::is_constructible_v<Task, int> && !std::is_constructible_v<Task, void (*)(int)>);

TEST(Task, HoldsAMoveOnlyCallable) {
  int seen = 0;
  const Task task = [&seen, owned = std::make_unique<int>(7)] { seen = *owned; };
  task();
  EXPECT_EQ(seen, 7);
}

TEST(Task, HoldsAPackagedTask) {
  std::packaged_task<int()> packaged([] { return 7; });
  std::future<int> future = packaged.get_future();
  const Task task = std::move(packaged);
  task();
  ASSERT_EQ(future.wait_for(0s), std::future_status::ready);
  EXPECT_EQ(future.get(), 7);
}

TEST(Task, KeepsItsCallablesStateAndIgnoresWhatItReturns) {
  int seen = 0;
  const Task task = [&seen, calls = 0]() mutable { return seen = ++calls; };
  task();
  task();
  EXPECT_EQ(seen, 2);
}

TEST(Task, CopiesACallableThatIsNotMovedIn) {
  const auto token = std::make_shared<int>();
  auto callable = [copy = token] {};
  const Task task = callable;
  EXPECT_EQ(token.use_count(), 3);
}

TEST(Task, DoesNotCopyACallableThatIsMovedIn) {
  const auto token = std::make_shared<int>();
  auto callable = [copy = token] {};
  const Task task = std::move(callable);
  EXPECT_EQ(token.use_count(), 2);
}

TEST(Task, IsEmptyIfMadeFromNothing) {
  void (*const null_function)() = nullptr;
  EXPECT_FALSE(Task());
  EXPECT_FALSE(Task(nullptr));
  EXPECT_FALSE(Task(null_function));
  EXPECT_FALSE(Task(std::function<void()>()));
  EXPECT_TRUE(Task() == nullptr);
  EXPECT_TRUE(Task([] {}) != nullptr);
}

TEST(Task, IsNotEmptyIfMadeFromAFunctionThatIsMovedIn) {
  EXPECT_TRUE(Task(std::function<void()>([] {})));
}

TEST(Task, IsEmptyOnceSetToNull) {
  Task task = [] {};
  task = nullptr;
  EXPECT_FALSE(task);
}

TEST(Task, ThrowsIfCalledWhenEmpty) {
  EXPECT_THROW(Task()(), std::bad_function_call);
}

TEST(Task, LetsItsCallablesExceptionThrough) {
  const Task task = [] { throw std::domain_error("from the callable"); };
  EXPECT_THROW(task(), std::domain_error);
}

TEST(Task, IsEmptyOnceMovedFrom) {
  int runs = 0;
  Task first = [&runs] { ++runs; };
  Task second = std::move(first);
  Task third;
  third = std::move(second);
  EXPECT_FALSE(first);
  EXPECT_FALSE(second);
  third();
  EXPECT_EQ(runs, 1);
}

TEST(Task, DestroysItsCallableWhenReplacedOrDestroyed) {
  const auto token = std::make_shared<int>();
  {
    Task task = [token] {};
    task = [token] {};
    EXPECT_EQ(token.use_count(), 2);
    task = nullptr;
    EXPECT_EQ(token.use_count(), 1);
    task = [token] {};
  }
  EXPECT_EQ(token.use_count(), 1);
}

TEST(Task, CanBeReplacedByATaskThatItOwns) {
  int runs = 0;
  auto owned = std::make_unique<Task>([&runs] { ++runs; });
  Task& inner = *owned;
  Task outer = [owned = std::move(owned)] {};
  outer = std::move(inner);
  outer();
  EXPECT_EQ(runs, 1);
}

TEST(Task, TargetFindsOnlyTheTypeThatItHolds) {
  struct Held {
    void operator()() const {}
    int id;
  };
  struct Other : Held {};
  Task task = Held{7};
  ASSERT_NE(task.target<Held>(), nullptr);
  EXPECT_EQ(task.target<Held>()->id, 7);
  EXPECT_EQ(task.target<Other>(), nullptr);
  EXPECT_EQ(Task().target<Held>(), nullptr);
}

TEST(Task, TargetPointsToTheCallableItselfAndNotToACopy) {
  struct Counts {
    void operator()() { ++calls; }
    int calls = 0;
  };
  Task task = Counts();
  const Counts* held = task.target<Counts>();
  ASSERT_NE(held, nullptr);
  task();
  EXPECT_EQ(held->calls, 1);
}

TEST(Promise08_MoveOnlyTasks, ARefusedTaskCanBeOfferedAgain) {
  int seen = 0;
  Task task = [&seen, owned = std::make_unique<int>(7)] { seen += *owned; };
  support::BusyPool busy(1, 1);
  busy.enqueue(1);
  EXPECT_EQ(busy.pool.try_submit(std::move(task)), Status::full);
  EXPECT_EQ(busy.pool.try_submit_for(std::move(task), 1ms), Status::full);
  busy.finish();
  EXPECT_EQ(busy.pool.try_submit(std::move(task)), Status::closed);

  Pool other(1, 1);
  EXPECT_EQ(other.try_submit(std::move(task)), Status::ok);
  EXPECT_FALSE(task);
  support::close(other);
  EXPECT_EQ(seen, 7);
}

}  // namespace
// NOLINTEND(bugprone-use-after-move)
