// Two buyers want the last ticket. An atomic count sells it twice, and a locked one sells it once.
#include <atomic>
#include <cstdio>
#include <thread>

#include "include/counter.hpp"

// Holds each buyer until both are here, so that the unlucky order happens on every run.
void wait_for_the_other_buyer(std::atomic<int>& arrived) {
  ++arrived;
  while (arrived < 2) std::this_thread::yield();
}

void run_in_two_threads(const auto& function) {
  std::thread a(function);
  std::thread b(function);
  a.join();
  b.join();
}

void sell_from_an_atomic() {
  std::atomic<int> arrived = 0;
  std::atomic<int> sold = 0;
  std::atomic<int> tickets = 1;
  run_in_two_threads([&] {
    if (tickets >= 1) {
      wait_for_the_other_buyer(arrived);
      --tickets;
      ++sold;
    }
  });
  std::printf("std::atomic: %d sold, %d left\n", sold.load(), tickets.load());
}

void sell_from_a_counter() {
  std::atomic<int> arrived = 0;
  std::atomic<int> sold = 0;
  foundations::Counter tickets;
  tickets.add(1);
  run_in_two_threads([&] {
    wait_for_the_other_buyer(arrived);
    if (tickets.take_if_at_least(1)) ++sold;
  });
  std::printf("Counter:     %d sold, %d left\n", sold.load(), tickets.value());
}

int main() {
  sell_from_an_atomic();
  sell_from_a_counter();
}
