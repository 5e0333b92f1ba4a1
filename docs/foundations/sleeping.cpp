// Waits for another thread on a condition variable, and uses no processor time meanwhile.
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <thread>

using namespace std::chrono_literals;

int main() {
  std::mutex mutex;  // Guards ready.
  bool ready = false;
  std::condition_variable bell;

  std::thread cook([&] {
    std::this_thread::sleep_for(200ms);
    const std::lock_guard lock(mutex);
    ready = true;
    bell.notify_all();
  });

  std::thread guest([&] {
    std::unique_lock lock(mutex);
    bell.wait(lock, [&] { return ready; });
    std::printf("the guest eats too\n");
  });

  int looks = 1;
  {
    std::unique_lock lock(mutex);
    while (!ready) {
      bell.wait(lock);
      ++looks;
    }
  }

  cook.join();
  guest.join();
  std::printf("dinner is ready; looks taken: %d\n", looks);
}
