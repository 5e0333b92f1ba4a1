// Three ways to stop a pool that has ten jobs: drain, discard, and drain with a deadline.
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdio>
#include <memory>
#include <thread>

#include <workerpool/pool.hpp>

using namespace std::chrono_literals;
using workerpool::Pool;

// Each way returns the number of jobs that it dropped.

std::size_t drain(Pool& pool) {
  pool.close();
  return 0;
}

std::size_t discard(Pool& pool) {
  return pool.close_now();
}

std::size_t drain_with_deadline(Pool& pool, std::chrono::milliseconds patience) {
  if (pool.close_for(patience)) return 0;
  return pool.close_now();  // Still waits for the running job: nothing can interrupt that.
}

enum class FirstJob { quick, slow };

template <class Stop>
void show(const char* label, FirstJob first_job, Stop stop) {
  std::atomic<int> ran = 0;
  auto backlog = std::make_shared<int>();  // Lives as long as any of the other nine jobs.
  Pool pool(1, 10);

  // A slow first job outlasts the backlog, so that every run gives the same counts.
  pool.submit([&ran, first_job, others = std::weak_ptr(backlog)] {
    ++ran;
    while (first_job == FirstJob::slow && !others.expired()) std::this_thread::sleep_for(1ms);
  });
  while (ran == 0) std::this_thread::sleep_for(1ms);
  for (int job = 2; job <= 10; ++job) pool.submit([&ran, backlog] { ++ran; });
  backlog.reset();

  const std::size_t dropped = stop(pool);
  std::printf("%-16s %2d ran, %zu dropped\n", label, ran.load(), dropped);
}

int main() {
  show("drain:", FirstJob::quick, drain);
  show("discard:", FirstJob::slow, discard);
  show("deadline met:", FirstJob::quick, [](Pool& pool) { return drain_with_deadline(pool, 30s); });
  show("deadline missed:", FirstJob::slow,
       [](Pool& pool) { return drain_with_deadline(pool, 50ms); });
}
