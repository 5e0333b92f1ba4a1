// A whole worker pool in one main. Which worker does which job changes from run to run.
#include <atomic>
#include <chrono>
#include <cstdio>
#include <thread>
#include <vector>

#include <workerpool/channel.hpp>

using namespace std::chrono_literals;

int main() {
  std::atomic<int> done = 0;

  // 1. Create the queue.
  workerpool::Channel<int> jobs(3);

  // 2. Start the workers.
  std::vector<std::thread> workers;
  for (int worker = 1; worker <= 3; ++worker) {
    workers.emplace_back([&jobs, &done, worker] {
      for (const int job : jobs) {
        std::this_thread::sleep_for(20ms);
        std::printf("worker %d did job %d\n", worker, job);
        ++done;
      }
    });
  }

  // 3. Submit the jobs.
  for (int job = 1; job <= 10; ++job) jobs.send(job);

  // 4. Close the queue, so that each worker's loop ends when it runs dry.
  jobs.close();

  // 5. Wait for the workers.
  for (std::thread& worker : workers) worker.join();
  std::printf("%d jobs done\n", done.load());
}
