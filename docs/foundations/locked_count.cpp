// The count of racy_count.cpp, with a mutex. No update is lost.
#include <chrono>
#include <cstdio>
#include <mutex>
#include <thread>

using namespace std::chrono_literals;

int main() {
  std::mutex mutex;  // Guards count.
  int count = 0;
  const auto add_fifty = [&] {
    for (int step = 0; step < 50; ++step) {
      const std::lock_guard lock(mutex);
      const int seen = count;
      std::this_thread::sleep_for(1ms);
      count = seen + 1;
    }
  };

  std::thread a(add_fifty);
  std::thread b(add_fifty);
  a.join();
  b.join();
  std::printf("with a mutex: %d of 100\n", count);
}
