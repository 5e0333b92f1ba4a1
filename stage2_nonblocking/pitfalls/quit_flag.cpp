// The usual way to stop a pool is a quit flag that the workers check between tasks. But the flag
// overtakes the queue: tasks that were accepted before it was set are left behind, silently.

#include <atomic>
#include <chrono>
#include <cstddef>
#include <optional>
#include <thread>
#include <vector>

#include <workerpool/pool.hpp>

#include "gate.hpp"
#include "narration.hpp"

using pitfall::say;
using workerpool::Task;

constexpr std::size_t workers = 3;
constexpr std::size_t tasks = 10;

// Stage 1's pool, with a quit flag.
struct ToyPool {
  void submit(const Task& task) { queue.send(task); }

  void stop() {
    quit = true;
    queue.close();  // Wakes the workers that are idle.
  }

  // Returns the number of tasks that it ran.
  int work() {
    int ran = 0;
    // MISTAKE: a second signal, beside the queue. Loop `while (true)`: a closed channel already
    // says when to stop, and only once it is empty.
    while (!quit) {
      const std::optional<Task> task = queue.receive();
      if (!task) break;
      (*task)();
      ++ran;
    }
    return ran;
  }

  workerpool::Channel<Task> queue{tasks};
  std::atomic<bool> quit = false;
};

// Leaves every worker in the middle of a task, and the other tasks in the queue.
template <class Pool>
void submit_slow_tasks(Pool& pool, support::Gate& finish) {
  for (std::size_t n = 0; n < tasks; ++n) pool.submit([&] { finish.pass(); });
  finish.wait_for_arrivals(workers);
  say("main", "submits ", tasks, " tasks, and all are accepted");
  say("workers", "are running ", finish.arrivals(), " of them");
}

std::size_t toy_pool() {
  pitfall::heading("With the mistake: 3 workers");
  support::Gate finish;
  ToyPool pool;
  std::vector<int> ran(workers);
  std::vector<std::thread> threads(workers);
  for (std::size_t n = 0; n < workers; ++n) {
    threads[n] = std::thread([&, n] { ran[n] = pool.work(); });
  }
  submit_slow_tasks(pool, finish);

  say("main", "sets the quit flag, and lets the running tasks finish");
  pool.stop();
  finish.open();
  for (std::size_t n = 0; n < workers; ++n) {
    threads[n].join();
    say(pitfall::text("worker ", n + 1), "leaves, having run ", ran[n]);
  }
  say("observed", finish.arrivals(), " of ", tasks, " tasks ran");
  return finish.arrivals();
}

void real_pool() {
  pitfall::heading("The real pool, where closing the queue is the only signal");
  support::Gate finish;
  workerpool::Pool pool(workers, tasks);
  submit_slow_tasks(pool, finish);

  const bool drained = pool.close_for(std::chrono::seconds(0));
  say("main", "closes the pool, which ", drained ? "has stopped" : "is now draining");
  say("main", "lets the running tasks finish");
  finish.open();
  pool.close();
  say("observed", finish.arrivals(), " of ", tasks, " tasks ran");
}

int main() {
  pitfall::title("workers watch a quit flag and leave queued tasks behind");
  const std::size_t lost = tasks - toy_pool();
  real_pool();
  pitfall::verdict(lost > 0, pitfall::text(lost, " of ", tasks, " accepted tasks never ran."),
                   "Every accepted task ran.");
}
