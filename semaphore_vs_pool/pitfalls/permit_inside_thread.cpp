// A permit taken inside the new thread limits how many tasks run, but not how many threads exist.
// The producer is never held back, so every waiting task costs a whole thread and its stack.

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <string>
#include <thread>
#include <vector>

#include <comparison/semaphore.hpp>
#include <comparison/semaphore_runner.hpp>
#include <workerpool/pool.hpp>

#include "gate.hpp"
#include "narration.hpp"

using pitfall::say;

constexpr std::size_t permit_count = 3;
constexpr std::size_t tasks = 10;

struct ToyRunner {
  void submit(std::size_t number, support::Gate& finish) {
    threads.emplace_back([this, number, &finish] {
      const std::string me = pitfall::text("thread ", number);
      // MISTAKE: too late, the thread exists. Call `take_permit("producer")` before starting it.
      take_permit(me);
      finish.pass();  // The task.
      permits.release();
    });
    ++threads_started;
  }

  void take_permit(const std::string& who) {
    const bool got_one = permits.try_acquire();
    if (narrated) say(who, got_one ? "takes a permit" : "waits for a permit");
    if (got_one) return;
    ++waiting;
    if (who == "producer") producer_stopped = true;
    permits.acquire();
  }

  comparison::Semaphore permits{permit_count};
  std::vector<std::thread> threads;
  std::atomic<std::size_t> threads_started = 0;
  std::atomic<std::size_t> waiting = 0;
  std::atomic<bool> producer_stopped = false;
  std::atomic<bool> narrated = true;
};

// Returns the number of threads that were alive together.
std::size_t toy_runner() {
  pitfall::heading("With the mistake: 3 permits, 10 slow tasks");
  support::Gate finish;
  ToyRunner runner;
  std::thread producer([&] {
    for (std::size_t n = 1; n <= tasks; ++n) {
      runner.submit(n, finish);
      support::eventually("the new thread to run its task or wait",
                          [&] { return finish.arrivals() + runner.waiting >= n; });
    }
    if (runner.narrated) say("producer", "has submitted every task, and never had to wait");
    runner.producer_stopped = true;
  });
  support::eventually("the producer to finish or wait",
                      [&] { return runner.producer_stopped.load(); });
  const std::size_t alive = runner.threads_started;  // None can end before the gate opens.
  say("observed", alive, " threads at once, with ", finish.arrivals(), " tasks running");

  runner.narrated = false;
  finish.open();
  producer.join();
  for (std::thread& thread : runner.threads) thread.join();
  return alive;
}

void real_runner() {
  pitfall::heading("The real runner, which takes the permit first");
  support::Gate finish;
  const auto task = [&finish] { finish.pass(); };
  comparison::SemaphoreRunner runner(permit_count);
  std::size_t submitted = 0;
  while (submitted < tasks && runner.try_submit(task)) ++submitted;
  say("producer", "submits ", submitted, " tasks, and has to wait for a permit for the next");
  std::size_t peak = runner.threads();
  finish.open();
  for (; submitted < tasks; ++submitted) {
    runner.submit(task);
    peak = std::max(peak, runner.threads());
  }
  runner.close();
  say("observed", finish.arrivals(), " tasks ran, on at most ", peak, " threads at once");
}

void real_pool() {
  pitfall::heading("The real pool, where a waiting task costs a slot in the queue");
  support::Gate finish;
  workerpool::Pool pool(permit_count, tasks);
  for (std::size_t n = 0; n < tasks; ++n) pool.submit([&finish] { finish.pass(); });
  finish.wait_for_arrivals(permit_count);
  say("producer", "submits ", tasks, " tasks, of which ", pool.metrics().queued, " are queued");
  finish.open();
  pool.close();
  say("observed", finish.arrivals(), " tasks ran, on at most ", pool.metrics().peak_workers,
      " threads at once");
}

int main() {
  pitfall::title("the permit is taken inside the new thread");
  const std::size_t alive = toy_runner();
  real_runner();
  real_pool();
  pitfall::verdict(alive > permit_count,
                   pitfall::text(alive, " threads piled up behind ", permit_count, " permits."),
                   "The producer waited, and there were no more threads than permits.");
}
