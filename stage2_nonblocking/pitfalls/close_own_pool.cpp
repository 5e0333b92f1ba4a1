// `close` waits for the workers to finish. Called from a task, it waits for the very worker that
// is making the call. (If it waits by joining, std::thread throws instead, which is no better.)

#include <deque>
#include <thread>

#include <workerpool/pool.hpp>

#include "gate.hpp"
#include "narration.hpp"
#include "stepper.hpp"

using pitfall::say;
using workerpool::Task;

// Needs no mutex, because the stepper moves one thread at a time.
struct ToyPool {
  void close() {
    closed = true;
    // MISTAKE: a task waits too. Put `if (in_own_task()) return;` here. The queue still drains.
    stepper.wait_until("the worker to leave", [this] { return worker_left; });
  }

  void work() {
    worker = std::this_thread::get_id();
    while (true) {
      stepper.wait_until("a task", [this] { return closed || !queue.empty(); });
      if (queue.empty()) break;
      queue.front()();
      queue.pop_front();
      ++finished;
    }
    stepper.say("finds the queue closed and empty, and leaves");
    worker_left = true;
  }

  bool in_own_task() const { return worker == std::this_thread::get_id(); }

  pitfall::Stepper& stepper;
  std::deque<Task> queue{};
  std::thread::id worker{};
  bool closed = false;
  bool worker_left = false;
  int finished = 0;
};

bool toy_pool_deadlocks() {
  pitfall::heading("With the mistake: 1 worker, 2 tasks");
  pitfall::Stepper stepper("ABA");
  ToyPool pool{stepper};
  const auto owner = [&] {
    stepper.say("submits tasks 1 and 2");
    pool.queue.emplace_back([&] {
      stepper.say("runs task 1, which calls close");
      pool.close();
    });
    pool.queue.emplace_back([&] { stepper.say("runs task 2"); });
    stepper.pause();
    stepper.say("calls close too, as a destructor would");
    pool.close();
  };
  const bool finished = stepper.run({"owner", owner}, {"worker", [&] { pool.work(); }});
  say("observed", pool.finished, " of 2 tasks finished");
  return !finished;
}

void real_pool() {
  pitfall::heading("The real pool, where a task's close stops intake without waiting");
  support::Gate both_queued;
  int finished = 0;  // Only the one worker writes it.
  workerpool::Pool pool(1, 2);
  pool.submit([&] {
    both_queued.pass();
    pool.close();
    say("task 1", "calls close, which returns");
    ++finished;
  });
  pool.submit([&] {
    say("task 2", "runs, since it was accepted before the close");
    ++finished;
  });
  say("owner", "submits tasks 1 and 2");
  both_queued.open();
  pool.close();
  say("owner", "returns from its own close, after the drain");
  say("observed", finished, " of 2 tasks finished");
}

int main() {
  pitfall::title("a task closes its own pool");
  const bool deadlock = toy_pool_deadlocks();
  real_pool();
  pitfall::verdict(deadlock, "Deadlock: the worker waits for itself to leave.",
                   "The task's close returned, and the queue drained.");
}
