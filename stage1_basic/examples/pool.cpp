// bare.cpp again, with the class. Ten jobs, but never a fourth worker: threads are reused.
#include <atomic>
#include <chrono>
#include <cstdio>
#include <thread>

#include <workerpool/pool.hpp>

using namespace std::chrono_literals;

// Gives each thread a number the first time it asks.
int worker_number() {
  static std::atomic<int> threads_seen = 0;
  thread_local const int number = ++threads_seen;
  return number;
}

int main() {
  std::atomic<int> done = 0;
  workerpool::Pool pool(3, 3);  // Three workers, and room for three jobs to wait.

  for (int job = 1; job <= 10; ++job) {
    pool.submit([&done, job] {
      std::this_thread::sleep_for(20ms);
      std::printf("worker %d did job %d\n", worker_number(), job);
      ++done;
    });
  }

  pool.close();
  std::printf("%d jobs done\n", done.load());
}
