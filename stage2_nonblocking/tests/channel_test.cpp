// What stage 2 adds to the channel.
#include <chrono>
#include <deque>
#include <memory>

#include <gtest/gtest.h>
#include <workerpool/channel.hpp>

#include "support/background.hpp"

using workerpool::Channel;
using workerpool::Status;

TEST(Channel, SendUntilTakesTheValueOnlyIfItAnswersOk) {
  const support::WaitingFor waiting("send_until to answer");
  Channel<std::unique_ptr<int>> channel(1);
  auto value = std::make_unique<int>(1);
  EXPECT_EQ(channel.send_until(value, workerpool::no_wait), Status::ok);
  EXPECT_FALSE(value);

  value = std::make_unique<int>(2);
  const auto soon = workerpool::deadline_after(std::chrono::milliseconds(1));
  EXPECT_EQ(channel.send_until(value, workerpool::no_wait), Status::full);
  EXPECT_EQ(channel.send_until(value, soon), Status::full);
  channel.close();
  EXPECT_EQ(channel.send_until(value, workerpool::no_deadline), Status::closed);
  EXPECT_EQ(channel.send_past_capacity(value), Status::closed);
  EXPECT_TRUE(value);
  EXPECT_EQ(channel.total_sent(), 1U);
}

TEST(Channel, ValuesPastTheCapacityKeepTheirOrderAndHoldOtherSendersBack) {
  const support::WaitingFor waiting("the channel to deliver 1 to 4");
  Channel<int> channel(2);
  for (int value : {1, 2, 3}) EXPECT_EQ(channel.send_past_capacity(value), Status::ok);
  support::Background sender("send", [&] { EXPECT_TRUE(channel.send(4)); });
  EXPECT_EQ(channel.receive(), 1);
  EXPECT_TRUE(sender.blocks());
  EXPECT_EQ(channel.receive(), 2);
  sender.join();
  EXPECT_EQ(channel.receive(), 3);
  EXPECT_EQ(channel.receive(), 4);
}

TEST(Channel, TakeAllEmptiesAClosedChannel) {
  const support::WaitingFor waiting("the channel to be filled and emptied");
  Channel<int> channel(3);
  for (const int value : {1, 2, 3}) channel.send(value);
  channel.close();
  EXPECT_EQ(channel.take_all(), (std::deque{1, 2, 3}));
  EXPECT_FALSE(channel.receive());
  EXPECT_EQ(channel.total_sent(), 3U);
}
