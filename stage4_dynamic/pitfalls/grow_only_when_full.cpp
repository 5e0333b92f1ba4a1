// "Add a worker when the queue is full" sounds like scaling. But a roomy queue is never full, and a
// blocking submit waits instead of saying so. The pool stays at its minimum while the tasks wait.

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>
#include <thread>
#include <utility>
#include <vector>

#include <workerpool/pool.hpp>

#include "gate.hpp"
#include "narration.hpp"

using pitfall::say;
using workerpool::Status;
using workerpool::Task;

constexpr std::size_t max_workers = 4;
constexpr std::size_t tasks = 4;

// For one submitting thread.
struct ToyPool {
  explicit ToyPool(std::size_t capacity) : queue(capacity) { grow(); }

  ~ToyPool() {
    queue.close();
    for (std::thread& thread : threads) thread.join();
  }

  Status try_submit(Task task) { return offer(task, workerpool::no_wait); }
  void submit(Task task) { offer(task, workerpool::no_deadline); }

  Status offer(Task& task, workerpool::Deadline deadline) {
    Status status = queue.send_until(task, workerpool::no_wait);
    if (status == Status::full && deadline != workerpool::no_wait) {
      before_waiting();
      status = queue.send_until(task, deadline);
    }
    if (status == Status::ok) ++accepted;
    // MISTAKE: a refusal is the wrong signal. Grow `if (has_backlog())`.
    if (status == Status::full) grow();
    return status;
  }

  bool has_backlog() const { return accepted - finished > threads.size(); }

  void grow() {
    if (threads.size() == max_workers) return;
    threads.emplace_back([this] {
      for (Task& task : queue) {
        task();
        ++finished;
      }
    });
  }

  workerpool::Channel<Task> queue;
  std::size_t accepted = 0;
  std::atomic<std::size_t> finished = 0;
  std::vector<std::thread> threads;
  std::function<void()> before_waiting;  // For the narration.
};

struct Scene {
  const char* call;
  bool blocking;
  std::size_t capacity;
};

constexpr Scene scenes[] = {{"try_submit", false, 100}, {"submit", true, 1}};

template <class Pool>
void submit_slow_task(Pool& pool, const Scene& scene, support::Gate& finish) {
  Task task = [&finish] { finish.pass(); };
  if (scene.blocking) {
    pool.submit(std::move(task));
  } else if (pool.try_submit(std::move(task)) != Status::ok) {
    say("main", "is refused");
  }
}

// Returns the number of workers that the pool reached.
std::size_t toy_pool(const Scene& scene) {
  pitfall::heading(pitfall::text("With the mistake: 1 to 4 workers, ", scene.call,
                                 ", and a queue of ", scene.capacity));
  support::Gate finish;
  ToyPool pool(scene.capacity);
  bool waited = false;
  pool.before_waiting = [&] {
    say("main", "finds the queue full, and waits for a slow task to finish: it is never refused");
    waited = true;
    finish.open();
  };
  for (std::size_t n = 1; n <= tasks; ++n) {
    submit_slow_task(pool, scene, finish);
    if (waited) break;
    finish.wait_for_arrivals(std::min(n, pool.threads.size()));
    say("main", "submits slow task ", n, ": ", finish.arrivals(), " running, ", pool.queue.size(),
        " queued");
  }
  say("observed", pool.threads.size(), " of ", max_workers, " workers started");
  finish.open();
  return pool.threads.size();
}

void real_pool(const Scene& scene) {
  support::Gate finish;
  workerpool::Pool pool(
      {.min_workers = 1, .max_workers = max_workers, .queue_capacity = scene.capacity});
  for (std::size_t n = 1; n <= tasks; ++n) {
    submit_slow_task(pool, scene, finish);
    finish.wait_for_arrivals(n);
  }
  say("main", "calls ", scene.call, " ", tasks, " times on a queue of ", scene.capacity, ": ",
      finish.arrivals(), " running");
  say("observed", pool.metrics().workers, " of ", max_workers, " workers started");
  finish.open();
}

int main() {
  pitfall::title("growing only when a try-submit finds the queue full");
  std::size_t workers = max_workers;
  for (const Scene& scene : scenes) workers = std::min(workers, toy_pool(scene));
  pitfall::heading("The real pool, which grows when a task has no idle worker to take it");
  for (const Scene& scene : scenes) real_pool(scene);
  pitfall::verdict(workers < max_workers,
                   pitfall::text("The pool stayed at ", workers, " of ", max_workers,
                                 " workers while tasks waited."),
                   "The pool grew until every task had a worker.");
}
