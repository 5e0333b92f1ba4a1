#include <explorer.hpp>

#include <optional>

using explore::check;
using workerpool::Channel;

SCENARIO("A closed channel refuses new values, and keeps those already sent") {
  Channel<int> channel(3);
  channel.send(1);
  channel.send(2);
  explore::Thread closer("closer", [&] { channel.close(); });
  check(!closer.blocks(), "close does not wait for the values to be received");
  check(!channel.send(3), "send returns false after close");
  channel.close();
  check(channel.receive() == 1 && channel.receive() == 2, "the values sent before close arrive");
  explore::Thread receiver("receiver", [&] {
    check(!channel.receive(), "receive returns nullopt once the channel is closed and empty");
  });
  check(!receiver.blocks(), "receive does not wait on a closed channel");
}

SCENARIO("Closing wakes every receiver") {
  Channel<int> channel(1);
  const auto receive = [&] { check(!channel.receive(), "receive returns nullopt after close"); };
  explore::Thread first("receiver 1", receive);
  explore::Thread second("receiver 2", receive);
  explore::pause();
  channel.close();
  check(!first.blocks() && !second.blocks(), "no receiver sleeps on a closed channel");
}

SCENARIO("Closing wakes every sender") {
  Channel<int> channel(1);
  channel.send(1);
  const auto send = [&] { check(!channel.send(2), "a send that found no room returns false"); };
  explore::Thread first("sender 1", send);
  explore::Thread second("sender 2", send);
  explore::pause();
  channel.close();
  check(!first.blocks() && !second.blocks(), "no sender sleeps on a closed channel");
}

SCENARIO("A waiting sender is refused, even if room appears just after the close") {
  Channel<int> channel(1);
  channel.send(1);
  bool sent = true;
  explore::Thread sender("sender", [&] { sent = channel.send(2); });
  check(sender.blocks(), "send sleeps while the channel is full");
  channel.close();
  channel.receive();
  check(!sender.blocks(), "close wakes the sender");
  check(!sent, "send returns false, because the channel closed while it waited");
  check(!channel.receive(), "the refused value is not in the channel");
}

SCENARIO("A send that races with close is either received or refused") {
  Channel<int> channel(1);
  bool sent = false;
  explore::Thread sender("sender", [&] { sent = channel.send(1); });
  channel.close();
  const bool received = channel.receive().has_value();
  sender.join();
  check(sent == received, "if send returns true, its value arrives before any nullopt");
}

SCENARIO("A sleeping receiver gets a value that is sent just before the close") {
  Channel<int> channel(1);
  std::optional<int> one;
  std::optional<int> other;
  explore::Thread first("receiver 1", [&] { one = channel.receive(); });
  explore::Thread second("receiver 2", [&] { other = channel.receive(); });
  explore::settle();
  channel.send(1);
  channel.close();
  check(!first.blocks() && !second.blocks(), "no receiver sleeps on a closed channel");
  check(one == 1 || other == 1, "one of them gets the value, though the channel is closed by then");
}

SCENARIO("No sender is left asleep if room appears just before the close") {
  Channel<int> channel(1);
  channel.send(1);
  explore::Thread first("sender 1", [&] { channel.send(2); });
  explore::Thread second("sender 2", [&] { channel.send(3); });
  explore::settle();
  channel.receive();
  channel.close();
  check(!first.blocks() && !second.blocks(), "no sender sleeps on a closed channel");
}
