// The waiting that a pool's queue is built on: receiving with a deadline, and the order of waking.
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>

#include <gtest/gtest.h>
#include <workerpool/channel.hpp>
#include <workerpool/detail/scaling/lifo_condition.hpp>

#include "support/background.hpp"

namespace {

using namespace std::chrono_literals;
using workerpool::no_deadline;
using workerpool::no_wait;

class ReceiveUntil : public testing::Test {
 protected:
  std::optional<int> receive(workerpool::Deadline deadline = no_wait) {
    const support::WaitingFor waiting("receive_until to return");
    return channel.receive_until(deadline, [this] { return give_up.load(); });
  }

  std::atomic<bool> give_up = false;
  workerpool::Channel<int> channel{2};
};

TEST_F(ReceiveUntil, WaitsUntilTheDeadline) {
  const auto deadline = workerpool::Clock::now() + 5ms;
  EXPECT_FALSE(receive(deadline));
  EXPECT_TRUE(workerpool::Clock::now() >= deadline);
}

TEST_F(ReceiveUntil, AReceiverThatGivesUpTakesNothing) {
  channel.send(1);
  give_up = true;
  EXPECT_FALSE(receive());
  EXPECT_FALSE(receive(no_deadline));
  EXPECT_EQ(channel.size(), 1U);
}

TEST_F(ReceiveUntil, AReceiverThatIsWokenAndGivesUpPassesTheValueOn) {
  const support::Background first("the first receiver", [&] { EXPECT_EQ(channel.receive(), 1); });
  EXPECT_TRUE(first.blocks());
  const support::Background last("the last receiver", [&] { EXPECT_FALSE(receive(no_deadline)); });
  EXPECT_TRUE(last.blocks());
  give_up = true;
  channel.send(1);
}

TEST_F(ReceiveUntil, TheReceiverThatBeganToWaitLastIsServedFirst) {
  const support::Background first("the first receiver",
                                  [&] { EXPECT_EQ(receive(no_deadline), 2); });
  EXPECT_TRUE(first.blocks());
  const support::Background last("the last receiver", [&] { EXPECT_EQ(receive(no_deadline), 1); });
  EXPECT_TRUE(last.blocks());
  channel.send(1);
  EXPECT_TRUE(first.blocks());
  channel.send(2);
}

TEST_F(ReceiveUntil, AReceiverThatTimesOutLeavesTheOthersInLine) {
  // The timeout grows until it is long enough for both receivers to be waiting at once.
  bool both_waited = false;
  for (auto timeout = 10ms; !both_waited; timeout *= 2) {
    const auto deadline = workerpool::Clock::now() + timeout;
    support::Background first("the first receiver", [&] { EXPECT_FALSE(receive(deadline)); });
    support::settle();
    const support::Background last("the last receiver",
                                   [&] { EXPECT_EQ(receive(no_deadline), 1); });
    both_waited = last.blocks() && workerpool::Clock::now() < deadline;
    first.join();
    channel.send(1);
  }
}

class LastInFirstOut : public testing::Test {
 protected:
  std::cv_status wait_until(workerpool::Deadline deadline) {
    std::unique_lock lock(mutex_);
    return condition_.wait_until(lock, deadline);
  }

  support::Background waiter() {
    return {"a wait", [this] { EXPECT_EQ(wait_until(no_deadline), std::cv_status::no_timeout); }};
  }

  void notify_one() {
    const std::lock_guard lock(mutex_);
    condition_.notify_one();
  }

  void notify_all() {
    const std::lock_guard lock(mutex_);
    condition_.notify_all();
  }

 private:
  counted::mutex mutex_;  // What LifoCondition means by std::mutex: see support/stand_ins.hpp.
  workerpool::detail::LifoCondition condition_;
};

TEST_F(LastInFirstOut, NotifyOneWakesOnlyTheNewestWaiterAndNotifyAllTheRest) {
  const support::Background first = waiter();
  const support::Background second = waiter();
  support::settle();
  const support::Background last = waiter();
  EXPECT_TRUE(last.blocks());
  notify_one();
  EXPECT_FALSE(last.blocks());
  EXPECT_TRUE(first.blocks() && second.blocks());
  notify_all();
}

TEST_F(LastInFirstOut, ANotifyWithNoWaiterIsNotKept) {
  notify_one();
  EXPECT_EQ(wait_until(no_wait), std::cv_status::timeout);
}

TEST_F(LastInFirstOut, AWaiterThatHasTimedOutTakesNoNotify) {
  const support::Background first = waiter();
  EXPECT_TRUE(first.blocks());
  EXPECT_EQ(wait_until(workerpool::Clock::now() + 1ms), std::cv_status::timeout);
  notify_one();
}

}  // namespace
