// Two ways to empty a channel: calling receive, and the range loop that calls it for you.
#include <cstdio>
#include <optional>
#include <thread>

#include <workerpool/channel.hpp>

using workerpool::Channel;

// The sender closes the channel, because only the sender knows that nothing more is coming.
void send_five(Channel<int>& numbers) {
  for (int number = 1; number <= 5; ++number) numbers.send(number);
  numbers.close();
}

void receive_by_hand(Channel<int>& numbers) {
  while (true) {
    const std::optional<int> number = numbers.receive();
    if (!number) break;  // Closed, and nothing is left.
    std::printf(" %d", *number);
  }
}

void receive_in_a_range_loop(Channel<int>& numbers) {
  for (const int number : numbers) std::printf(" %d", number);
}

void show(const char* label, void (*receive)(Channel<int>&)) {
  Channel<int> numbers(3);
  std::thread sender([&] { send_five(numbers); });
  std::printf("%-11s", label);
  receive(numbers);
  std::printf("\n");
  sender.join();
}

int main() {
  show("by hand:", receive_by_hand);
  show("range loop:", receive_in_a_range_loop);

  Channel<int> closed(3);
  closed.close();
  std::printf("a send after close is %s\n", closed.send(6) ? "accepted" : "refused");
}
