// Whom a channel wakes, and what they do when they wake.
#include <atomic>
#include <vector>

#include <gtest/gtest.h>
#include <workerpool/channel.hpp>

#include "channel_helpers.hpp"
#include "slow_to_wake.hpp"
#include "support/background.hpp"
#include "support/gate.hpp"

using workerpool::Channel;

namespace {

// Stops at a gate when it is moved, which a channel does in the middle of a send.
struct SlowToMove {
  explicit SlowToMove(support::Gate& at) : gate(&at) {}
  SlowToMove(SlowToMove&& other) noexcept : gate(other.gate) { gate->pass(); }
  support::Gate* gate;
};

}  // namespace

TEST(Channel, EverySendWakesAReceiver) {
  Channel<int> channel(2);
  support::Background first("the first receive", [&] { EXPECT_TRUE(channel.receive()); });
  support::Background second("the second receive", [&] { EXPECT_TRUE(channel.receive()); });
  const support::SlowToWake slow{&first, &second};
  support::send(channel, 1);
  support::send(channel, 2);
}

TEST(Channel, EveryReceiveWakesASender) {
  Channel<int> channel(2);
  support::send(channel, 1);
  support::send(channel, 2);
  support::Background first("the first send", [&] { EXPECT_TRUE(channel.send(3)); });
  support::Background second("the second send", [&] { EXPECT_TRUE(channel.send(4)); });
  const support::SlowToWake slow{&first, &second};
  support::receive(channel);
  support::receive(channel);
}

TEST(Channel, AWokenReceiverWaitsAgainIfTheValueIsGone) {
  Channel<int> channel(1);
  support::Background receiver("receive", [&] { EXPECT_EQ(channel.receive(), 2); });
  {
    const support::SlowToWake slow{&receiver};
    support::send(channel, 1);
    support::receive(channel);
  }
  EXPECT_TRUE(receiver.blocks());
  support::send(channel, 2);
}

TEST(Channel, AWokenSenderWaitsAgainIfTheRoomIsGone) {
  Channel<int> channel(1);
  support::send(channel, 1);
  support::Background sender("send", [&] { EXPECT_TRUE(channel.send(3)); });
  {
    const support::SlowToWake slow{&sender};
    support::receive(channel);
    support::send(channel, 2);
  }
  EXPECT_TRUE(sender.blocks());
  EXPECT_EQ(support::receive(channel), 2);
  EXPECT_EQ(support::receive(channel), 3);
}

TEST(Channel, CloseWakesEveryReceiver) {
  Channel<int> channel(1);
  support::Background first("the first receive", [&] { EXPECT_FALSE(channel.receive()); });
  support::Background second("the second receive", [&] { EXPECT_FALSE(channel.receive()); });
  EXPECT_TRUE(first.blocks() && second.blocks());
  channel.close();
}

TEST(Channel, CloseWakesEverySender) {
  Channel<int> channel(1);
  support::send(channel, 1);
  support::Background first("the first send", [&] { EXPECT_FALSE(channel.send(2)); });
  support::Background second("the second send", [&] { EXPECT_FALSE(channel.send(3)); });
  EXPECT_TRUE(first.blocks() && second.blocks());
  channel.close();
  first.join();
  second.join();
  EXPECT_EQ(support::close_and_drain(channel), std::vector{1});
}

TEST(Channel, CloseCannotOvertakeASendInProgress) {
  support::Gate mid_send("the gate in the middle of the send");
  Channel<SlowToMove> channel(1);
  support::Background sender("send", [&] { EXPECT_TRUE(channel.send(SlowToMove(mid_send))); });
  mid_send.wait_for_arrivals(1);
  support::Background closer("close", [&] { channel.close(); });
  EXPECT_TRUE(closer.blocks()) << "close did not wait for the lock";
  mid_send.open();
  closer.join();
  EXPECT_TRUE(support::receive(channel).has_value());
}

// A relaxed flag orders nothing, so ThreadSanitizer reports any look at closed_ without the lock.
TEST(Channel, ItsOwnLockIsEnoughToShowACloseToAnotherThread) {
  for (const bool sending : {false, true}) {
    Channel<int> channel(1);
    std::atomic<bool> closed = false;
    const support::Background closer("close", [&] {
      channel.close();
      closed.store(true, std::memory_order_relaxed);
    });
    support::eventually("close to return", [&] { return closed.load(std::memory_order_relaxed); });
    EXPECT_FALSE(sending ? channel.send(1) : channel.receive().has_value());
  }
}
