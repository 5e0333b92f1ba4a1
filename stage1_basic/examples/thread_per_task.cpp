// The obvious way to run jobs at the same time, and three reasons not to.
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdio>
#include <thread>
#include <vector>

#include "stack_size.hpp"

using namespace std::chrono_literals;

// Nothing limits the threads, so a service that stalls collects a call from every one of them.
void overload_a_service(std::size_t jobs) {
  std::atomic<bool> stalled = true;
  std::atomic<std::size_t> calls_in_progress = 0;
  const auto call_the_service = [&] {
    ++calls_in_progress;
    while (stalled) std::this_thread::sleep_for(50ms);
    --calls_in_progress;
  };

  std::vector<std::thread> threads;
  while (threads.size() < jobs) threads.emplace_back(call_the_service);

  while (calls_in_progress < jobs) std::this_thread::sleep_for(1ms);
  std::printf("overload: %zu jobs make %zu calls to the service at once\n", jobs,
              calls_in_progress.load());
  stalled = false;
  for (std::thread& thread : threads) thread.join();
}

void add_up_the_stacks(std::size_t jobs) {
  std::printf("memory:   their stacks reserve %zu MiB of address space\n",
              jobs * stack_size() >> 20);
}

void time_empty_jobs(std::size_t jobs) {
  const auto start = std::chrono::steady_clock::now();
  for (std::size_t job = 0; job < jobs; ++job) std::thread([] {}).join();
  const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
  std::printf("churn:    a job that does nothing takes %.0f microseconds\n",
              time.count() / static_cast<double>(jobs));
}

int main() {
  constexpr std::size_t jobs = 200;
  overload_a_service(jobs);
  add_up_the_stacks(jobs);
  time_empty_jobs(jobs);
}
