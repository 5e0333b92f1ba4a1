// What stage 2 adds to the channel.
#include <chrono>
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
  EXPECT_TRUE(value);
  EXPECT_EQ(channel.size(), 1U);
}

TEST(Channel, SizeCountsTheValuesThatAreWaiting) {
  const support::WaitingFor waiting("the channel to be filled and emptied");
  Channel<int> channel(3);
  EXPECT_EQ(channel.size(), 0U);
  for (const int value : {1, 2}) channel.send(value);
  EXPECT_EQ(channel.size(), 2U);
  channel.close();
  channel.receive();
  EXPECT_EQ(channel.size(), 1U);
  EXPECT_EQ(channel.capacity(), 3U);
}
