// The two things that an atomic does well: a count, and a flag.
#include <atomic>
#include <cstdio>
#include <thread>

int main() {
  std::atomic<int> count = 0;
  std::atomic<bool> stop = false;
  const auto add_a_million = [&] {
    for (int step = 0; step < 1'000'000; ++step) ++count;
  };

  std::thread worker([&] {
    add_a_million();
    while (!stop) std::this_thread::yield();  // Lets another thread have the core.
  });
  add_a_million();
  stop = true;
  worker.join();

  std::printf("the worker saw the flag, and the count is %d of 2000000\n", count.load());
}
