// What the pool asks of its queue, beyond what the pool's own promises show.
#include <atomic>
#include <chrono>
#include <optional>
#include <vector>

#include <gtest/gtest.h>
#include <workerpool/pool.hpp>

#include "scaling_helpers.hpp"
#include "support/background.hpp"

namespace {

using namespace std::chrono_literals;
using workerpool::no_deadline;
using workerpool::no_wait;
using workerpool::Status;
using workerpool::Task;

struct Numbered {
  void operator()() const {}
  int number;
};

int number_of(Task& task) {
  return task.target<Numbered>()->number;
}

class TaskQueue : public testing::Test {
 protected:
  Status send(int number) {
    Task task = Numbered{number};
    return queue.send_until(task, no_wait);
  }

  Status send_past_capacity(int number) {
    Task task = Numbered{number};
    return queue.send_past_capacity(task);
  }

  std::optional<int> receive(workerpool::Deadline deadline = no_wait) {
    const support::WaitingFor waiting("receive_until to return");
    std::optional<Task> task = queue.receive_until(deadline, [this] { return give_up.load(); });
    return task ? std::optional(number_of(*task)) : std::nullopt;
  }

  std::atomic<bool> give_up = false;
  QueueUnderTest queue{2};
};

TEST_F(TaskQueue, ReceiveWaitsUntilTheDeadline) {
  const auto deadline = workerpool::Clock::now() + 5ms;
  EXPECT_FALSE(receive(deadline));
  EXPECT_TRUE(workerpool::Clock::now() >= deadline);
}

TEST_F(TaskQueue, AReceiverThatGivesUpTakesNothing) {
  send(1);
  give_up = true;
  EXPECT_FALSE(receive());
  EXPECT_FALSE(receive(no_deadline));
  EXPECT_EQ(queue.size(), 1U);
}

TEST_F(TaskQueue, WakeReceiversMakesEveryOneAskWhetherToGiveUp) {
  const auto wait = [this] { EXPECT_FALSE(receive(no_deadline)); };
  const support::Background first("the first receiver", wait);
  const support::Background second("the second receiver", wait);
  queue.wake_receivers();
  EXPECT_TRUE(first.blocks() && second.blocks());
  give_up = true;
  queue.wake_receivers();
}

TEST_F(TaskQueue, TheReceiverThatBeganToWaitLastIsServedFirst) {
  const support::Background first("the first receiver", [&] { EXPECT_EQ(receive(no_deadline), 2); });
  EXPECT_TRUE(first.blocks());
  const support::Background last("the last receiver", [&] { EXPECT_EQ(receive(no_deadline), 1); });
  EXPECT_TRUE(last.blocks());
  send(1);
  EXPECT_TRUE(first.blocks());
  send(2);
}

TEST_F(TaskQueue, AReceiverThatTimesOutLeavesTheOthersInLine) {
  // The timeout grows until it is long enough for both receivers to be waiting at once.
  bool both_waited = false;
  for (auto timeout = 10ms; !both_waited; timeout *= 2) {
    const auto deadline = workerpool::Clock::now() + timeout;
    support::Background first("the first receiver", [&] { EXPECT_FALSE(receive(deadline)); });
    support::settle();
    const support::Background last("the last receiver", [&] { EXPECT_EQ(receive(no_deadline), 1); });
    both_waited = last.blocks() && workerpool::Clock::now() < deadline;
    first.join();
    send(1);
  }
}

TEST_F(TaskQueue, CloseIfEmptyClosesOnlyAnEmptyQueueUntilItIsReopened) {
  send(1);
  EXPECT_FALSE(queue.close_if_empty());
  EXPECT_EQ(send(2), Status::ok);
  EXPECT_EQ(receive(), 1);
  EXPECT_EQ(receive(), 2);

  EXPECT_TRUE(queue.close_if_empty());
  EXPECT_TRUE(queue.close_if_empty());
  EXPECT_EQ(send(3), Status::closed);
  EXPECT_EQ(send_past_capacity(3), Status::closed);

  queue.reopen();
  EXPECT_EQ(send(4), Status::ok);
  EXPECT_EQ(receive(), 4);
  EXPECT_EQ(queue.total_sent(), 3U);
}

TEST_F(TaskQueue, OnlyTheExcessIsDroppedAndItStillCountsAsSent) {
  for (int number = 1; number <= 6; ++number) EXPECT_EQ(send_past_capacity(number), Status::ok);
  EXPECT_EQ(queue.drop_excess_if([](Task& task) { return number_of(task) % 2 == 1; }), 2U);
  EXPECT_EQ(queue.size(), 4U);
  EXPECT_EQ(queue.total_sent(), 6U);

  queue.close();
  std::vector<int> left;
  for (Task& task : queue.take_all()) left.push_back(number_of(task));
  EXPECT_EQ(left, (std::vector{1, 2, 4, 6}));
  EXPECT_EQ(queue.size(), 0U);
}

}  // namespace
