// Three workers that are all stuck, and a queue of three. At which task is the producer held?
#include <atomic>
#include <chrono>
#include <cstdio>
#include <thread>

#include <workerpool/pool.hpp>

using namespace std::chrono_literals;

void wait_until_it_stops_changing(const std::atomic<int>& count) {
  for (int unchanged = 0; unchanged < 30;) {
    const int before = count;
    std::this_thread::sleep_for(10ms);
    unchanged = count == before ? unchanged + 1 : 0;
  }
}

int main() {
  std::atomic<bool> stuck = true;
  std::atomic<int> accepted = 0;
  std::atomic<int> started = 0;
  workerpool::Pool pool(3, 3);

  std::thread producer([&] {
    for (int task = 1; task <= 10; ++task) {
      pool.submit([&] {
        ++started;
        while (stuck) std::this_thread::sleep_for(1ms);
      });
      std::printf("task %d accepted\n", task);
      ++accepted;
    }
  });

  wait_until_it_stops_changing(accepted);
  std::printf("the producer is held at task %d: %d running, %d queued\n", accepted + 1,
              started.load(), accepted - started);

  std::printf("the workers move again\n");
  stuck = false;
  producer.join();
  pool.close();
  std::printf("%d tasks ran\n", started.load());
}
