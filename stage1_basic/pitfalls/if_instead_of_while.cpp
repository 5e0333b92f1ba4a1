// Being woken means only that the queue had a task a moment ago. The sleeper must take the lock
// again first, and another worker can get there before it. (A wait may also end for no reason.)
// Try --schedule ABCAB, another order, and --all.

#include <atomic>
#include <mutex>

#include <workerpool/pool.hpp>

#include "gate.hpp"
#include "race.hpp"

using pitfall::Outcome;
using pitfall::say;
using pitfall::Stepper;

struct ToyQueue {
  void send_two() {
    send();  // Locks, adds a task, notifies.
    stepper.pause();
    send();
  }

  void receive() {
    std::unique_lock lock(mutex);
    // MISTAKE: this checks once, before the sleep. Change `if` to `while`.
    if (tasks == 0) not_empty.wait(lock);
    take_task();
  }

  void receive_fixed() {
    std::unique_lock lock(mutex);
    while (tasks == 0) not_empty.wait(lock);
    take_task();
  }

  void send() {
    const std::lock_guard lock(mutex);
    ++tasks;
    stepper.say("adds a task");
    not_empty.notify_one();
  }

  // With a real queue, taking from an empty one would be undefined behaviour.
  void take_task() {
    stepper.say(tasks == 0 ? "takes from an EMPTY queue" : "takes a task");
    if (--tasks < 0) took_from_empty = true;
  }

  Stepper& stepper;
  pitfall::SteppedMutex mutex{stepper};
  pitfall::SteppedCondition not_empty{stepper};
  int tasks = 0;
  bool took_from_empty = false;
};

template <void (ToyQueue::*Receive)()>
Outcome race(Stepper& stepper) {
  ToyQueue queue{stepper};
  stepper.watch("tasks", queue.tasks);
  const auto work = [&] { (queue.*Receive)(); };
  stepper.run({"worker 1", work}, {"sender", [&] { queue.send_two(); }}, {"worker 2", work});
  if (queue.took_from_empty) return {true, "a worker took from an empty queue"};
  return {false, "each worker took a task"};
}

// No gate fits inside the real channel, so its workers get many chances to overtake one another.
// One that went on with an empty queue would take it for the end, and leave the pool.
void real_pool() {
  pitfall::heading("The real pool, whose wait checks again after every wake-up");
  constexpr int tasks = 50;
  std::atomic<int> ran = 0;
  support::Gate roll_call;
  workerpool::Pool pool(2, 3);
  say("main", "submits ", tasks, " tasks for 2 workers to compete for, then counts the workers");
  for (int n = 0; n < tasks; ++n) pool.submit([&] { ++ran; });
  for (int n = 0; n < 2; ++n) pool.submit([&] { roll_call.pass(); });
  roll_call.wait_for_arrivals(2);
  say("observed", ran.load(), " tasks ran, and ", roll_call.arrivals(), " workers are still there");
  roll_call.open();
}

int main(int argc, char** argv) {
  return pitfall::run_race({.title = "`if` instead of `while` around a wait",
                            .fault = "A woken worker went to take a task from an empty queue.",
                            .letters = "ABC",
                            .failing_order = "ABCAB",
                            .with_mistake = race<&ToyQueue::receive>,
                            .with_fix = race<&ToyQueue::receive_fixed>,
                            .show_real_pool = real_pool},
                           argc, argv);
}
