#include <explorer.hpp>

#include <memory>
#include <optional>
#include <utility>

using explore::check;
using workerpool::Channel;

namespace {

// Cannot be copied, and lets another thread in while it is being moved.
struct Parcel {
  explicit Parcel(int contents) : number(contents) {}
  Parcel(Parcel&& other) noexcept { *this = std::move(other); }

  Parcel& operator=(Parcel&& other) noexcept {
    number = std::exchange(other.number, 0);
    explore::pause();
    return *this;
  }

  int number = 0;
};

}  // namespace

SCENARIO("Values come out in the order in which they went in") {
  Channel<int> channel(3);
  for (const int value : {1, 2, 3}) check(channel.send(value), "send returns true");
  for (const int value : {1, 2, 3}) {
    check(channel.receive() == value, "receive returns the oldest value, and removes it");
  }
}

SCENARIO("A value that cannot be copied is moved") {
  Channel<std::unique_ptr<int>> channel(1);
  channel.send(std::make_unique<int>(7));
  const std::optional<std::unique_ptr<int>> received = channel.receive();
  check(received && *received && **received == 7, "the pointer that was sent arrives");
}

SCENARIO("A receiver sleeps until there is a value") {
  Channel<int> channel(1);
  std::optional<int> received;
  explore::Thread receiver("receiver", [&] { received = channel.receive(); });
  check(receiver.blocks(), "receive sleeps while the channel is empty");
  channel.send(7);
  check(!receiver.blocks(), "send wakes the receiver at once, so the receiver does not poll");
  check(received == 7, "the receiver gets the value that was sent");
}

SCENARIO("One value is for one receiver, and the other sleeps on") {
  Channel<int> channel(2);
  explore::Thread first("receiver 1", [&] { channel.receive(); });
  explore::Thread second("receiver 2", [&] { channel.receive(); });
  channel.send(1);
  check(first.blocks() != second.blocks(), "after one send, exactly one receive has returned");
  channel.send(2);
  check(!first.blocks() && !second.blocks(), "the second send wakes the other receiver");
}

SCENARIO("Two quick sends wake two receivers") {
  Channel<int> channel(2);
  explore::Thread first("receiver 1", [&] { channel.receive(); });
  explore::Thread second("receiver 2", [&] { channel.receive(); });
  explore::settle();
  channel.send(1);
  channel.send(2);
  check(!first.blocks() && !second.blocks(), "no receiver sleeps while there is a value for it");
}

SCENARIO("Threads that send and receive together get every value exactly once") {
  Channel<Parcel> channel(2);
  int first = 0;
  int second = 0;
  const auto receive = [&] { return channel.receive().value_or(Parcel(0)).number; };
  explore::Thread sender("sender", [&] { channel.send(Parcel(1)); });
  channel.send(Parcel(2));
  explore::Thread receiver("receiver", [&] { first = receive(); });
  second = receive();
  check(!receiver.blocks(), "both values arrive");
  check(first * second == 2, "one thread receives the 1, and the other receives the 2");
}
