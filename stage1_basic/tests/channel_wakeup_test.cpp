// Whom a channel wakes, and what they do when they wake.
#include <poll.h>
#include <pthread.h>

#include <atomic>
#include <csignal>
#include <cstddef>
#include <initializer_list>
#include <vector>

#include <gtest/gtest.h>
#include <workerpool/channel.hpp>

#include "channel_helpers.hpp"
#include "support/background.hpp"
#include "support/gate.hpp"

using workerpool::Channel;

namespace {

// Plays a slow scheduler: while this lives, the blocked calls can be notified but cannot react.
// Their threads are kept in a signal handler.
class SlowToWake {
 public:
  SlowToWake(std::initializer_list<support::Background*> calls) {
    holding_ = true;
    std::signal(SIGUSR1, hold);
    for (support::Background* call : calls) {
      EXPECT_TRUE(call->blocks());
      pthread_kill(call->native_handle(), SIGUSR1);
    }
    support::eventually("the blocked calls to be held", [&] { return held_ == calls.size(); });
  }

  ~SlowToWake() {
    holding_ = false;
    support::eventually("the blocked calls to be let go", [] { return held_ == 0; });
  }

 private:
  static void hold(int /*signal*/) {
    ++held_;
    while (holding_) poll(nullptr, 0, 1);
    --held_;
  }

  static inline std::atomic<bool> holding_ = false;
  static inline std::atomic<std::size_t> held_ = 0;
};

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
  const SlowToWake slow{&first, &second};
  support::send(channel, 1);
  support::send(channel, 2);
}

TEST(Channel, EveryReceiveWakesASender) {
  Channel<int> channel(2);
  support::send(channel, 1);
  support::send(channel, 2);
  support::Background first("the first send", [&] { EXPECT_TRUE(channel.send(3)); });
  support::Background second("the second send", [&] { EXPECT_TRUE(channel.send(4)); });
  const SlowToWake slow{&first, &second};
  support::receive(channel);
  support::receive(channel);
}

TEST(Channel, AWokenReceiverWaitsAgainIfTheValueIsGone) {
  Channel<int> channel(1);
  support::Background receiver("receive", [&] { EXPECT_EQ(channel.receive(), 2); });
  {
    const SlowToWake slow{&receiver};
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
    const SlowToWake slow{&sender};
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
