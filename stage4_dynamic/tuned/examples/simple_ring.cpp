// A bounded queue with no lock. It cannot be closed, and nobody can sleep on it.

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <iostream>
#include <optional>
#include <thread>
#include <vector>

class SimpleRing {
 public:
  explicit SimpleRing(std::size_t capacity) : cells_(capacity) {
    for (std::size_t n = 0; n < capacity; ++n) cells_[n].turn = free_for(n);
  }

  bool try_push(int value) {
    while (true) {
      std::uint64_t n = tail_;
      Cell& cell = cells_[n % cells_.size()];
      if (cell.turn < free_for(n)) return false;  // An older value is still there.
      if (!tail_.compare_exchange_strong(n, n + 1)) continue;
      cell.value = value;
      cell.turn = holding(n);
      return true;
    }
  }

  std::optional<int> try_pop() {
    while (true) {
      std::uint64_t n = head_;
      Cell& cell = cells_[n % cells_.size()];
      if (cell.turn < holding(n)) return std::nullopt;  // Value n has not arrived.
      if (!head_.compare_exchange_strong(n, n + 1)) continue;
      const int value = cell.value;
      cell.turn = free_for(n + cells_.size());
      return value;
    }
  }

  void print() const {
    std::cout << "head " << head_ << ", tail " << tail_ << ", turns";
    for (const Cell& cell : cells_) std::cout << ' ' << cell.turn;
    std::cout << '\n';
  }

 private:
  struct Cell {
    int value = 0;
    std::atomic<std::uint64_t> turn;
  };

  static std::uint64_t free_for(std::uint64_t n) { return 2 * n; }
  static std::uint64_t holding(std::uint64_t n) { return 2 * n + 1; }

  std::vector<Cell> cells_;
  std::atomic<std::uint64_t> head_ = 0;  // The next number to pop.
  std::atomic<std::uint64_t> tail_ = 0;  // The next number to push.
};

void one_step_at_a_time() {
  SimpleRing ring(2);
  const auto push = [&](int value) {
    std::cout << "push " << value << (ring.try_push(value) ? ": ok     " : ": full   ");
    ring.print();
  };
  std::cout << "at the start    ";
  ring.print();
  push(10);
  push(20);
  push(30);
  std::cout << "pop: " << ring.try_pop().value() << "         ";
  ring.print();
  push(30);
}

void four_threads() {
  SimpleRing ring(64);
  std::atomic<int> sum = 0;
  const auto send = [&] {
    for (int value = 1; value <= 1000; ++value) {
      while (!ring.try_push(value)) std::this_thread::yield();
    }
  };
  const auto receive = [&] {
    for (int i = 0; i < 1000; ++i) {
      std::optional<int> value;
      while (!(value = ring.try_pop())) std::this_thread::yield();
      sum += *value;
    }
  };
  std::thread threads[] = {std::thread(send), std::thread(send), std::thread(receive),
                           std::thread(receive)};
  for (std::thread& thread : threads) thread.join();
  std::cout << "two threads push 1 to 1000, and two others pop a sum of " << sum << '\n';
}

int main() {
  one_step_at_a_time();
  four_threads();
}
