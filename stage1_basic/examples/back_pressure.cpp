// Three workers that are all stuck, and a queue of three. At which task is the producer held?
#include <atomic>
#include <chrono>
#include <cstdio>
#include <thread>

#include <workerpool/pool.hpp>

using namespace std::chrono_literals;

int main() {
  constexpr int workers = 3;
  constexpr int capacity = 3;
  std::atomic<bool> stuck = true;
  std::atomic<int> offered = 0;
  std::atomic<int> accepted = 0;
  std::atomic<int> started = 0;
  workerpool::Pool pool(workers, capacity);

  std::thread producer([&] {
    while (offered < 10) {
      ++offered;
      pool.submit([&] {
        ++started;
        while (stuck) std::this_thread::sleep_for(1ms);
      });
      std::printf("task %d accepted\n", ++accepted);
    }
  });

  // Wait, however long it takes, until the pool has been offered more than it can hold. The pause
  // after that changes nothing, unless the pool is faulty and lets the producer go further.
  while (started < workers || offered <= workers + capacity) std::this_thread::sleep_for(1ms);
  std::this_thread::sleep_for(100ms);
  std::printf("the producer is held at task %d: %d running, %d queued\n", offered.load(),
              started.load(), accepted - started);

  std::printf("the workers move again\n");
  stuck = false;
  producer.join();
  pool.close();
  std::printf("%d tasks ran\n", started.load());
}
