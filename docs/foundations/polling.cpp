// Waits for another thread by asking again and again. It is correct, and it wastes a core.
#include <chrono>
#include <cstdio>
#include <mutex>
#include <thread>

using namespace std::chrono_literals;

int main() {
  std::mutex mutex;  // Guards ready.
  bool ready = false;

  std::thread cook([&] {
    std::this_thread::sleep_for(200ms);
    const std::lock_guard lock(mutex);
    ready = true;
  });

  int looks = 0;
  while (true) {
    const std::lock_guard lock(mutex);
    ++looks;
    if (ready) break;
  }

  std::printf("dinner is ready; looks taken: %d\n", looks);
  cook.join();
}
