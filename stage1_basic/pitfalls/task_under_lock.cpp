// A worker that keeps the queue's lock while it runs a task shuts every other worker out. Nothing
// crashes and every task runs, so only a measurement shows that the pool is serial.

#include <atomic>
#include <cstddef>
#include <deque>
#include <mutex>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include <workerpool/pool.hpp>

#include "gate.hpp"
#include "narration.hpp"

using pitfall::say;
using workerpool::Task;

constexpr std::size_t workers = 3;

struct ToyPool {
  void work(const std::string& me) {
    std::unique_lock lock(mutex, std::try_to_lock);  // Only a try, so that it can tell us.
    if (!lock) {
      say(me, "finds the lock taken, and waits for it");
      ++shut_out;
      lock.lock();
    }
    while (!queue.empty()) {
      const Task task = std::move(queue.front());
      queue.pop_front();
      say(me, "takes a task");
      // MISTAKE: the lock is still held. Call lock.unlock() before the task and lock.lock() after.
      task();
    }
  }

  std::mutex mutex;
  std::deque<Task> queue;
  std::atomic<std::size_t> shut_out = 0;
};

Task slow_task(std::size_t number, support::Gate& finish) {
  return [number, &finish] {
    say(pitfall::text("task ", number), "starts");
    finish.pass();
  };
}

// Call when no further task can start.
std::size_t count_running_and_finish(support::Gate& finish) {
  const std::size_t running = finish.arrivals();
  say("observed", running, " of ", workers, " tasks running at once");
  say("main", "lets the tasks finish");
  finish.open();
  return running;
}

std::size_t toy_pool() {
  pitfall::heading("With the mistake: 3 workers, 3 slow tasks");
  support::Gate finish;
  ToyPool pool;
  for (std::size_t n = 1; n <= workers; ++n) pool.queue.push_back(slow_task(n, finish));

  std::vector<std::thread> threads;
  for (std::size_t n = 1; n <= workers; ++n) {
    threads.emplace_back([&pool, n] { pool.work(pitfall::text("worker ", n)); });
    support::eventually("the worker to start a task or be shut out",
                        [&] { return finish.arrivals() + pool.shut_out == n; });
  }
  const std::size_t running = count_running_and_finish(finish);
  for (std::thread& thread : threads) thread.join();
  return running;
}

void real_pool() {
  pitfall::heading("The real pool, whose workers leave the channel before they run a task");
  support::Gate finish;
  workerpool::Pool pool(workers, 3);
  for (std::size_t n = 1; n <= workers; ++n) {
    pool.submit(slow_task(n, finish));
    finish.wait_for_arrivals(n);
  }
  count_running_and_finish(finish);
}

int main() {
  pitfall::title("the task runs under the queue's lock");
  const std::size_t running = toy_pool();
  real_pool();
  pitfall::verdict(running < workers,
                   pitfall::text(workers, " workers ran ", running, " task at a time."),
                   "Every worker ran a task at the same time.");
}
