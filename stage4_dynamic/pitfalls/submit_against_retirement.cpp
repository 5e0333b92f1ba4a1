// The last worker sees an empty queue and decides to retire. Before it has gone, a submit counts
// it as present and starts no other. Each relies on the other, and the task is left with nobody.
// Try --schedule BBAAB, another order, and --all.

#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>

#include <workerpool/pool.hpp>

#include "gate.hpp"
#include "race.hpp"

using pitfall::Outcome;
using pitfall::Stepper;

// From 0 to 1 workers.
struct ToyPool {
  void submit() {
    const std::lock_guard lock(mutex);
    ++queued;
    stepper.say("holds the lock, queues the task");
    stepper.pause();
    stepper.say(workers == 0 ? "sees no worker, and starts one" : "sees a worker: starts no other");
    if (workers == 0) ++workers;
  }

  void on_idle_timeout() {
    std::unique_lock lock(mutex);
    stepper.say("holds the lock, ", queued > 0 ? "finds the task, and stays" : "finds no task");
    if (queued > 0) return;  // Stays.
    stepper.pause();
    // MISTAKE: looking and leaving must be one step. Delete the unlock and the lock.
    lock.unlock();
    stepper.say("releases the lock");
    stepper.pause();
    lock.lock();
    --workers;  // Retires.
    stepper.say("retires: workers = ", workers);
  }

  void on_idle_timeout_fixed() {
    const std::lock_guard lock(mutex);
    stepper.say("holds the lock, ", queued > 0 ? "finds the task, and stays" : "finds no task");
    if (queued > 0) return;  // Stays.
    stepper.pause();
    --workers;  // Retires.
    stepper.say("retires: workers = ", workers);
  }

  Stepper& stepper;
  pitfall::SteppedMutex mutex{stepper};
  int workers = 1;
  int queued = 0;
};

template <void (ToyPool::*OnIdleTimeout)()>
Outcome race(Stepper& stepper) {
  ToyPool pool{stepper};
  stepper.watch("queued", pool.queued);
  stepper.watch("workers", pool.workers);
  stepper.run({"submitter", [&] { pool.submit(); }},
              {"last worker", [&] { (pool.*OnIdleTimeout)(); }});
  if (pool.workers == 0) return {true, "the task is still queued, with 0 workers"};
  return {false, "the task has a worker to run it"};
}

// The real pool cannot be stepped, so it runs the race freely, a little later each time.
void real_pool() {
  using namespace std::chrono_literals;
  pitfall::heading("The real pool, whose worker looks and retires without letting go of the lock");
  constexpr int rounds = 25;
  pitfall::say("main", "submits just as the last worker's idle time runs out, ", rounds, " times");
  std::atomic<int> ran = 0;
  workerpool::Pool pool({.min_workers = 0, .max_workers = 1, .idle_timeout = 1ms});
  for (int round = 0; round < rounds; ++round) {
    std::this_thread::sleep_for(880us + round * 10us);
    pool.submit([&] { ++ran; });
    const support::WaitingFor waiting("the task to run with no further submit");
    pool.wait_idle();
  }
  pitfall::say("observed", ran.load(), " of ", rounds, " tasks ran, with no further submit");
}

int main(int argc, char** argv) {
  return pitfall::run_race({.title = "the last worker retires just as a task arrives",
                            .fault = "An accepted task is stranded with no worker to run it.",
                            .failing_order = "BBAAB",
                            .with_mistake = race<&ToyPool::on_idle_timeout>,
                            .with_fix = race<&ToyPool::on_idle_timeout_fixed>,
                            .show_real_pool = real_pool},
                           argc, argv);
}
