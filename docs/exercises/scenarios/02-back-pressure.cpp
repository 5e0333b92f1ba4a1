#include <explorer.hpp>

using explore::check;
using workerpool::Channel;

SCENARIO("A sender sleeps while the channel is full, and only then") {
  Channel<int> channel(3);
  int sent = 0;
  explore::Thread sender("sender", [&] {
    while (sent < 4 && channel.send(sent + 1)) ++sent;
  });
  check(sender.blocks(), "the fourth send to a channel of capacity 3 sleeps");
  check(sent == 3, "the first three sends to a channel of capacity 3 return");
  check(channel.receive() == 1, "the oldest value comes out first");
  check(!sender.blocks(), "receive wakes the sender at once, so the sender does not poll");
  check(sent == 4, "the send that had to wait returns true");
  for (const int value : {2, 3, 4}) check(channel.receive() == value, "the rest follow in order");
}

SCENARIO("One free place is for one sender, and the other sleeps on") {
  Channel<int> channel(1);
  channel.send(0);
  explore::Thread first("sender 1", [&] { channel.send(1); });
  explore::Thread second("sender 2", [&] { channel.send(2); });
  channel.receive();
  check(first.blocks() != second.blocks(), "after one receive, exactly one send has returned");
  channel.receive();
  check(!first.blocks() && !second.blocks(), "the second receive wakes the other sender");
}

SCENARIO("Two quick receives wake two senders") {
  Channel<int> channel(2);
  channel.send(1);
  channel.send(2);
  explore::Thread first("sender 1", [&] { channel.send(3); });
  explore::Thread second("sender 2", [&] { channel.send(4); });
  explore::settle();
  channel.receive();
  channel.receive();
  check(!first.blocks() && !second.blocks(), "no sender sleeps while there is room for its value");
}

SCENARIO("When senders and receivers both wait, the right kind is woken") {
  Channel<int> channel(1);
  explore::Thread first("receiver 1", [&] { channel.receive(); });
  explore::Thread second("receiver 2", [&] { channel.receive(); });
  explore::settle();
  explore::Thread sender("sender", [&] {
    channel.send(1);
    channel.send(2);
  });
  check(!sender.blocks(), "the sender does not sleep while there is room");
  check(!first.blocks() && !second.blocks(), "no receiver sleeps while there is a value for it");
}
