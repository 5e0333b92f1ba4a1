// WRONG ON PURPOSE: two threads change one int with no lock, and updates are lost.
#include <chrono>
#include <cstdio>
#include <thread>

using namespace std::chrono_literals;

int count_with_a_pause() {
  int count = 0;
  const auto add_fifty = [&count] {
    for (int step = 0; step < 50; ++step) {
      const int seen = count;
      std::this_thread::sleep_for(1ms);
      count = seen + 1;
    }
  };

  std::thread a(add_fifty);
  std::thread b(add_fifty);
  a.join();
  b.join();
  return count;
}

int count_at_full_speed() {
  volatile int count = 0;
  const auto add_many = [&count] {
    for (int step = 0; step < 100'000'000; ++step) count = count + 1;
  };

  std::thread a(add_many);
  std::thread b(add_many);
  a.join();
  b.join();
  return count;
}

int main() {
  // On a very busy machine, one thread can finish before the other starts. Then we try again.
  int count = 100;
  for (int attempt = 0; attempt < 20 && count == 100; ++attempt) count = count_with_a_pause();

  std::printf("with a pause:  %d of 100\n", count);
  std::printf("at full speed: %d of 200000000\n", count_at_full_speed());
}
