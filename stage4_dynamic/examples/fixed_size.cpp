// One burst on two fixed pools: the small one keeps tasks waiting, the large one keeps threads.
// It uses only what stage 3 offers, and compiles against either stage.
#include <atomic>
#include <chrono>
#include <cstddef>
#include <iostream>
#include <thread>
#include <utility>

#include <workerpool/pool.hpp>

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

std::atomic<int> threads_used = 0;

void download() {
  thread_local bool counted = false;
  if (!std::exchange(counted, true)) ++threads_used;
  std::this_thread::sleep_for(50ms);
}

int main() {
  constexpr std::size_t burst = 32;
  for (const std::size_t workers : {2U, 32U}) {
    workerpool::Pool pool(workers, burst);
    const Clock::time_point start = Clock::now();
    for (std::size_t i = 0; i < burst; ++i) pool.submit(download);
    pool.wait_idle();
    std::cout << workers << " workers: the burst takes " << (Clock::now() - start) / 1ms << " ms";
    // A fixed pool ends no thread until it is closed.
    std::cout << ", and leaves " << threads_used.exchange(0) << " threads with nothing to do\n";
  }
}
