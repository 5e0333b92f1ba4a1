// What a channel does with values.
#include <algorithm>
#include <atomic>
#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include <gtest/gtest.h>
#include <workerpool/channel.hpp>

#include "channel_helpers.hpp"
#include "support/background.hpp"
#include "support/pool_helpers.hpp"
#include "support/racers.hpp"

using workerpool::Channel;

TEST(Channel, DeliversValuesInOrder) {
  Channel<int> channel(3);
  for (const int value : {7, 8, 9}) EXPECT_TRUE(support::send(channel, value));
  for (const int value : {7, 8, 9}) EXPECT_EQ(support::receive(channel), value);
}

TEST(Channel, CarriesMoveOnlyValues) {
  Channel<std::unique_ptr<int>> channel(2);
  support::send(channel, std::make_unique<int>(1));
  support::send(channel, std::make_unique<int>(2));
  channel.close();
  EXPECT_EQ(*support::receive(channel).value(), 1);
  EXPECT_EQ(**channel.begin(), 2);
}

TEST(Channel, SendBlocksAtExactlyTheCapacity) {
  for (const std::size_t capacity : {1U, 2U, 3U, 100U}) {
    Channel<int> channel(capacity);
    for (std::size_t i = 0; i < capacity; ++i) support::send(channel, 0);
    support::Background sender("one send too many", [&] { EXPECT_TRUE(channel.send(1)); });
    EXPECT_TRUE(sender.blocks()) << "capacity " << capacity;
    support::receive(channel);
    sender.join();
    EXPECT_EQ(support::close_and_drain(channel).size(), capacity);
  }
}

TEST(Channel, ReceiveBlocksUntilAValueIsSent) {
  Channel<int> channel(3);
  support::Background receiver("receive", [&] { EXPECT_EQ(channel.receive(), 42); });
  EXPECT_TRUE(receiver.blocks());
  support::send(channel, 42);
}

TEST(Channel, CloseRefusesNewValuesAndKeepsThoseSent) {
  Channel<int> channel(3);
  support::send(channel, 1);
  support::send(channel, 2);
  channel.close();
  EXPECT_FALSE(support::send(channel, 3));
  EXPECT_EQ(support::close_and_drain(channel), (std::vector{1, 2}));
  EXPECT_FALSE(support::receive(channel));
}

TEST(Channel, RangeLoopEndsOnceClosedAndEmpty) {
  Channel<int> channel(1);
  std::vector<int> received;
  support::Background loop("the range loop", [&] {
    for (const int value : channel) received.push_back(value);
  });
  for (const int value : {1, 2, 3}) support::send(channel, value);
  EXPECT_TRUE(loop.blocks());
  channel.close();
  loop.join();
  EXPECT_EQ(received, (std::vector{1, 2, 3}));
}

TEST(Channel, LeavingARangeLoopLosesNoValue) {
  Channel<int> channel(3);
  for (const int value : {1, 2, 3}) support::send(channel, value);
  const support::WaitingFor waiting("the range loop to reach 2");
  for (const int value : channel) {
    if (value == 2) break;
  }
  EXPECT_EQ(support::close_and_drain(channel), std::vector{3});
}

TEST(Channel, RangeLoopDestroysEachValueBeforeWaitingForTheNext) {
  Channel<std::shared_ptr<int>> channel(1);
  const auto value = std::make_shared<int>(1);
  support::send(channel, value);
  support::Background loop("the range loop", [&] {
    for (const std::shared_ptr<int>& received : channel) EXPECT_EQ(received, value);
  });
  EXPECT_TRUE(loop.blocks());
  EXPECT_EQ(value.use_count(), 1);
  channel.close();
}

TEST(Channel, DeliversEachValueOnceAmongManySendersAndReceivers) {
  constexpr std::size_t senders = 4;
  constexpr std::size_t receivers = 4;
  constexpr int values = 2'000;
  Channel<int> channel(2);
  std::vector<std::atomic<int>> deliveries(values);
  std::atomic<int> next = 0;
  std::atomic<std::size_t> senders_left = senders;

  support::race("a sender or receiver", senders + receivers, [&](std::size_t racer) {
    if (racer < senders) {
      for (int value = next++; value < values; value = next++) EXPECT_TRUE(channel.send(value));
      if (--senders_left == 0) channel.close();
    } else {
      for (const int value : channel) {
        ++deliveries.at(static_cast<std::size_t>(value));
        support::note_progress();
      }
      EXPECT_EQ(senders_left, 0U) << "a receiver stopped while the channel was open";
    }
  });
  EXPECT_EQ(std::count(deliveries.begin(), deliveries.end(), 1), values);
}

TEST(Channel, RejectsACapacityOutOfRange) {
  EXPECT_TRUE(support::rejects_naming("not 0", [] { const Channel<int> channel(0); }));
  EXPECT_TRUE(support::rejects_naming("1000001", [] { const Channel<int> channel(1'000'001); }));
}
