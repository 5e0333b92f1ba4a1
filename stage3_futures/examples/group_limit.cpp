// A batch of 100 endless tasks, limited to two at once, leaves the third worker to other callers.
#include <atomic>
#include <chrono>
#include <iostream>
#include <stop_token>
#include <thread>

#include <workerpool/group.hpp>

using namespace std::chrono_literals;

int main() {
  std::atomic<int> started = 0;
  const auto work_until_stopped = [&started](const std::stop_token& stop) {
    ++started;
    while (!stop.stop_requested()) std::this_thread::sleep_for(1ms);  // One small piece of work.
  };

  workerpool::Pool pool(3, 8);
  workerpool::Group batch(pool, 2);
  batch.run([&] {
    for (int task = 0; task < 100; ++task) batch.run(work_until_stopped);
  });
  while (started < 2) std::this_thread::yield();

  std::cout << "another caller gets " << pool.async([] { return 6 * 7; }).get() << '\n';

  batch.cancel();
  try {
    batch.wait();
  } catch (const workerpool::TaskCancelled&) {
    std::cout << "wait throws TaskCancelled, and " << started << " of 100 started\n";
  }
}
